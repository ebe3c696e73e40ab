import json
import pickle

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.submission import Cell, Submission, UnreadableSubmission, analyse, choose_submission, from_source
from grader.submission.records import MAX_CELLS, MAX_CODE_CHARACTERS

CODE = "# שלום\ndef f(x):\n    return x\n"


def read(data, name="ex.ipynb"):
    return choose_submission("ex", {name: data if isinstance(data, bytes) else json.dumps(data).encode()})


def notebook(*cells):
    return {"cells": list(cells), "metadata": {}, "nbformat": 4, "nbformat_minor": 5}


def code(source=CODE, **more):
    return {"cell_type": "code", "source": source, **more}


PROSE = {"cell_type": "markdown", "source": ["f = 0"]}


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("ex.py", CODE.encode("utf-8-sig")),
        ("ex.py", CODE.replace("\n", "\r\n").encode()),
        ("ex.py", CODE.replace("\n", "\r").encode()),
        ("ex.ipynb", CODE.encode()),
        ("ex.py", notebook(code())),
        ("ex.ipynb.txt", notebook(code())),
        ("ex.ipynb", notebook(PROSE, code(CODE.splitlines(True)), code(""))),
        ("ex.ipynb", notebook(code(id="same"), PROSE | {"id": "same"})),
        ("ex.ipynb", notebook(code(CODE.replace("\n", "\r\n")))),
        ("ex.ipynb", notebook(code(outputs=[{"data": {"image/png": "A" * 5_000_000}}]))),
        (
            "ex.ipynb",
            notebook(code(outputs=[{"data": {"application/json": [float("nan")]}, "text": "\ud83d"}])),
        ),
        (
            "ex.ipynb",
            {"nbformat": 3, "worksheets": [{"cells": [PROSE, {"cell_type": "code", "input": [CODE]}]}]},
        ),
        ("ex.ipynb", json.dumps(notebook(code()), indent=1).replace("\n", "\r\n").encode("utf-8-sig")),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_files_as_people_save_them_hold_the_same_code(name, data):
    assert read(data, name).digest == from_source(CODE).digest != from_source(CODE + "g = 1").digest


def test_cells_are_numbered_as_the_student_sees_them():
    assert read(notebook(PROSE, code(""), code("a = 1"))).cells == (Cell(3, "a = 1"),)


@pytest.mark.parametrize(("source", "notes"), [(CODE, []), ("f = 'שלום'", ["encoding"])])
def test_windows_hebrew_is_mentioned_only_where_an_answer_loses_letters(source, notes):
    analysis = analyse(read(source.encode("cp1255"), "ex.py"), ["f"])
    assert analysis.definitions["f"].syntax_fault is None
    assert [note.code for note in analysis.notes] == notes


@pytest.mark.parametrize(
    ("name", "data", "reason"),
    [
        ("ex.py", b"", "empty"),
        ("ex.ipynb", b"\xef\xbb\xbf \r\n", "empty"),
        ("ex.ipynb", json.dumps(notebook(code())).encode()[:-20], "cut_short"),
        ("ex.ipynb", b'{"cells": [\n<<<<<<< HEAD\n]}', "damaged"),
        ("ex.ipynb", {"cells": [code(7)]}, "damaged"),
        ("ex.ipynb", {"name": "settings"}, "not_notebook"),
        ("ex.ipynb", b"# Homework\n```python\nimport numpy\n```", "not_notebook"),
        ("ex.ipynb", notebook(code(" ")), "no_code"),
        ("ex.ipynb", b"%PDF-1.7\n", "format"),
        ("ex.pdf", b"%PDF-1.7\n", "format"),
        ("ex.ipynb", b"<!DOCTYPE html>", "format"),
        ("ex.py", b"PK\x03\x04", "format"),
        ("ex.py", CODE.encode("utf-16"), "binary"),
        ("ex.py", b"#" * (MAX_CODE_CHARACTERS + 1), "too_much_code"),
        ("ex.ipynb", notebook(*[PROSE] * (MAX_CELLS + 1)), "too_many_cells"),
        ("ex.ipynb", b'{"metadata": ' + b"[" * 1_000_000, "too_deep"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_file_is_refused_with_its_cause(name, data, reason):
    with pytest.raises(UnreadableSubmission, match=name) as refused:
        read(data, name)
    assert pickle.loads(pickle.dumps(refused.value)).note.key == f"unreadable.{reason}"


def test_a_submission_travels():
    submission = read(notebook(code("import h  # \ud83d"), code("%%writefile h.py\nk = 1")))
    assert submission.modules == {"h": "k = 1\n"}
    assert msgspec.msgpack.decode(msgspec.msgpack.encode(submission), type=Submission) == submission


@settings(max_examples=200)
@given(st.data())
def test_a_damaged_notebook_is_read_or_refused(data):
    whole = json.dumps(notebook(PROSE, code())).encode()
    start = data.draw(st.integers(0, len(whole)))
    damaged = whole[:start] + data.draw(st.binary(max_size=3)) + whole[start + data.draw(st.integers(0, 9)) :]
    try:
        assert analyse(read(damaged), ["f"]).program.filename == "ex.ipynb"
    except UnreadableSubmission as error:
        assert "ex.ipynb" in str(error)
