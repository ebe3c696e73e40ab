"""Time limits, held by what ran rather than by the test's own clock."""

import time

import pytest

from grader.sandbox import limits
from grader.sandbox.parent.time_budget import TimeBudget

WORK = """
import os, time
def work(seconds):
    end = time.process_time() + seconds
    while time.process_time() < end: pass
    return seconds
"""


def test_an_ordinary_hang_needs_no_new_child(load, ask, value):
    session = load("import os")
    before = value(session, "os.getpid()")
    assert ask(session, "while True: pass", seconds=0.05).failure.kind == "timeout"
    assert value(session, "os.getpid()") == before


@pytest.mark.parametrize(
    "probe",
    [
        "try: work(9)\nexcept: pass",
        "while True:\n    try: work(9)\n    except: pass",
        "import signal; signal.setitimer(signal.ITIMER_PROF, 0); work(9)",
        "import signal; os.kill(os.getpid(), signal.SIGSTOP)",
        "import threading; threading.Event().wait()",
        "while True: time.sleep(0.01)",
    ],
)
def test_the_limit_cannot_be_dodged(load, ask, value, probe):
    session = load(WORK)
    assert ask(session, probe, seconds=0.05).failure.kind == "timeout"
    assert value(session, "work(0)") == 0


def test_sleep_and_waiting_for_the_parent_are_not_processor_time(load, value):
    session = load(WORK + "def slow(): pass", stand_ins={"slow": lambda *_: time.sleep(0.1)})
    assert value(session, "time.sleep(0.2), [slow() for _ in range(8)], 1", seconds=0.1)[-1] == 1


def test_twenty_calls_of_an_endless_function_cost_a_few_limits(load, value):
    endless = "def endless():\n    while True: print(work(0.01))\ndef wrapper(): endless()\n"
    calls = "".join(f"{'endless' if n % 2 else 'wrapper'}()\nquick{n} = {n}\n" for n in range(20))
    session = load(f"{WORK}{endless}{calls}slow = work(0.3)", seconds=0.5)
    assert [failure.kind for failure in session.failures.values()] == ["timeout"] * 20
    assert value(session, "quick0, quick19, slow") == [0, 19, 0.3]
    assert 0.2 < sum(map(float, session.output.split())) < 6 * 0.5


def test_an_interrupted_statement_leaves_nothing_half_done(load, value):
    session = load("steps = 0\nwhile True: steps += 1\nafter = steps + 1", seconds=0.05)
    assert (list(session.failures), value(session, "steps, after")) == ([1], [0, 1])


def test_a_new_child_has_a_new_folder_and_skips_what_hung(load, ask, value):
    session = load("import os, time\nfor _ in iter(int, 1): pass\nloaded = time.process_time()", seconds=0.3)
    folder = value(session, "open('left', 'w').close() or os.getcwd()")
    ask(session, "os.abort()")
    assert value(session, "os.listdir(), os.getcwd() == folder, loaded < 0.3", folder=folder) == [
        [],
        False,
        True,
    ]


def test_a_whole_load_is_bounded():
    budget = TimeBudget(4)
    allowed = []
    while seconds := budget.allowance(is_replay=False):
        allowed.append(seconds)
        budget.spend(seconds)
    assert allowed[:12] == [4] * 11 + [4 / 32]
    assert sum(allowed) < 21 * 4
    assert budget.allowance(is_replay=True) >= 4


def test_statements_past_the_bound_fail_but_earlier_ones_stand(load, value, monkeypatch):
    monkeypatch.setattr("grader.sandbox.parent.session._RESTART_SECONDS", 8)
    session = load("import os\nfirst = 1\n" + "os.abort()\n" * 4, seconds=1)
    assert [failure.kind for failure in session.failures.values()] == ["crash", "crash", "timeout", "timeout"]
    assert value(session, "first") == 1


SLOW_IMPORT = """
import sys
sys.path.append('.')
open('slow.py', 'w').write('import time\\nwhile time.process_time() < {}: pass')
"""


def test_importing_is_free(load, value):
    session = load(SLOW_IMPORT.format(0.4))
    assert value(session, "import slow\n1", seconds=0.05) == 1


def test_importing_is_bounded_too(load, ask, monkeypatch):
    monkeypatch.setattr(limits, "IMPORT_SECONDS", 0.2)
    assert ask(load(SLOW_IMPORT.format(10**6)), "import slow", seconds=0.05).failure.kind == "timeout"


def test_a_sibling_module_is_on_the_clock(load):
    session = load("import helper", modules={"helper": "for _ in iter(int, 1): pass"}, seconds=0.05)
    assert session.failures[0].frames[-1].file == "helper"
