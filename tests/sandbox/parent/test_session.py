"""Honest work, however messy."""

import numpy as np
import pytest

from grader.records.program import Program, Statement
from grader.sandbox import limits
from grader.sandbox.protocol import Frame, Probe
from grader.support.errors import InputError


def test_a_probe_gives_its_last_expression_and_keeps_its_names_to_itself(load, ask, value):
    session = load("x = 1\ndef peek(): return x, __name__")
    assert value(session, "y = x + 1\n[(y + k, peek()) for k in [0]]", x=5) == [[6, [1, "submission"]]]
    assert value(session, "z = 3") is None
    assert ask(session, "y").failure.name == "y"
    assert session.ask([], 1) == []


def test_a_global_named_like_a_builtin_does_not_break_a_probe(load, value):
    session = load("sum = 7\ndef max(*_): return 'own'\ndef peek(): return sum")
    assert value(session, "sum([1, 2]), max(1, 2), peek(), id", id=5) == [3, "own", 7, 5]
    assert value(session, "sum") == 7


@pytest.mark.parametrize(
    ("statement", "kind", "type_"),
    [
        ("1 / 0", "exception", "ZeroDivisionError"),
        ("input('name?')", "exception", "EOFError"),
        ("sys.exit(3)", "exception", "SystemExit"),
        ("exit()", "exception", "SystemExit"),
        ("raise KeyboardInterrupt", "exception", "KeyboardInterrupt"),
        ("import not_installed", "exception", "ModuleNotFoundError"),
        ("(lambda f: f(f))(lambda f: f(f))", "exception", "RecursionError"),
        ("np.ones((10**5, 10**5))", "memory", "MemoryError"),
        ("[hoard.append(np.empty(10**6)) for _ in range(10**6)]", "memory", "MemoryError"),
        ("os.abort()", "crash", "SIGABRT"),
        ("ctypes.string_at(0)", "crash", "SIGSEGV"),
        ("os._exit(0)", "crash", ""),
        ("while True: pass", "timeout", ""),
        ("sum(range(10**15))", "timeout", ""),
        ("time.sleep(1000)", "timeout", ""),
    ],
)
def test_a_failure_costs_only_its_own_statement_or_probe(load, ask, value, statement, kind, type_):
    start = "import ctypes, os, sys, time, numpy as np\nhoard = []\nprint('once')\n"
    seconds = 0.05 if kind == "timeout" else 5
    session = load(f"{start}{statement}\nafter = len(np.empty(10**7))", seconds=seconds)
    assert {index: (f.kind, f.type) for index, f in session.failures.items()} == {3: (kind, type_)}
    failure = ask(session, statement, seconds=seconds).failure
    assert (failure.kind, failure.type) == (kind, type_)
    assert value(session, "after, len(np.empty(10**7))") == [10**7, 10**7]
    assert session.output.count("once") == 1
    assert list(session.failures) == [3]


@pytest.mark.parametrize(
    "statement",
    [
        "warnings.warn('old')",
        "np.log(np.zeros(2))",
        "breakpoint()",
        "display(1)",
        "help(len)",
        "sys.stdout.close()",
        "sys.stdout.buffer.write(b'\\xff\\x00')",
        "print('\\ud800 שלום', file=sys.stderr, flush=True)",
        "os.write(1, b'raw')",
        "np.random.seed = 42",
        "os.makedirs('a/b'); np.savetxt('a/b/x', [1]); shutil.copy2('a/b/x', 'y'); shutil.rmtree('a')",
        "tempfile.TemporaryFile().write(b'x')",
        "list(ThreadPoolExecutor(8).map(abs, range(99)))",
        "import sqlite3, ssl, bz2, lzma, decimal, zlib",
    ],
)
def test_what_costs_nothing(load, value, statement):
    start = "import os, shutil, sys, tempfile, warnings, numpy as np\nfrom concurrent.futures import *"
    session = load(f"{start}\nif True: {statement}")
    assert session.failures == {}
    assert value(session, "print('still here') or 1") == 1
    assert session.output.endswith("still here\n")
    assert "Warning" not in session.output


