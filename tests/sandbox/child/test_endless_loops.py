"""A loop that plainly never ends is stopped early. One that is only slow gets all its time."""

import pytest

CLOCK = "import time, numpy as np\nbegan = [0]\ndef start(): began[0] = time.process_time()\n"
ENDLESS = {
    "bare": "while True: pass",
    "counting": "n = 0\n    while True:\n        n += 1",
    "no step": "i, out = 0, []\n    while i < len(x):\n        out[:1] = [x[i]]\n        s += x[i]",
    "never converges": "w = x\n    while True:\n        s += 1\n        w = w * np.nan\n"
    "        if np.abs(w).max() < 1e-9:\n            break",
    "collects": "i, out = 0, []\n    while i < len(x):\n        out.append(np.exp(x[i]))",
    "inside another": "while s < 3:\n        k = 0\n        while k < 2:\n            s += x[k]",
    "swings": "w = 1\n    while abs(w) > 0.1:\n        w = w - slope(w)",
}
SLOW = {
    "by the clock": "end = time.process_time() + x[0]\n    while time.process_time() < end: pass",
    "by a counter in another function": "calls[0] = time.process_time() + x[0]\n    while not done(): pass",
    "by a flag": "global stop\n    stop, calls[0] = False, time.process_time() + x[0]\n"
    "    while not stop:\n        step()",
    "by an error": "end = time.process_time() + x[0]\n    try:\n        while True:\n"
    "            s = 1 / (time.process_time() < end)\n    except ZeroDivisionError: pass",
    "by a count": "end, over = time.process_time() + x[0], False\n    while not over:\n        s += 1\n"
    "        if s % 1000 == 0:\n            over = time.process_time() > end",
}
# For many rounds, the names in each of these loops' tests hold just the same values.
LATE = "s += 1\n        if s == 1_000_000:"
SLOW |= {
    "through another name": f"a = b = [0]\n    while not a[0]:\n        {LATE} b[0] = 1",
    "through a view": f"a = np.zeros(2); b = a[:1]\n    while not a[0]:\n        {LATE} b += 1",
    "by a library": f"a = np.zeros(1)\n    while not a[0]:\n        {LATE} np.exp(a, a)",
    "by growing": f"b = []; a = [b]\n    while not a[0]:\n        {LATE} b.append(1)",
    "by a closure": "a = 0\n    def end():\n        nonlocal a; a = 1\n"
    f"    while not a:\n        {LATE} end()",
    "by a list of its own": "k = 9\n    while True:\n        bad = None\n        for _ in range(99_999): pass\n"
    "        bad = []\n        if k: bad.append(1)\n        k -= 1\n        if not bad: break",
    "in its first round": "while True:\n        for _ in range(3_000_000): pass\n        break",
    "by a comprehension": "left = [0, 0, 300_000]\n    while any([n > 0 for n in left]):\n        left[2] -= 1",
    "by a function's attribute": "slope.n = 0\n    while count() < 500_000: pass",
    "by a new generator": "while np.random.default_rng().random() > 2e-4: pass",
    "by a generator's method": "draw = np.random.default_rng(0).random\n    while draw() > 1e-6: pass",
    "by an error that is suppressed": "import contextlib\n    with contextlib.suppress(ZeroDivisionError):\n"
    "        while True: s += 1; 1 / (s - 1_000_000)",
    "by an error that ends an iterator": "list(Counted())",
}
HELPERS = """
def count():
    slope.n += 1
    return slope.n
class Counted:
    def __iter__(self): return self
    def __next__(self):
        items = iter(range(2_000_000))
        while True: next(items)
calls = [0]
def slope(w): return 2 * w
def done(): return time.process_time() > calls[0]
def step():
    global stop
    stop = done()
"""


@pytest.mark.parametrize("loop", ENDLESS.values(), ids=ENDLESS)
def test_a_hanging_helper_does_not_cost_its_callers_their_limits(load, ask, value, loop):
    session = load(f"{CLOCK}{HELPERS}def helper(x):\n    s = 0\n    {loop}")
    value(session, "start()")
    for n in range(10):
        failure = ask(session, f"helper(np.ones(2) * {n})", seconds=60).failure
        assert (failure.kind, failure.frames[-1].function) == ("timeout", "helper")
    assert value(session, "time.process_time() - began[0]") < 60


@pytest.mark.parametrize("loop", SLOW.values(), ids=SLOW)
def test_a_slow_loop_is_not_cut_short(load, value, loop):
    session = load(f"{CLOCK}{HELPERS}def helper(x):\n    s = 0\n    {loop}\n    return 1")
    assert value(session, "helper([0.25])", seconds=60) == 1


def test_a_loop_at_the_top_level_may_end_by_an_error(load, value):
    session = load("left = list(range(2_000_000))\nwhile True:\n    last = left.pop()", seconds=60)
    assert value(session, "last") == 0
