import json
import os
import platform
import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import pytest
import yaml

from grader.publish.autograder import make_autograder
from grader.publish.wheel import WHEEL, requirements
from grader.publish.workflows import template, write_course_ci
from grader.support.errors import InputError
from grader.support.resources import TEMPLATES
from tests.in_process import run_here
from tests.publish.graded import FLAWED, PIP, SOLUTION, bare_environment, write_course

pytestmark = pytest.mark.slow

as_root = pytest.mark.skipif(os.geteuid() != 0, reason="Gradescope runs the autograder as root")
with_git = pytest.mark.skipif(not (shutil.which("git") or os.environ.get("CI")), reason="no git on PATH")
TOKEN = "a token for tests"


def workflow(host, folder):
    path = next((folder / ".github/workflows").iterdir()) if host == "github" else folder / ".gitlab-ci.yml"
    *_, document = yaml.safe_load_all(path.read_text())
    return document.get("jobs", document)


def run_job(host, name, folder, programs, **variables):
    """Its shell commands, in order, to the first that fails. Installing is tested on its own."""
    job = workflow(host, folder)[name]
    commands = job.get("script") or [step["run"] for step in job["steps"] if "run" in step]
    script = "\n".join(command for command in commands if "pip install" not in command)
    variables |= {
        "PATH": f"{programs}:{os.environ['PATH']}",
        "GITHUB_STEP_SUMMARY": str(folder / "summary.md"),
    }
    return subprocess.run(
        ["bash", "-e", "-c", script],
        cwd=folder,
        env=os.environ | variables,
        capture_output=True,
        encoding="utf-8",
    )


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    """An environment made by the workflows' own command for it."""
    folder = tmp_path_factory.mktemp("runner")
    write_course_ci("github", folder)
    texts = [path.read_text() for path in (TEMPLATES / "ci").rglob("*.yml")]
    [install] = {
        line[line.index("python -m") :]
        for text in texts
        for line in text.splitlines()
        if "pip install" in line
    }
    programs = bare_environment(folder / "env")
    # The libraries are there already, so only the grader is installed.
    environment = os.environ | PIP | {"PATH": f"{programs}:{os.environ['PATH']}"}
    listed = folder / ".grader/requirements.txt"
    listed.write_text(listed.read_text().splitlines()[0])
    subprocess.run(install, shell=True, cwd=folder, env=environment, check=True, capture_output=True)
    return programs


def test_actionlint_accepts_the_workflows():
    if not shutil.which("actionlint") and not os.environ.get("CI"):
        pytest.skip("no actionlint on PATH")
    paths = sorted((TEMPLATES / "ci/github").iterdir())
    done = subprocess.run(["actionlint", *paths], capture_output=True, text=True)
    assert (len(paths), done.returncode, done.stdout) == (2, 0, "")


def test_only_the_job_that_runs_no_student_code_has_a_secret():
    jobs = [
        (name, job)
        for path in (TEMPLATES / "ci/github").iterdir()
        for name, job in yaml.safe_load(path.read_text())["jobs"].items()
    ]
    assert [name for name, job in jobs if "secrets." in json.dumps(job)] == ["fetch"]
    steps = [step for _, job in jobs for step in job["steps"]]
    assert [step["with"] for step in steps if "checkout" in step.get("uses", "")] == [
        {"persist-credentials": False}
    ] * 4
    assert not [step for step in steps if "${{" in step.get("run", "")]


@pytest.mark.parametrize("host", ["github", "gitlab"])
def test_a_students_workflow(host, graded, run_grade, programs, tmp_path):
    assert run_grade("ci", host, "--student", tmp_path, cwd=graded.path).returncode == 0
    fresh = run_job(host, "check", tmp_path, programs)
    assert (fresh.returncode, "grade start sums" in fresh.stdout) == (0, True)
    (tmp_path / "sums.py").write_text(FLAWED if host == "github" else SOLUTION)
    done = run_job(host, "check", tmp_path, programs)
    suite = ElementTree.parse(tmp_path / "reports/sums.xml").getroot()
    assert done.returncode == int(suite.get("failures")) == (host == "github")
    assert (suite.get("tests"), suite.get("skipped")) == ("9", "6")
    assert "Only the public checks ran" in done.stdout
    assert host == "gitlab" or "| ✗ total | 0/2 | Incorrect |" in (tmp_path / "summary.md").read_text("utf-8")


