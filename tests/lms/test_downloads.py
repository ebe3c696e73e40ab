import os
import stat
import struct
import tracemalloc
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.lms import student_files as files_module
from grader.lms.downloads import open_source
from grader.lms.student_files import read_contents
from grader.support.errors import InputError

CODE = "x = 1\n"


def read(path, exercises=("ex1",), out=None):
    with open_source(path, exercises, out or path.parent / "out") as source:
        found = {each.student.id: read_contents(each.files(), exercises) for each in source.hand_ins}
        return found, {each.student.id: each.student for each in source.hand_ins}, source.ignored


LAYOUTS = {
    "files": (
        ["007.py", "7.ipynb", "a.b.py.txt", "roster.csv", ".DS_Store"],
        {"007": ["007.py"], "7": ["7.ipynb"], "a.b": ["a.b.py.txt"]},
    ),
    "files named for pairs": (
        ["hw_2_11_22.py", "hw_2_33_44.py"],
        {"hw_2_11_22": ["hw_2_11_22.py"], "hw_2_33_44": ["hw_2_33_44.py"]},
    ),
    "folders and checkouts": (
        ["א/ex1.py", "א/.git/hook.py", "b/src/ex1.py", "b/venv/x.py"],
        {"א": ["ex1.py"], "b": ["src/ex1.py"]},
    ),
    "one student": (["a/ex1.py", "a/tools.py"], {"a": ["ex1.py", "tools.py"]}),
    "Moodle 4.1": (
        ["סטודנטית א_12_assignsubmission_file/ex1.py", "סטודנטית א_12_assignsubmission_onlinetext/t.html"],
        {"12": ["ex1.py", "t.html"]},
    ),
    "Moodle 3": (["Participant_12_assignsubmission_file_/ex1.py", "__MACOSX/x"], {"12": ["ex1.py"]}),
    "Moodle, flat": (
        ["A_12_assignsubmission_file_B_13_assignsubmission_file_x.py"],
        {"12": ["B_13_assignsubmission_file_x.py"]},
    ),
    "Moodle, in a folder": (
        ["all/A_1_assignsubmission_file/ex1.py", "all/B_2_assignsubmission_file/ex1.py"],
        {"1": ["ex1.py"], "2": ["ex1.py"]},
    ),
    "posing as Moodle": (
        ["a/B_2_assignsubmission_file/ex1.py", "b/ex1.py"],
        {"a": ["B_2_assignsubmission_file/ex1.py"], "b": ["ex1.py"]},
    ),
    "Canvas, with a group called 7 and a name with combining marks": (
        ["7_11_900_ex1.py", "jose\u0301_22_901_ex1.py", "שָׁלוֹם_LATE_33_902_ex1.py", "LATE_anon_a1_903_ex1.py"],
        {"11": ["ex1.py"], "22": ["ex1.py"], "33": ["ex1.py"], "anon_a1": ["ex1.py"]},
    ),
    "Canvas, uploaded again": (
        ["a_1_90_ex-1.py", "a_1_91_helpers-2.py", "b_2_92_ex-1-1.py", "b_2_93_part-1.py", "b_2_94_part-2.py"],
        {"1": ["ex-1.py", "helpers.py"], "2": ["ex-1.py", "part-1.py", "part-2.py"]},
    ),
    "Canvas": (
        [
            "onestudent_11_900_ex1.py",
            "onestudent_11_901_1_2_d.csv",
            "שתיים_LATE_22_902_ex1-1.py",
            "three_33_link.html",
        ],
        {"11": ["1_2_d.csv", "ex1.py"], "22": ["ex1.py"], "33": ["three_33_link.html"]},
    ),
    "Canvas, anonymous": (
        ["anon_aB3x9_900_ex1.py", "LATE_anon_12345_901_ex1.py"],
        {"anon_aB3x9": ["ex1.py"], "anon_12345": ["ex1.py"]},
    ),
}


@pytest.mark.parametrize("as_zip", [False, True], ids=["folder", "zip"])
@pytest.mark.parametrize(("names", "expected"), LAYOUTS.values(), ids=LAYOUTS)
def test_whose_files_are_whose(tmp_path, lay_out, zipped, names, expected, as_zip):
    files = dict.fromkeys(names, CODE)
    path = (
        lay_out(tmp_path, {"class.zip": zipped(files)}) / "class.zip"
        if as_zip
        else lay_out(tmp_path / "c", files)
    )
    assert {student: list(contents.files) for student, contents in read(path)[0].items()} == expected


def test_what_the_lms_says_of_a_student(tmp_path, lay_out):
    moodle = read(lay_out(tmp_path / "m", {"א ב_12_assignsubmission_file_/ex1.py": CODE}))[1]["12"]
    assert (moodle.name, moodle.folder) == ("א ב", "א ב_12_assignsubmission_file_")
    canvas = read(lay_out(tmp_path / "c", {"one_LATE_11_900_ex1.py": CODE}))[1]["11"]
    assert (canvas.name, canvas.flagged_late) == ("one", True)


def test_several_exercises_in_one_folder_of_files(tmp_path, lay_out):
    folder = lay_out(tmp_path / "c", dict.fromkeys(["007_ex1.py", "ex2-007.py", "008.py"], CODE))
    assert {student: len(found.files) for student, found in read(folder, ["ex1", "ex2"])[0].items()} == {
        "007": 2,
        "008": 1,
    }


