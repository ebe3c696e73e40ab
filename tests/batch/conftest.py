import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

from grader.gradebook.store import Gradebook
from grader.support.errors import InputError

SPEC = """
title: {{en: {name}}}
questions:
  {name}:
    points: 3
    prompt: {{en: Multiply by {factor}.}}
    function: {name}(x)
    inputs: {{x: vector(N), N: 2..4}}
    seconds: {seconds}
  {name}_of_7:
    points: 1
    prompt: {{en: And what does 7 become?}}
"""


@pytest.fixture(scope="session")
def write_course(lay_out):
    """A course with the exercises `double` and `triple`, each worth 3 for a function and 1 for a value."""

    def write(folder, seconds=0.1):
        files = {"exercises/course.yaml": "name: {en: Arithmetic}\nseed: a seed for tests and nothing else\n"}
        for name, factor in (("double", 2), ("triple", 3)):
            files[f"exercises/{name}.yaml"] = (
                SPEC.format(name=name, factor=factor, seconds=seconds) + f"    expect: {7 * factor}\n"
            )
            files[f"solutions/{name}.py"] = (
                f"def {name}(x):\n    return {factor} * x\n\n{name}_of_7 = {7 * factor}\n"
            )
        return lay_out(folder, files)

    return write


@pytest.fixture(scope="session")
def small_course(write_course, tmp_path_factory):
    return write_course(tmp_path_factory.mktemp("course"))


@pytest.fixture
def start_batch(small_course, tmp_path):
    """Start the real command on tmp_path/class. All its processes name tmp_path, so `survivors` finds them."""
    started = []

    def start(*args, out="out", exercise="double", source="class", course=small_course, prelude=""):
        script = f"{prelude}\nfrom grader.cli import main\nmain()"
        command = ["batch", exercise, tmp_path / source, "--out", tmp_path / out, "--course", course, *args]
        started.append(
            subprocess.Popen(
                [sys.executable, "-P", "-c", script, *command],
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
                env=os.environ | {"TMPDIR": str(tmp_path), "LC_ALL": "C"},
                start_new_session=True,
            )
        )
        return started[-1]

    yield start
    for process in started:
        with process:
            process.kill()


@pytest.fixture
def batch(start_batch):
    def run(*args, status=0, **options):
        process = start_batch(*args, **options)
        output = process.communicate(timeout=300)[0]
        assert process.returncode == status, output
        return output

    return run


@pytest.fixture(scope="session")
def wait_until():
    def wait(condition):
        deadline = time.monotonic() + 120
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.005)

    return wait


@pytest.fixture
def survivors(tmp_path):
    def find():
        found = []
        for path in Path("/proc").glob("[0-9]*/cmdline"):
            with suppress(OSError):
                found += [int(path.parent.name)] * (os.fsencode(tmp_path) in path.read_bytes())
        return found

    return find


@pytest.fixture
def stored(tmp_path):
    """How many results the gradebook holds at this moment."""

    def count(out="out"):
        try:
            with Gradebook(tmp_path / out) as opened:
                return sum(1 for _ in opened.entries("double"))
        except InputError:
            return 0

    return count


@pytest.fixture
def write_class(tmp_path, lay_out):
    """Write a class for `double` in which every fourth is wrong, and give the scores that it should get."""

    def write(size):
        factors = {f"{number:04d}": 5 if number % 4 == 0 else 2 for number in range(size)}
        source = "def double(x):\n    return x * {}\n\ndouble_of_7 = 14  # {}\n"
        lay_out(
            tmp_path / "class",
            {f"{each}.py": source.format(factor, each) for each, factor in factors.items()},
        )
        return {student: "4" if factor == 2 else "1" for student, factor in factors.items()}

    return write


@pytest.fixture
def scores(tmp_path, read_csv):
    def read(out="out"):
        rows = read_csv(tmp_path / out / "grades.csv")
        assert len({row["student"] for row in rows}) == len(rows)
        return {row["student"]: row["score"] for row in rows}

    return read