def test_an_unreadable_file_fails_its_exercise(graded, run_grade, tmp_path):
    (tmp_path / "sums.ipynb").write_text('{"cells": [')
    done = run_grade("ci", "check", "--course", graded.path, cwd=tmp_path)
    assert (done.returncode, "is incomplete" in (tmp_path / "reports/sums.xml").read_text("utf-8")) == (
        1,
        True,
    )


def repository(folder, source):
    folder.mkdir(parents=True)
    (folder / "sums.py").write_text(source)
    author = ["-c", "user.name=Student", "-c", "user.email=student@example.org"]
    for command in (["init", "-q"], ["add", "."], [*author, "commit", "-q", "-m", "Solve"]):
        subprocess.run(["git", *command], cwd=folder, check=True)


@with_git
@pytest.mark.parametrize("host", ["github", "gitlab"])
def test_the_instructors_workflow(host, run_grade, programs, tmp_path):
    course = write_course(tmp_path / "course")
    assert run_grade("ci", host, cwd=course).returncode == 0
    repository(tmp_path / "server/class/one", SOLUTION)
    telling = "\nimport os\ndef total(x):\n    print(dict(os.environ))\n    return 0\n"
    repository(tmp_path / "server/class/two", SOLUTION + telling)
    server = (tmp_path / "server").as_uri()
    listed = f"\ufeff# id, repository\r\n007 class/one\r\n\r\n008,{server}/class/two\r\n009\tclass/gone"
    (course / "repositories.txt").write_bytes(listed.encode())
    variables = {"GITHUB_SERVER_URL": server, "CI_SERVER_URL": server, "STUDENT_REPOS_TOKEN": TOKEN}

    if host == "github":
        verified = run_job(host, "verify", course, programs)
        assert verified.returncode == 0, verified.stdout + verified.stderr
    else:
        assert workflow(host, course)["verify"]["script"][1:] == ["grade verify"]
    fetched = run_job(host, "fetch", course, programs, **variables)
    assert (fetched.returncode, "Could not fetch class/gone" in fetched.stderr) == (0, True), fetched.stderr
    shutil.rmtree(course / "submissions")  # the next job is on another machine
    done = run_job(host, "grade", course, programs, EXERCISES="sums", **variables)
    assert done.returncode == 0, done.stderr

    summary = (course / ("summary.md" if host == "github" else "grades/summary.md")).read_text("utf-8")
    assert (
        "| total | 1/2 | 1 | 0 | 1 | 0 | 0 |" in summary and "| essay | –/1 | 0 | 0 | 0 | 0 | 2 |" in summary
    )
    assert "009" in summary
    written = b"".join(path.read_bytes() for path in (course / "grades").rglob("*") if path.is_file())
    assert b"PYTHONHASHSEED" in written and TOKEN.encode() not in written


@with_git
@pytest.mark.parametrize("line", ["../up class/one", "007", "007 class/one\n007 class/two"])
def test_a_bad_list_of_repositories_is_refused(line, tmp_path):
    write_course_ci("github", tmp_path, install="https://example.org/grader.whl")
    (tmp_path / "repositories.txt").write_text(line)
    done = run_job("github", "fetch", tmp_path, "/absent", GITHUB_SERVER_URL=tmp_path.as_uri())
    assert (done.returncode, "repositories.txt:" in done.stderr) == (2, True)


def test_gitlab_takes_the_exercises_as_an_input(tmp_path):
    write_course_ci("gitlab", tmp_path)
    header, jobs = yaml.safe_load_all((tmp_path / ".gitlab-ci.yml").read_text())
    wanted = header["spec"]["inputs"]["exercises"]
    assert wanted["default"] == "" and jobs["variables"] == {"EXERCISES": "$[[ inputs.exercises ]]"}
    assert [bool(re.match(wanted["regex"], text)) for text in ("", "ex1,ex2", "$TOKEN")] == [
        True,
        True,
        False,
    ]