@pytest.mark.parametrize("out", ["graded", "results/week 2", "a/graded"])
def test_the_output_is_no_student(tmp_path, lay_out, out):
    files = {"a/ex1.py": CODE, f"{out}/feedback/ex1.py": CODE, "earlier/gradebook.sqlite": ""}
    found = read(lay_out(tmp_path, files), out=tmp_path / out)[0]
    assert {student: list(contents.files) for student, contents in found.items()} == {"a": ["ex1.py"]}


def test_links_and_pipes_on_disk_are_not_followed(tmp_path, lay_out):
    folder = lay_out(tmp_path, {"private/ex1.py": "secret", "c/b/ex1.py": CODE}) / "c"
    (folder / "a.py").symlink_to(tmp_path / "private/ex1.py")
    (folder / "b/more").symlink_to(tmp_path / "private")
    (folder / "d").symlink_to(tmp_path / "private")
    os.mkfifo(folder / "e.py")
    found = read(folder)[0]
    assert {student: [note.variant for note in each.skipped] for student, each in found.items()} == {
        student: ["link"] for student in "abde"
    }
    assert [data for each in found.values() for data in each.files.values()] == [CODE.encode()]


def _link():
    member = zipfile.ZipInfo("b/ex1.py")
    member.external_attr = (stat.S_IFLNK | 0o777) << 16
    return member


def _bzipped():
    member = zipfile.ZipInfo("b/ex1.py")
    member.compress_type = zipfile.ZIP_BZIP2
    return member


@pytest.fixture
def read_archive(tmp_path, monkeypatch):
    monkeypatch.setattr(files_module, "MAX_STUDENT_BYTES", 1_000_000)
    monkeypatch.setattr(files_module, "MAX_STUDENT_FILES", 20)

    def run(data):
        (tmp_path / "class.zip").write_bytes(data)
        return read(tmp_path / "class.zip")

    return run


HOSTILE = {
    "outside": lambda pack: {"b/../a/ex1.py": "evil"},
    "link": lambda pack: {_link(): "../a/ex1.py"},
    "method": lambda pack: {_bzipped(): CODE},
    "too_large": lambda pack: {"b/work.zip": pack({"ex1.py": bytes(2_000_000)})},
    "too_deep": lambda pack: {"b/1.zip": pack({"2.zip": pack({"3.zip": pack({"ex1.py": CODE})})})},
    "too_many": lambda pack: {"b/work.zip": pack({f"{n}.png": "" for n in range(300)})},
    "damaged": lambda pack: {"b/work.zip": pack({"ex1.py": CODE})[:-30]},
}


@pytest.mark.parametrize(("reason", "entries"), HOSTILE.items(), ids=HOSTILE)
def test_a_bad_entry_costs_only_its_owner(read_archive, zipped, reason, entries):
    found = read_archive(zipped({"a/ex1.py": CODE, **entries(zipped), "c/w.zip": zipped({"ex1.py": CODE})}))[
        0
    ]
    assert [(each.files, [note.variant for note in each.skipped]) for each in found.values()] == [
        ({"ex1.py": CODE.encode()}, []),
        ({}, [reason]),
        ({"w.zip/ex1.py": CODE.encode()}, []),
    ]


def test_names_that_leave_the_archive_belong_to_nobody(read_archive, zipped, tmp_path):
    found, _, ignored = read_archive(
        zipped({"a/ex1.py": CODE, "../a/ex1.py": "evil", f"{tmp_path}/x.py": "evil"})
    )
    assert (list(found), found["a"].files, len(ignored)) == (["a"], {"ex1.py": CODE.encode()}, 2)
    assert os.listdir(tmp_path) == ["class.zip"]


def test_an_entry_that_understates_its_size_is_not_inflated(read_archive, zipped):
    size = 30_000_000
    data = zipped({"a/ex1.py": bytes(size), "b/ex1.py": CODE}).replace(
        struct.pack("<I", size), struct.pack("<I", 9)
    )
    tracemalloc.start()
    found = read_archive(data)[0]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (found["a"].skipped[0].variant, list(found["b"].files)) == ("damaged", ["ex1.py"])
    assert peak < size / 10


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("אב", "utf-8"), ("תרגיל א", "cp862"), ("ב", "cp862"), ("hwשלי", "cp862"), ("café", "cp437")],
)
def test_names_that_are_not_flagged_as_utf8(read_archive, zipped, name, encoding):
    stand_in = "X" * len(name.encode(encoding)) + "/ex1.py"
    data = zipped({stand_in: CODE}).replace(stand_in.encode(), f"{name}/ex1.py".encode(encoding))
    assert list(read_archive(data)[0]) == [name]


@given(st.lists(st.tuples(st.integers(0, 2000), st.integers(0, 255)), min_size=1, max_size=4))
def test_a_damaged_archive_never_crashes_the_reader(read_archive, zipped, damage):
    data = bytearray(
        zipped({"א/ex1.py": CODE * 9, "b/work.zip": zipped({"ex1.py": CODE})}, zipfile.ZIP_STORED)
    )
    for place, byte in damage:
        data[place % len(data)] = byte
    try:
        found = read_archive(bytes(data))[0]
    except InputError as error:
        assert "class.zip" in str(error)
    else:
        assert all(
            set(content) <= set(CODE.encode()) for each in found.values() for content in each.files.values()
        )


def test_a_source_without_submissions_is_refused(tmp_path, lay_out):
    with pytest.raises(InputError, match="holds no submissions"):
        read(lay_out(tmp_path / "c", {"roster.csv": "id"}))
    with pytest.raises(InputError, match="neither a folder nor a whole zip"):
        read(tmp_path / "c/roster.csv")
    with pytest.raises(InputError, match="the folder of submissions itself"):
        read(tmp_path / "c", out=tmp_path / "c")
