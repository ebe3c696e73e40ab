import os
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from grader.course import CourseFolder
from grader.course.cache import _DECIDING, _code, _code_hash, _code_stamp, cached
from grader.engine.tasks import task_for
from tests.conftest import ROOT

SPEC = """
title: T
datasets: {D: {csv: d.csv}}
questions:
  total: {from: scale * D.x.sum()}
  double: {function: double(x), inputs: {x: vector(3)}}
"""
SOLUTION = "scale = 1\ndef double(x): return 2 * x\n"


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("GRADER_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def small(make_course):
    return make_course(SPEC, SOLUTION, **{"exercises/d.csv": "x\n1\n2\n"})


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("exercises/ex.yaml", "sum", "max"),
        ("solutions/ex.py", "= 1", "= 2"),
        ("exercises/d.csv", "2", "3"),
        ("exercises/course.yaml", "only", "ONLY"),
    ],
)
def test_an_edit_of_the_same_size_and_time_is_seen(small, sandbox, file, old, new):
    before = small.plan("ex", sandbox=sandbox)
    path = small.path / file
    times = path.stat().st_atime_ns, path.stat().st_mtime_ns
    path.write_text(path.read_text().replace(old, new))
    os.utime(path, ns=times)
    after = small.plan("ex", sandbox=sandbox)
    assert after.digest != before.digest
    assert [bytes(q.key) for q in after.questions] != [bytes(q.key) for q in before.questions]


def test_a_file_that_appears_later_is_seen(small, sandbox):
    small.plan("ex", sandbox=sandbox)
    (small.path / "exercises/generators.py").write_text("def vector(n): return np.full(n, 7.0)\n")
    assert task_for(small.plan("ex", sandbox=sandbox).questions[1]).public[0].inputs["x"].tolist() == [
        7,
        7,
        7,
    ]


@pytest.mark.parametrize("module", ["records/values.py", "kinds/value/judge.py", "sandbox/child/serving.py"])
def test_a_change_to_the_grader_s_own_code_is_seen(module, tmp_path, monkeypatch):
    package = shutil.copytree(
        ROOT / "grader", tmp_path / "grader", ignore=shutil.ignore_patterns("__pycache__")
    )
    monkeypatch.setattr("grader.course.cache.PACKAGE", package)
    monkeypatch.setattr("grader.course.cache._code", _code.__wrapped__)
    before = _code_hash.__wrapped__(), _code_stamp.__wrapped__()
    (package / module).write_text("")
    assert not {_code_hash.__wrapped__(), _code_stamp.__wrapped__()} & {*before}


def test_a_new_exercise_is_listed(small):
    assert [entry.name for entry in small.entries()] == ["ex"]
    (small.path / "exercises/ex10.yaml").write_text("title: U\nquestions: {q: {expect: 1, points: 2.5}}")
    assert [(e.name, e.points) for e in CourseFolder(small.path).entries()] == [("ex", 2), ("ex10", 2.5)]


@pytest.mark.parametrize("damage", [lambda b: b"", lambda b: b[:-3], lambda b: b[:-1] + b"X"])
def test_a_damaged_entry_is_made_again(cache, damage):
    assert cached(("a",), lambda sources: b"first") == cached(("a",), lambda sources: b"unused") == b"first"
    (entry,) = cache.iterdir()
    entry.write_bytes(damage(entry.read_bytes()))
    assert cached(("a",), lambda sources: b"second") == b"second"


def test_a_cache_that_cannot_be_written_only_costs_time(cache):
    cache.write_text("a file, where a folder should be")
    assert cached(("a",), lambda sources: b"made") == b"made"


def test_runs_at_once_agree_and_write_nothing_in_the_course(small, cache, run_grade):
    before = sorted(small.path.rglob("*"))
    for folder in (small.path, *filter(os.path.isdir, before)):
        folder.chmod(0o555)
    with ThreadPoolExecutor() as pool:
        runs = list(pool.map(lambda _: run_grade("ex", "solutions/ex.py", cwd=small.path), range(3)))
    assert {(run.returncode, run.stdout, run.stderr) for run in runs} == {(1, runs[0].stdout, "")}
    assert sorted(small.path.rglob("*")) == before


def test_a_warm_numeric_check_imports_nothing_heavy(course, sandbox):
    assert course.plan("ex2_2", sandbox=sandbox) and course.theme
    command = [
        sys.executable,
        "-X",
        "importtime",
        "-m",
        "grader",
        "ex2_2",
        "solutions/ex2_2/right_decimals.py",
    ]
    log = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stderr
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "numpy" in imported
    assert not imported & {"sympy", "yaml", "pydantic", "jinja2", "lark", "rich", "nbformat", "IPython"}


def test_all_the_code_that_grading_imports_is_hashed():
    imported = {
        found
        for top in _DECIDING.split()
        for path in (ROOT / "grader" / top).rglob("*.py")
        for found in re.findall(r"from grader\.(\w+)", path.read_text("utf-8"))
    }
    assert imported == set(_DECIDING.split())
