import io
import json
import os
import shutil
import subprocess
import zipfile
from urllib.parse import unquote, urlsplit

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.cli.check import find_work
from grader.course import CourseFolder
from grader.course.pack import FORMAT, Pack
from grader.lms.student_files import Contents, choose
from grader.publish import release as releasing
from grader.publish.folder import MANIFEST, replace_files
from grader.publish.release import write_release
from grader.publish.set_up import set_up_code
from grader.publish.wheel import WHEEL
from grader.records.values import encode
from grader.render.handout import Handouts
from grader.render.starter import starter_source
from grader.render.words.messages import Catalogue
from grader.support.errors import InputError
from grader.support.resources import PACKAGE
from tests.in_process import run_here
from tests.publish.graded import FLAWED, write_course
from tests.render.seeing import assert_readable


def tree(folder):
    paths = (path for path in folder.rglob("*") if path.is_file() and path.name != MANIFEST)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def test_a_release_has_all_that_a_student_needs(release):
    own = [
        "d.csv",
        "sums.both.html",
        "sums.en.ipynb",
        "sums.en.pdf",
        "sums.he.ipynb",
        "sums.he.pdf",
        "sums.py",
    ]
    assert sorted(tree(release)) == [
        "course.gradepack",
        WHEEL,
        "index.html",
        *(f"sums/{name}" for name in own),
    ]


def verdicts(command, folder):
    environment = os.environ | {"GRADER_CACHE": str(folder / "no cache")}
    done = subprocess.run([*command, "--format", "json"], cwd=folder, env=environment, capture_output=True)
    assert done.returncode == 1, done.stderr
    return {each["id"]: each for each in json.loads(done.stdout)["questions"]}


def test_a_student_gets_the_instructors_public_verdicts(release, graded, installed, tmp_path):
    folder = shutil.copytree(release, tmp_path / "קורס 1")
    assert {each["status"] for each in verdicts([installed, "sums"], folder).values()} == {"missing"}
    (folder / "sums/sums.py").write_text(FLAWED)
    student = verdicts([installed, "sums"], folder / "sums")
    instructor = verdicts([installed, "sums", "--course", graded.path], folder)
    assert [each["status"] for each in student.values()] == [
        "failed",
        "passed",
        "passed",
        *["unchecked"] * 5,
        "manual",
    ]
    assert all(student[name] == instructor[name] for name in ("total", "mean", "length", "essay"))


def test_the_index_links_to_every_file_and_asks_for_nothing(release, browser):
    page = browser.new_page(viewport={"width": 360, "height": 700})
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto((release / "index.html").as_uri())
    links = page.eval_on_selector_all("a", "links => links.map(link => link.href)")
    links = [unquote(urlsplit(link).path).removeprefix(f"{release}/") for link in links]
    assert {*links, "index.html"} == set(tree(release))
    assert [url for url in requests if not url.startswith("data:")] == [page.url]
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.check("[value=he]")
    assert page.inner_text("h1") == "תרגילים"
    assert page.eval_on_selector("dl", "list => getComputedStyle(list).direction") == "rtl"
    page.close()


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_the_index_opens_with_the_three_ways_to_start(theme, release, browser):
    with browser.new_page(color_scheme=theme) as page:
        page.goto(f"{(release / 'index.html').as_uri()}?lang=en")
        ways = ["How to start", "In Colab", "In Jupyter", "In a terminal"]
        assert page.locator("h2, h3").all_inner_texts()[:4] == ways
        assert_readable(page.locator("body"), theme)


def test_the_chosen_language_goes_to_a_handout_and_back(release, browser):
    with browser.new_page() as page:
        page.goto((release / "index.html").as_uri())
        page.check("[value=he]")
        page.get_by_role("link", name="בדפדפן").click()
        page.wait_for_url("**/sums.both.html*")
        assert page.is_checked("[value=he]")
        page.check("[value=en]")
        page.get_by_role("link", name="All the exercises").click()
        page.wait_for_url("**/index.html*")
        assert page.inner_text("h1") == "Exercises"
        page.goto(f"{(release / 'index.html').as_uri()}?lang=fr")
        assert page.is_checked("[value=both]")


@pytest.fixture
def no_pdf(monkeypatch):
    def absent():
        raise InputError("a PDF needs the pdf extra")

    monkeypatch.setattr(releasing, "require_pdf", absent)