def test_a_flood_of_output_is_cut_and_costs_no_time(load, value):
    session = load("import io, numpy as np\nfor i in range(100_000): print(i, np.eye(9))", seconds=1)
    assert session.failures == {}
    assert session.output.startswith("0 [[1. 0.")
    assert session.output.endswith("…")
    assert len(session.output) <= limits.OUTPUT + 2
    assert value(session, "own = io.StringIO()\nprint(7, file=own)\nown.getvalue()") == "7\n"


def test_output_is_exact_after_each_ask(load, ask):
    session = load("print('a', end='')")
    for letters in ("ab", "abc"):
        ask(session, "print(letter, end='')\n1 / 0", letter=letters[-1])
        assert session.output == letters


def test_after_a_timeout_or_crash_the_remaining_probes_share_its_failure(load):
    session = load("import os")
    for bad, kind in [("while True: pass", "timeout"), ("os.abort()", "crash")]:
        outcomes = session.ask([Probe(source) for source in ("1", "1 / 0", "2", bad, "print('ran')")], 0.1)
        kinds = [outcome.failure and outcome.failure.kind for outcome in outcomes]
        assert kinds == [None, "exception", None, kind, kind]
    assert session.output == ""


def test_frames_are_the_students_own_lines(load, ask):
    statements = (
        Statement("import helper", 1, 1),
        Statement("def fit(X):\n    return helper.invert(X)", 7, 3),
        Statement("def deep(n):\n    return deep(n + 1)", 1, 4),
    )
    helper = "import numpy\ndef invert(X):\n    return numpy.linalg.inv(X)"
    session = load(Program("work.ipynb", statements, {"helper": helper}))
    failure = ask(session, "fit(X)", X=np.zeros((2, 2))).failure
    assert (failure.type, failure.message) == ("LinAlgError", "Singular matrix")
    assert failure.frames == (
        Frame(8, "fit", "return helper.invert(X)", cell=3),
        Frame(3, "invert", "return numpy.linalg.inv(X)", file="helper"),
    )
    assert ask(session, "fit(1, 2)").failure.frames == ()
    assert ask(session, "deep(0)").failure.frames == (Frame(2, "deep", "return deep(n + 1)", cell=4),)


def test_a_timeout_names_the_loop(load, ask):
    session = load("""
        def step(x):
            return x + 1
        def train():
            while True:
                for x in range(9):
                    step(x)
        def main():
            train()
    """)
    frames = ask(session, "main()", seconds=0.05).failure.frames
    assert [(frame.line, frame.source) for frame in frames] == [(8, "train()"), (4, "while True:")]


@pytest.mark.parametrize(
    ("probe", "message"),
    [
        ("raise ValueError('x' * 10**6)", "x" * limits.MESSAGE),
        ("raise ValueError(object())", "<object object>"),
        ("open(os.getcwd() + '/absent')", "[Errno 2] No such file or directory: './absent'"),
        ("raise type('E', (Exception,), {'__str__': lambda _: 1 / 0})", ""),
        ("raise ValueError('\\ud800')", "?"),
    ],
    ids=range(5),
)
def test_messages_are_bounded_and_the_same_each_time(load, ask, probe, message):
    assert ask(load("import os"), probe).failure.message == message


@pytest.mark.parametrize(
    ("probe", "changed"),
    [
        ("a[0] = 9", ("a",)),
        ("a.resize((1, 2))", ("a",)),
        ("b[1].append(1)", ("b",)),
        ("c['k'] += 1", ("c",)),
        ("a = a + 1; b = None; a *= 2", ()),
        ("a *= 1", ()),
    ],
)
def test_changed_inputs(load, probe, changed):
    inputs = {"a": np.array([1.0, np.nan]), "b": [float("nan"), []], "c": {"k": np.ones(1)}}
    first, second = load().ask([Probe(probe, inputs)] * 2, 1)
    assert (first.failure, first.changed, second.changed) == (None, changed, changed)


