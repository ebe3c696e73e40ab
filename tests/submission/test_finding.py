import os

import pytest

from grader.submission import (
    MAX_FILE_BYTES,
    UnreadableSubmission,
    analyse,
    choose_submission,
    find_submission,
    read_submission,
)


def lay_out(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")


def choose(files):
    return choose_submission("ex2_2", {name: text.encode() for name, text in files.items()})


def reason(function, *arguments):
    with pytest.raises(UnreadableSubmission) as refused:
        function(*arguments)
    return refused.value.note.variant


CLUTTER = [
    "__MACOSX/._ex2_2.py",
    ".ipynb_checkpoints/ex2_2-checkpoint.ipynb",
    "ex2_2.pdf",
    "venv/lib/site.py",
]


@pytest.mark.parametrize(
    ("name", "others"),
    [
        ("ex2_2 (1).ipynb", ["ex2_3.py"]),
        ("EX2_2.PY", ["ex2_21.py", "ex12_2.py", "ex2_2b.py"]),
        ("ex2_2.py.txt", ["notes.txt", "scratch.py"]),
        ("Copy of Ex2-2_123456789.ipynb", ["scratch.py"]),
        ("\u200f\u200fעותק של ex2_2.py", ["scratch.py"]),
        ("הגשה/תרגיל בית.py", ["data.csv"]),
        ("work\\ex2_2.py", ["scratch.py"]),
        ("ex2_2.txt", []),
    ],
)
def test_the_submission_is_found_among_a_student_s_files(name, others):
    files = {other: f"other = {other!r}" for other in CLUTTER + others} | {name: "a = 1"}
    files["ex2_2.pdf"] = "%PDF-1.7"
    assert choose(files).cells[0].source == "a = 1"


@pytest.mark.parametrize(
    ("files", "chosen"),
    [
        ({"main.py": "import tools", "tools.py": "a = 1"}, "main.py"),
        ({"ex2_2.py": "import ex2_2_tools", "ex2_2_tools.py": "a = 1"}, "ex2_2.py"),
        ({"a/ex2_2.py": "a = 1\n", "b/ex2_2 (1).py": "a = 1\r\n"}, "ex2_2.py"),
        ({"ex2_2.py": "a = 1", "test_ex2_2.py": "import ex2_2"}, "ex2_2.py"),
        ({"ex2_2_utils.py": "a = 1", "תרגיל.py": "import ex2_2_utils"}, "תרגיל.py"),
        ({"ex2_2.py": "a = 1", "ex2_2.ipynb": "from ex2_2 import a"}, "ex2_2.ipynb"),
        ({"ex2_2.py": "'Prose.'\n# In[1]:\na = 1", "ex2_2.ipynb": "%ls\na = 1"}, "ex2_2.ipynb"),
        ({"ex2_2.py": "", "ex2_2 (1).py": "a = 1"}, "ex2_2 (1).py"),
    ],
)
def test_helpers_copies_and_empty_files_are_no_rivals(files, chosen):
    assert choose(files).name == chosen


@pytest.mark.parametrize(
    ("files", "why"),
    [
        ({"ex2_2.py": "a = 1", "ex2_2 (1).py": "a = 2"}, "ambiguous"),
        ({"ex2_2.py": "a = 1", "ex2_2_final.py": "from ex2_2 import *\na = 2"}, "ambiguous"),
        ({"one.py": "a = 1", "two.py": "a = 2"}, "ambiguous"),
        ({"ex2_2.py": "a = 1", "ex2_2.ipynb": '{"cells": [{"sou'}, "ambiguous"),
        ({"photo.jpg": "x"}, "none"),
        ({".DS_Store": "x"}, "nothing"),
    ],
)
def test_nothing_is_guessed(files, why):
    assert reason(choose, files) == why


def test_a_folder_is_searched_by_the_exercise_s_name(tmp_path):
    lay_out(tmp_path, {"ex2_3.py": "a = 1"})
    with pytest.raises(UnreadableSubmission, match="grade start ex2_2") as refused:
        find_submission("ex2_2", tmp_path)
    assert str(tmp_path) in str(refused.value)
    lay_out(tmp_path, {"EX2_2 (1).ipynb": "a = 1"})
    assert find_submission("ex2_2", tmp_path).name == "EX2_2 (1).ipynb"
    lay_out(tmp_path, {"ex2_2.py": "a = 1"})
    assert find_submission("ex2_2", tmp_path).name == "ex2_2.py"
    lay_out(tmp_path, {"ex2_2.ipynb": "a = 1"})
    assert reason(find_submission, "ex2_2", tmp_path) == "ambiguous"


SIBLINGS = {
    "tools.py": "import deeper",
    "deeper.py": "import tools",
    "unused.py": "",
    "pkg/__init__.py": "from . import part",
    "pkg/part.py": "from .more import k",
    "pkg/more.py": "k = 1",
    "pkg/deep/unused.py": "",
    "pkg/binary.py": "\0",
    "lib/extra.py": "k = 2",
}


@pytest.mark.parametrize(
    ("source", "modules"),
    [
        ("# import unused\n'import unused'", []),
        ("def f():\n    from tools import g", ["deeper", "tools"]),
        ("import importlib\nimportlib.import_module('deeper')", ["deeper", "tools"]),
        ("%run tools.py", ["deeper", "tools"]),
        ("import pkg", ["pkg", "pkg.deep", "pkg.deep.unused", "pkg.more", "pkg.part"]),
        ("from lib import extra", ["lib", "lib.extra"]),
        ("import sys\nsys.path.append('./lib')\nimport extra", ["extra"]),
        ("import sys\nsys.path.append('..')\nimport outside", []),
    ],
)
def test_sibling_modules_are_those_imported(source, modules, tmp_path):
    files = SIBLINGS | {"ex2_2.py": source}
    lay_out(tmp_path, {"outside.py": "k = 3"})
    lay_out(tmp_path / "תיקייה שלי", files)
    submission = read_submission(tmp_path / "תיקייה שלי/ex2_2.py")
    assert list(submission.modules) == modules
    assert submission == choose(files)


def test_only_the_siblings_that_the_answers_need_are_sent():
    submission = choose(SIBLINGS | {"ex2_2.py": "import tools\nimport pkg.more\na = pkg.more.k"})
    assert sorted(analyse(submission, ["a"]).program.modules) == ["pkg", "pkg.more"]


@pytest.fixture
def course_folder(tmp_path):
    files = {
        "exercises/course.yaml": "",
        "solutions/ex2_2.py": "import common",
        "solutions/common.py": "k = 1",
    }
    lay_out(tmp_path, files)
    (tmp_path / "linked.py").symlink_to(tmp_path / "solutions/common.py")
    (tmp_path / "door").symlink_to(tmp_path / "solutions")
    return tmp_path


@pytest.mark.parametrize(
    "source",
    [
        "from solutions.ex2_2 import *",
        "import solutions.common",
        "import sys\nsys.path.insert(0, 'solutions')\nimport common",
        "import linked",
        "import door.common",
    ],
)
def test_a_student_s_import_never_reaches_the_solutions(course_folder, source):
    lay_out(course_folder, {"mine.py": source})
    assert read_submission(course_folder / "mine.py").modules == {}


def test_the_reference_is_read_by_its_own_path_only(course_folder):
    assert read_submission(course_folder / "solutions/ex2_2.py").modules == {"common": "k = 1"}
    assert reason(read_submission, course_folder / "linked.py") == "link"
    assert reason(read_submission, course_folder / "door/ex2_2.py") == "link"


def test_what_is_no_ordinary_file_is_refused_unread(tmp_path):
    os.mkfifo(tmp_path / "pipe.py")
    with (tmp_path / "huge.ipynb").open("wb") as sparse:
        sparse.truncate(MAX_FILE_BYTES + 1)
    paths = [tmp_path / "pipe.py", tmp_path, tmp_path / "huge.ipynb", tmp_path / "absent.py"]
    assert [reason(read_submission, path) for path in paths] == [
        "not_file",
        "not_file",
        "too_large",
        "system",
    ]
