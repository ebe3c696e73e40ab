"""Whatever happens to a batch, nothing stored is lost or doubled, and a rerun ends as an unbroken run would."""

import os
import random
import signal
import sys
import time
from collections import Counter

import pytest

from grader.gradebook.store import Gradebook

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform != "linux", reason="looks for processes in /proc"),
]

DISASTERS = [
    "for _ in iter(int, 1): pass",
    "return double(x)",
    "import ctypes; ctypes.string_at(0)",
    "import os; os._exit(0)",
    "return bytearray(1 << 40)",
]


def each_was_graded_once(folder, expected):
    with Gradebook(folder) as book:
        return Counter(event.student for event in book.history()) == Counter(list(expected))


def test_twenty_hangs_and_crashes_leave_the_other_180_unchanged(
    tmp_path, batch, write_class, lay_out, scores
):
    expected = write_class(200)
    for student, disaster in zip(list(expected)[3::10], DISASTERS * 4, strict=True):
        lay_out(
            tmp_path / "class", {f"{student}.py": f"def double(x):\n    {disaster}\n\ndouble_of_7 = 14\n"}
        )
        expected[student] = "1"
    assert "Ran out of time in double" in batch("--no-feedback")
    assert scores() == expected


def test_kill_at_random_moments(
    tmp_path, start_batch, batch, write_class, stored, survivors, wait_until, scores
):
    expected, draw = write_class(60), random.Random(5)
    for target in (0, *sorted(draw.sample(range(1, 59), 3)), 60):
        process = start_batch()
        wait_until(lambda target=target: (tmp_path / "out").exists() and stored() >= target)
        time.sleep(draw.random() * (0.4 if target == 60 else 0.03))
        before = stored()
        process.kill()
        wait_until(lambda: not survivors())
        assert stored() >= before
    batch()
    assert scores() == expected and each_was_graded_once(tmp_path / "out", expected)
    assert sorted(path.name for path in (tmp_path / "out/feedback").glob("*/*")) == ["double.html"] * 60


@pytest.mark.parametrize(
    ("send", "stop"), [(os.killpg, signal.SIGINT), (os.kill, signal.SIGKILL)], ids=["Ctrl-C", "kill -9"]
)
def test_stopping_ends_a_child_that_is_asleep(
    tmp_path, start_batch, write_class, lay_out, write_course, stored, survivors, wait_until, send, stop
):
    course = write_course(tmp_path / "course", seconds=60)  # so that the sleeper is not timed out first
    write_class(3)
    lay_out(tmp_path / "class", {"sleeper.py": "import time\ndef double(x):\n    time.sleep(600)\n"})
    process = start_batch("--jobs", "2", course=course)
    wait_until(lambda: stored() == 3)
    send(process.pid, stop)
    wait_until(lambda: not survivors())
    said = process.communicate()[0]
    assert stored() == 3 and not list(tmp_path.glob("grader-*"))
    assert (process.returncode, "to continue" in said) == (
        (130, True) if stop == signal.SIGINT else (-9, False)
    )
    assert "Traceback" not in said


def test_a_disk_that_fills_up(tmp_path, batch, write_class, stored, scores):
    expected = write_class(30)
    no_room = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (300_000, resource.RLIM_INFINITY))"
    said = batch("--no-feedback", prelude=no_room, status=2)
    assert "Is the disk full?" in said and "Traceback" not in said and 0 < stored() < 30
    batch("--no-feedback")
    assert scores() == expected and each_was_graded_once(tmp_path / "out", expected)


def test_two_batches_at_once(tmp_path, start_batch, write_class, scores):
    expected = write_class(30)
    both = [start_batch("--no-feedback") for _ in range(2)]
    said = [process.communicate(timeout=300)[0] for process in both]
    assert [process.returncode for process in both] == [0, 0], said
    assert sorted("Graded 30 in" in each for each in said) == [False, True]
    assert scores() == expected and each_was_graded_once(tmp_path / "out", expected)