def test_an_edited_workflow_is_kept_and_an_old_wheel_goes(tmp_path):
    write_course_ci("gitlab", tmp_path)
    (tmp_path / ".gitlab-ci.yml").write_text("mine")
    written = write_course_ci("gitlab", tmp_path, install="https://example.org/grader.whl")
    assert ((tmp_path / ".gitlab-ci.yml").read_text(), len(written.warnings)) == ("mine", 1)
    assert sorted(os.listdir(tmp_path / ".grader")) == ["fetch.sh", "requirements.txt"]


def test_requirements_name_packages_and_never_the_grader_by_name():
    listed = requirements("./x.whl", ["yaml.nodes", "sklearn", "json"]).decode().split()
    assert listed == ["./x.whl", "matplotlib", "pandas", "scipy", "scikit-learn", "PyYAML"]
    with pytest.raises(InputError, match="another project"):
        requirements("grader[pdf]")


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["github", "--student", "."], "must not hold the course's files"),
        (["github", "sums"], "go with --student"),
        (["github", "--course", "{pack}"], "no course folder"),
        (["gradescope", "sums", "--course", "{pack}"], "only the public checks"),
    ],
)
def test_wrong_usage(args, message, graded, release):
    done = run_here("ci", *(arg.format(pack=release) for arg in args), cwd=graded.path)
    assert (done.exit_code, message in done.stderr) == (2, True), done.stderr


def public_python():
    """One that an unprivileged user can run, as the container's is."""
    for python in (sys.executable, f"/usr/bin/python{'.'.join(platform.python_version_tuple()[:2])}"):
        try:
            subprocess.run(
                [python, "-c", "import venv"], user=65534, cwd="/", check=True, capture_output=True
            )
        except (OSError, subprocess.CalledProcessError):
            continue
        return python
    return None


@pytest.fixture(scope="module")
def image(graded, run_grade):
    """The zip, unpacked and installed as Gradescope would, in a folder that anyone can enter."""
    with tempfile.TemporaryDirectory() as name:
        root = Path(name)
        root.chmod(0o755)
        done = run_grade("ci", "gradescope", "sums", "--out", root / "autograder.zip", cwd=graded.path)
        assert "Autograder Points to 9" in done.stdout and "sums: essay" in done.stdout
        programs = bare_environment(root / "env", (os.geteuid() == 0 and public_python()) or sys.executable)
        wheel = zipfile.ZipFile(root / "autograder.zip").extract(WHEEL, root)
        subprocess.run(
            [programs / "python", "-m", "pip", "install", "-q", wheel], env=os.environ | PIP, check=True
        )
        yield root


@pytest.fixture
def autograde(image):
    def run(files, autograder=None, users=()):
        root = Path(tempfile.mkdtemp(dir=image))
        root.chmod(0o755)
        (root / "upload.zip").write_bytes(autograder or (image / "autograder.zip").read_bytes())
        with zipfile.ZipFile(root / "upload.zip") as archive:
            archive.extractall(root / "source")
            script = Path(shutil.copy(root / "source/run_autograder", root))
            script.chmod(archive.getinfo("run_autograder").external_attr >> 16 & 0o777)
        for folder in ("submission", "results"):
            (root / folder).mkdir()
        for name, text in files.items():
            (root / "submission" / name).write_text(text.replace("ROOT", str(root)))
        (root / "submission_metadata.json").write_text(json.dumps({"users": users}))
        done = subprocess.run(
            [script], env=os.environ | {"GRADER_PREFIX": str(image)}, capture_output=True, text=True
        )
        results = root / "results/results.json"
        return json.loads(results.read_bytes()) if results.exists() else done.stderr

    return run


def test_gradescope_grades_and_hides_the_verdicts_until_they_are_published(autograde):
    report = autograde({"Copy of homework.py": FLAWED, "notes.pdf": "%PDF-"})
    tests = {test["name"]: test for test in report["tests"]}
    assert report["score"] == sum(test.get("score", 0) for test in tests.values()) == 6
    assert (tests["sums: pick"]["status"], "score" in tests["sums: essay"]) == ("failed", False)
    assert {test["visibility"] for test in tests.values()} == {"after_published"}
    assert "Form checked only" in report["output"] and "zqhintqz" not in report["output"]


