import pytest
from click.testing import CliRunner

from grader.cli import SUMMARIES
from grader.cli.group import grade
from grader.course import find_course
from grader.course.cache import Sources
from grader.course.specs import read_settings


def run(*words):
    return CliRunner().invoke(grade, list(map(str, words)))


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def started(tmp_path):
    assert run("init", tmp_path / "קורס 1", "--ci", "none").exit_code == 0
    return tmp_path / "קורס 1"


def test_a_new_course_and_a_new_exercise_verify(started, run_grade):
    assert run("new", "hw-1", "--course", started).exit_code == 0
    done = run_grade("verify", "--seeds", 1, cwd=started / "solutions")
    assert (done.returncode, done.stderr) == (0, "")
    assert "2 exercises, no problems." in done.stdout
    for name in ("hw-1", "variance"):
        line = (started / "exercises" / f"{name}.yaml").read_text("utf-8").splitlines()[0]
        assert (started / "exercises" / line.removeprefix("# yaml-language-server: $schema=")).is_file()


def test_each_course_is_private_with_a_seed_of_its_own(started, tmp_path):
    run("init", tmp_path / "other", "--ci", "none")
    first, second = (read_settings(find_course(path), Sources())[0] for path in (started, tmp_path / "other"))
    assert not first.practice
    assert first.seed != second.seed and len(first.seed) == 64


@pytest.mark.parametrize(
    ("options", "workflow"), [([], ".github/workflows/course.yml"), (["--ci", "gitlab"], ".gitlab-ci.yml")]
)
def test_init_writes_a_workflow_and_keeps_a_repositorys_own_files(tmp_path, options, workflow):
    (tmp_path / "README.md").write_text("mine")
    assert run("init", tmp_path, *options).exit_code == 0
    assert "grade verify" in (tmp_path / workflow).read_text()
    assert (tmp_path / "README.md").read_text() == "mine"


@pytest.mark.parametrize(
    ("name", "message"),
    [
        *((command, "a command of `grade`") for command in SUMMARIES),
        ("Verify", "a command of `grade`"),
        ("course", "the course's settings"),
        ("variance", "already exists"),
        ("VARIANCE", "already exists"),
        ("orphan", "orphan.py already exists"),
        ("random", "would hide Python's `random`"),
        ("../up", "cannot name an exercise"),
        ("ex1.yaml", "cannot name an exercise"),
    ],
)
def test_new_refuses_and_writes_nothing(started, name, message):
    (started / "solutions" / "orphan.py").write_text("mine")
    before = contents(started.parent)
    done = run("new", name, "--course", started)
    assert (done.exit_code, contents(started.parent)) == (2, before)
    assert message in done.stderr


def test_init_refuses_a_course_and_what_is_left_of_one(started):
    for message in ("already a course", "variance.yaml already exists"):
        before = contents(started)
        done = run("init", started)
        assert (done.exit_code, contents(started)) == (2, before)
        assert message in done.stderr
        (started / "exercises" / "course.yaml").unlink(missing_ok=True)


@pytest.mark.parametrize("words", [["new", "hw"], ["verify"]])
def test_outside_a_course_the_bundled_one_is_left_alone(tmp_path, monkeypatch, words):
    monkeypatch.chdir(tmp_path)
    done = run(*words)
    assert done.exit_code == 2 and "grade init" in done.stderr