def test_releasing_again_leaves_nothing_stale(graded, release, tmp_path, no_pdf):
    folder = shutil.copytree(release, tmp_path / "again")
    (folder / "sums/notes.txt").write_text("mine")
    warnings = write_release(graded, ["SUMS", "sums"], folder, "he").warnings
    assert [name for name in sorted(tree(folder)) if "/" in name] == [
        f"sums/{name}" for name in ("d.csv", "notes.txt", "sums.he.html", "sums.he.ipynb", "sums.py")
    ]
    assert ["no PDF" in warnings[0], "sums/notes.txt" in warnings[1]] == [True, True]
    assert b".pdf" not in (folder / "index.html").read_bytes()
    assert (folder / WHEEL).read_bytes() == (release / WHEEL).read_bytes()


def test_a_practice_course_and_personal_data(make_course, tmp_path, no_pdf):
    spec = """
        title: {en: Own, he: אישי}
        variants: 2
        datasets: {D: {per_student: true, file: d.csv, draw: {x: vector(3)}}}
        questions: {top: {prompt: {en: Most, he: מרב}, from: D.x.max()}}
    """
    solution = "import numpy as np\ntop = np.loadtxt('d.csv', skiprows=1).max()"
    course = make_course(spec, solution, "seed: only for tests\npractice: true\n")
    written = write_release(course, [], tmp_path / "out", "en")
    assert "practice" in written.warnings[0]
    assert sorted(os.listdir(tmp_path / "out/ex")) == ["ex.en.html", "ex.en.ipynb"]
    assert "grade start ex --student ID" in (tmp_path / "out/index.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["--out", "."], "must not hold the course's files"),
        (["--out", ".."], "must not hold the course's files"),
        (["--out", "solutions/out"], "must not hold the course's files"),
        (["summs"], "Did you mean `sums`"),
        (["--url", "example.org/hw"], "such as https://"),
    ],
)
def test_wrong_usage_writes_nothing(args, message, tmp_path):
    before = tree(write_course(tmp_path / "course"))
    done = run_here("release", *args, cwd=tmp_path / "course")
    assert (done.exit_code, message in done.stderr) == (2, True), done.stderr
    assert tree(tmp_path / "course") == before


def test_an_empty_course_is_refused(tmp_path):
    (write_course(tmp_path) / "exercises/sums.yaml").unlink()
    with pytest.raises(InputError, match="no exercises"):
        write_release(CourseFolder(tmp_path), [], tmp_path / "release", "en")


FILES = st.dictionaries(
    st.sampled_from(["a", "b", "d/a", "d/b", "e/a"]), st.sampled_from([b"1", b"2"]), max_size=4
)


@given(first=FILES, mine=FILES, second=FILES)
def test_no_file_of_the_users_is_ever_lost(tmp_path_factory, first, mine, second):
    folder = tmp_path_factory.mktemp("out")
    replace_files(folder, first)
    mine = {name: content + b" of mine" for name, content in mine.items()}
    for name, content in mine.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(content)
    if mine.keys() & second.keys():
        with pytest.raises(InputError, match="Nothing was written"):
            replace_files(folder, second)
        assert tree(folder) == first | mine
    else:
        assert replace_files(folder, second) == sorted(mine)
        assert tree(folder) == second | mine
        assert all(any(path.iterdir()) for path in folder.iterdir() if path.is_dir())


def test_a_release_that_was_cut_short_can_be_run_again(tmp_path):
    replace_files(tmp_path, {"a": b"1", "b": b"1"})
    with pytest.raises(NotADirectoryError):
        replace_files(tmp_path, {"a": b"2", "c": b"2", "c/in/file": b"2", "b": b"2"})
    assert tree(tmp_path) == {"a": b"2", "b": b"1", "c": b"2"}
    replace_files(tmp_path, {"a": b"3"})
    assert tree(tmp_path) == {"a": b"3"}


def test_nothing_outside_the_folder_is_touched(tmp_path):
    replace_files(tmp_path / "other", {"a": b"1"})
    hashes = json.loads((tmp_path / "other" / MANIFEST).read_text())["a"]
    (tmp_path / "out").mkdir()
    (tmp_path / "out/link").symlink_to(tmp_path / "other")
    names = ["../other/a", "link/a", str(tmp_path / "other/a")]
    (tmp_path / "out" / MANIFEST).write_text(json.dumps(dict.fromkeys(names, hashes)))
    replace_files(tmp_path / "out", {})
    with pytest.raises(InputError, match="link/b"):
        replace_files(tmp_path / "out", {"link/b": b"2"})
    assert tree(tmp_path / "other") == {"a": b"1"}


def test_a_damaged_manifest_is_named(tmp_path):
    (tmp_path / MANIFEST).write_text("{")
    with pytest.raises(InputError, match="is damaged"):
        replace_files(tmp_path, {"a": b"1"})


def test_a_pack_that_is_too_new_says_so(run_grade, tmp_path):
    with zipfile.ZipFile(tmp_path / "course.gradepack", "w") as archive:
        archive.writestr(
            "index.json", json.dumps({"format": FORMAT + 1, "grader": "9.0", "exercises": "anything"})
        )
    done = run_grade("sums", cwd=tmp_path)
    assert (done.returncode, "too new" in done.stderr, "9.0" in done.stderr) == (2, True, True)