def test_random_numbers_are_repeatable(load, value):
    generators = "random, np.random, np.random.default_rng(), np.random.RandomState()"
    draw = f"[each.random() for each in ({generators})]"
    first, second = (load(f"import random, numpy as np\nearly = {draw}, hash('a')") for _ in range(2))
    assert value(first, "early") == value(second, "early")
    assert value(first, draw, seed=1) == value(first, draw, seed=1) == value(second, draw, seed=1)
    assert not set(value(first, draw, seed=1)) & set(value(first, draw, seed=2))
    assert value(first, "np.random.default_rng().random() != np.random.default_rng().random()")
    assert value(first, "np.random.default_rng(5).random()") == np.random.default_rng(5).random()


def test_a_program_runs_as_a_module_would(load, value):
    source = """
        from __future__ import annotations
        import dataclasses, inspect, os, pickle
        from tools.numbers import SEVEN
        @dataclasses.dataclass
        class Model:
            weight: Undefined = SEVEN
        def read(): return open('data/שלום.csv').read()
    """
    session = load(source, modules={"tools.numbers": "SEVEN = 7"}, files={"data/שלום.csv": b"1,2"})
    assert session.failures == {}
    probe = "pickle.loads(pickle.dumps(Model())).weight, read(), os.path.basename(__file__)"
    assert value(session, probe) == [7, "1,2", "work.py"]
    assert value(session, "inspect.getsource(read)").startswith("def read()")


def test_data_files_past_the_limit_are_refused(load):
    with pytest.raises(InputError, match=r"big\.csv.*64 MB"):
        load(files={"big.csv": bytes(limits.FILE_SIZE + 1)})


def test_a_stand_in_may_ask_another_session(load, ask, value):
    reference = load("def double(x, by=2): return by * x")

    def double(args, kwargs):
        if not args:
            raise LookupError
        return value(reference, "double(*args, **kwargs)", args=args, kwargs=kwargs)

    source = """
        import numpy as np
        def double(x): return 0
        early = double(4)
        def double(x): return 1
        def use(x):
            result = double(x, by=3)
            result += 1
            return result
    """
    session = load(source, stand_ins={"double": double})
    assert value(session, "early, use(np.ones(1)).tolist()") == [8, [4.0]]
    assert ask(session, "double()").failure.type == "LookupError"
    assert ask(session, "while True: double(1)", seconds=0.05).failure.kind == "timeout"
    assert value(session, "double(5)") == 10


def test_a_fault_in_a_stand_in_is_the_graders(load, ask, value):
    session = load("def f(): pass", stand_ins={"f": lambda args, kwargs: 1 / 0})
    with pytest.raises(ZeroDivisionError):
        ask(session, "f()")
    assert value(session, "1") == 1


@pytest.mark.parametrize(
    ("bad", "kind"),
    [
        ("for _ in iter(int, 1): pass", "timeout"),
        ("sum(range(10**15))", "timeout"),
        ("os.abort()", "crash"),
        ("bytearray(10**11)", "memory"),
        ("[open(str(n), 'w').close() for n in range(3000)], time.sleep(0.2)", "crash"),
    ],
)
def test_what_goes_wrong_in_one_round_costs_no_other(load, bad, kind):
    good = [Probe("1"), Probe("2")]
    rounds = [(good, 1), ([], 1), ([Probe("3"), Probe(bad)], 0.3), (good, 1), ([Probe(bad)], 0.3), (good, 1)]
    answers = load("import os, time").ask_each(rounds)
    told = [[each.failure.kind if each.failure else each.value for each in outcomes] for outcomes in answers]
    assert told == [[1, 2], [], [3, kind], [1, 2], [kind], [1, 2]]


def test_a_round_that_fills_the_disk_and_ends_is_not_blamed_on_the_next(load):
    filling = Probe("[open(str(n), 'w').close() for n in range(2100)] and 0")
    _, (waited,) = load("import time").ask_each([([filling], 9), ([Probe("time.sleep(0.2) or 1")], 9)])
    assert waited.value == 1


def test_each_round_has_limits_of_its_own(load):
    large = [Probe(f"bytes({limits.REPLY_BYTES * 2 // 5})")]
    assert [each.failure for (each,) in load().ask_each([(large, 9)] * 3)] == [None] * 3
