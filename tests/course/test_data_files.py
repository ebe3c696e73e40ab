"""Data files reach student code as they are."""

import io
import os
import tracemalloc

import numpy as np
import pytest

from grader.course.cache import Sources
from grader.course.datasets import read_csv
from grader.course.pack import write_pack
from grader.records.plan import Plan
from grader.records.values import decode, encode
from grader.spec.faults import SpecError
from tests.in_process import run_here

ONE = "title: T\nquestions: {q: {expect: 1}}\n"


def put(course, name, content):
    path = course.path / "exercises" / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    return path


def test_files_and_folders_reach_a_student_and_their_code(make_course, sandbox, grade_source, tmp_path):
    archive = io.BytesIO()
    np.savez(archive, a=np.ones(1))
    files = {"data/a.npz": archive.getvalue(), "images/cats/חתול.png": b"\x89PNG\r\n\0", "b.json": b"[0]"}
    course = make_course(ONE + "files: [data/a.npz, images/, {path: ../raw/b, as: b.json}]")
    for name, content in files.items():
        put(course, name.replace("b.json", "../raw/b"), content)
    put(course, "images/.DS_Store", b"")
    assert course.plan("ex", sandbox=sandbox).files == files

    files["images/new.png"] = put(course, "images/new.png", b"2").read_bytes()
    (tmp_path / "student").mkdir()
    write_pack(course, ["ex"], tmp_path / "student/course.gradepack", sandbox)
    assert run_here("start", "ex", cwd=tmp_path / "student").exit_code == 0
    assert {name: (tmp_path / "student" / name).read_bytes() for name in files} == files
    source = "import numpy as np\nq = np.load('/content/drive/a.npz')['a'][0]"
    assert grade_source(course.plan("ex", sandbox=sandbox), source)["q"].status == "passed"


@pytest.mark.parametrize(
    "content",
    [
        b"n,x\r\n0,1.50\r\n2,2.5\r\n",
        b"\xef\xbb\xbfn,x\n0,1.5\n2,2.5\n",
        b'n,x,city,age,ticket\n0,1.5,"Acre, old",,17\n2,2.5,Haifa,7,PC 17\n',
        b"Rides\nn;x\n0;1,5\n2;2,5\n",
    ],
)
def test_a_data_set_is_given_unchanged_and_the_starter_reads_it(make_course, sandbox, grade_source, content):
    course = make_course(
        "title: T\ndatasets: {D: {csv: d.csv, file: d.csv}}\nquestions: {q: {from: D.n @ D.x}}"
    )
    put(course, "d.csv", content)
    plan = course.plan("ex", sandbox=sandbox)
    assert plan.files == {"d.csv": content}
    assert grade_source(plan, f"{plan.setup}\nq = 5 if D['n'] @ D['x'] == 5 else 0")["q"].status == "passed"


def test_typed_whole_numbers_stay_whole(make_course, sandbox):
    course = make_course(ONE + "datasets: {D: {n: [0, 2], x: [1, 2.5], file: d.csv}}")
    assert course.plan("ex", sandbox=sandbox).files == {"d.csv": b"n,x\n0,1.0\n2,2.5\n"}


@pytest.mark.parametrize(
    ("other", "given"), [(b"n,x\r\n3,4.50\r\n", b"n,x\r\n3,4.50\r\n"), (b"N;X\n3;4,5\n", b"n,x\n3,4.5\n")]
)
def test_a_swapped_file_is_tidied_only_if_it_is_laid_out_otherwise(make_course, sandbox, other, given):
    course = make_course(ONE + "datasets: {D: {csv: d.csv, columns: [n, x], file: d.csv}}")
    put(course, "d.csv", b"n,x\n0,1.5\n")
    plan = course.plan("ex", sandbox=sandbox, data={"D": put(course, "other.csv", other)})
    assert plan.files == {"d.csv": given}


@pytest.mark.parametrize(
    ("spec", "words"),
    [
        ("files: gone.csv", "there is no file or folder"),
        ("files: {path: large.csv, as: ../up.csv}", "cannot be the name of a file"),
        ("files: [../solutions]", "would give students"),
        ("files: [course.yaml]", "would give students"),
        ("files: [large.csv]", "69.0 MB, and the limit is 64 MB"),
        ("datasets: {D: {csv: large.csv, file: d.csv}}", "69.0 MB, and the limit is 64 MB"),
        ("files: [many]", "more than 1000 data files"),
        ("datasets: {D: {csv: typo.csv}}", "line 4, column 'x': '3o' is not a number"),
    ],
)
def test_what_is_refused(make_course, sandbox, spec, words):
    course = make_course(ONE + spec)
    os.truncate(put(course, "large.csv", b""), 69 << 20)  # reading it would find NUL characters
    put(course, "typo.csv", b"x\n1\n2\n3o\n")
    for number in range(1001 * ("many" in spec)):
        put(course, f"many/{number}", b"")
    with pytest.raises(SpecError, match=words):
        course.plan("ex", sandbox=sandbox)


def test_a_pack_cannot_write_outside_the_folder(make_course, sandbox):
    course = make_course(ONE + "files: [ab/c]")
    put(course, "ab/c", b"")
    stored = encode(course.plan("ex", sandbox=sandbox))
    with pytest.raises(ValueError, match="outside the working folder"):
        decode(stored.replace(b"ab/c", b"../c"), Plan)


def test_a_long_file_is_read_in_pieces_with_one_decimal_mark(tmp_path, monkeypatch):
    monkeypatch.setattr("grader.support.csv_tables._PIECE_CELLS", 200)
    path = tmp_path / "d.csv"
    path.write_text("x\ty\n" + "10,5\t7\n" * 20_000 + "1,250\t7\n")
    tracemalloc.start()
    dataset, _ = read_csv(path, "d.csv", Sources(), [])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert dataset.columns["x"][-2:].tolist() == [10.5, 1.25]
    assert peak < 10 * path.stat().st_size