def test_gradescope_says_why_it_found_no_work(autograde):
    report = autograde({"notes.pdf": "%PDF-"})
    assert (report["score"], "notes.pdf" in report["output"]) == (0, True)


def test_gradescopes_points_leave_out_free_text_and_bonuses(make_course, tmp_path):
    spec = """
        title: T
        questions:
          a: {expect: 1, points: 4}
          why: {rubric: [], points: 3}
          extra: {expect: 2, points: 2, bonus: true}
    """
    course = make_course(spec, "a = 1\nextra = 2")
    said = run_here("ci", "gradescope", "ex", "--out", tmp_path / "a.zip", cwd=course.path).output
    assert "Autograder Points to 4." in said and "ex: why, worth 3" in said


def test_gradescope_stops_before_its_timeout_would_score_zero(autograde, make_course):
    course = make_course(
        "title: T\nquestions: {f: {function: f(x), inputs: {x: 1..9}, seconds: 600}}", "def f(x): return x"
    )
    report = autograde(
        {"ex.py": "def f(x):\n    while True: pass"}, make_autograder(course, ["ex"], "en", seconds=1)
    )
    assert "score" not in report and "time limit" in report["output"]


@pytest.mark.parametrize("manager", ["apt-get", "dnf"])
def test_gradescopes_setup_uses_the_images_package_manager(tmp_path, manager):
    for name, script in {manager: 'echo "${0##*/} $*"', "python3": "exit 7", "dirname": "echo ."}.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o755)
    command = [shutil.which("bash"), "-c", template("gradescope/setup.sh")]
    done = subprocess.run(command, env={"PATH": str(tmp_path)}, cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, f"{manager} install -y libseccomp" in done.stdout) == (7, True)


def test_gradescope_uses_the_submitters_own_data(autograde, make_course):
    spec = """
        title: Own
        variants: 2
        datasets: {D: {per_student: true, file: d.csv, draw: {x: vector(3)}}}
        questions: {top: {prompt: Most, from: D.x.max()}}
    """
    course = make_course(spec, "import numpy as np\ntop = np.loadtxt('d.csv', skiprows=1).max()")
    autograder, own = make_autograder(course, ["ex"], "en", "visible"), course.plan("ex", student="7")
    other = next(each for each in map(str, range(99)) if own.variant_of(each) != own.variant)
    files = {"ex.py": f"student_id = '7'\ntop = {own.datasets['D'].columns['x'].max()}"}
    classes = [[{"sid": "007"}], [{"sid": other}], [{"sid": other}, {"sid": "7"}]]
    assert [autograde(files, autograder, users)["score"] for users in classes] == [1, 0, 1]
    assert "roster has none" in autograde(files, autograder, [{"name": "Student 7"}])


@pytest.fixture
def no_landlock(image):
    [libraries] = (image / "env").glob("lib/*/site-packages")
    stand_in = libraries / "landlock.py"
    stand_in.write_text("raise OSError(38, 'Function not implemented')")
    yield
    stand_in.unlink()


PEEKING = """
def total(x):
    import os
    refused = []
    for path, mode in [("source/assignment.plans", "rb"), ("results/results.json", "w")]:
        try:
            open("ROOT/" + path, mode)
        except PermissionError:
            refused.append(path)
    raise ValueError(os.getuid(), len(refused))
"""


@as_root
def test_without_landlock_student_code_still_cannot_read_the_course(autograde, no_landlock):
    if not public_python():
        pytest.skip("no Python that an unprivileged user can run")
    assert "ValueError: (65534, 2)" in autograde({"sums.py": PEEKING})["output"]


@as_root
def test_where_it_could_read_the_course_nothing_is_graded(autograde, image, no_landlock):
    image.chmod(0o700)  # so an unprivileged user could not even import
    try:
        assert "student code could read" in autograde({"sums.py": PEEKING})
    finally:
        image.chmod(0o755)