def read_whole(path):
    pack = Pack(path)
    return encode([pack.theme, pack.practice, pack.entries(), pack.plan("sums")])


@settings(max_examples=400)
@given(data=st.data())
def test_a_damaged_pack_says_so_or_is_read_rightly(release, tmp_path_factory, data):
    content = bytearray((release / "course.gradepack").read_bytes())
    directory = zipfile.ZipFile(io.BytesIO(content)).start_dir
    start = data.draw(st.integers(0, len(content) - 1) | st.integers(directory, len(content) - 1))
    content[start : start + data.draw(st.sampled_from([0, 1, 1, 1, 4, 10**6]))] = data.draw(
        st.binary(max_size=4)
    )
    path = tmp_path_factory.getbasetemp() / "damaged"  # with a pack's ending, other tests would find it
    path.write_bytes(content)
    try:
        assert read_whole(path) == read_whole(release / "course.gradepack")
    except InputError as error:
        assert "is damaged" in str(error)


def solve_in(notebook, code):
    stored = json.loads(notebook.read_text("utf-8"))
    stored["cells"].append({"cell_type": code[0], "metadata": {}, "source": code[1]})
    notebook.write_text(json.dumps(stored))


@pytest.mark.parametrize("cell", [("code", FLAWED), ("markdown", "## essay\n\nIt is the sum of its parts.")])
def test_the_file_with_answers_is_checked_and_not_the_blanks_beside_it(cell, release, graded, tmp_path):
    folder, plan = shutil.copytree(release / "sums", tmp_path / "sums"), graded.plan("sums")
    assert find_work(plan, tmp_path).name == "sums.py"
    solve_in(folder / "sums.he.ipynb", cell)
    assert find_work(plan, tmp_path).name == "sums.he.ipynb"
    assert choose(plan, ["sums"], Contents(tree(folder))).name == "sums.he.ipynb"
    (folder / "sums.py").write_text(starter_source(plan).replace("def total", "def totl"))
    assert find_work(plan, tmp_path).name == "sums.py"
    with pytest.raises(InputError, match=r"sums\.he\.ipynb, sums\.py"):
        choose(plan, ["sums"], Contents(tree(folder)))


def test_of_released_homework_the_notebook_that_was_worked_in_is_checked(course, tmp_path):
    plan = course.plan_to_read("hw_bicycles", public=True)
    for lang in ("en", "he"):
        Handouts(lang).write([plan], ["ipynb"], tmp_path, prelude=set_up_code(plan, Catalogue(lang), ""))
    assert find_work(plan, tmp_path).name == "hw_bicycles.en.ipynb"
    solve_in(tmp_path / "hw_bicycles.he.ipynb", ("code", "mean = 3"))
    assert find_work(plan, tmp_path).name == "hw_bicycles.he.ipynb"


def test_a_course_sets_its_language_once(make_course, run_grade, tmp_path, no_pdf, cli, monkeypatch):
    spec = "title: סכום\nquestions: {total: {prompt: כמה, expect: 3}}"
    course = make_course(spec, "total = 3", "seed: only for tests\nlang: he\n")
    monkeypatch.chdir(course.path)
    assert "no problems" in cli("verify", "--no-mutants", "--seeds", 0, "--jobs", 1)
    cli("release", "--out", tmp_path / "out")
    assert sorted(os.listdir(tmp_path / "out/ex")) == ["ex.he.html", "ex.he.ipynb", "ex.py"]
    assert "Not answered" in run_here("ex", "--report", "r.html", cwd=tmp_path / "out").output
    assert "Not answered" not in (tmp_path / "out/r.html").read_text("utf-8")
    (tmp_path / "class").mkdir()
    (tmp_path / "class/1.py").write_text("total = 3")
    for lang, word in (("he", "משוב"), ("en", "Feedback")):
        (course.path / "exercises/course.yaml").write_text(f"seed: only for tests\nlang: {lang}\n")
        run_grade(
            "batch", "ex", tmp_path / "class", "--out", tmp_path / "graded", "--jobs", 1, cwd=course.path
        )
        assert f"<title>{word} · ex<" in (tmp_path / "graded/feedback/1/ex.html").read_text("utf-8")


def test_the_wheel_has_every_file_of_the_package(release):
    files = (path for path in PACKAGE.rglob("[!.]*") if path.is_file() and path.suffix != ".pyc")
    with zipfile.ZipFile(release / WHEEL) as wheel:
        assert {path.relative_to(PACKAGE.parent).as_posix() for path in files} <= set(wheel.namelist())
