"""A loop that hangs costs its whole limit once. Each test counts how far a later call got."""

import pytest

LIMIT = 0.4
CLOCK = "import time, numpy as np\nbegan = [0]\ndef start(): began[0] = time.process_time()\n"
ENDLESS = {
    "bare": "while True: pass",
    "counting": "n = 0\n    while True:\n        n += 1",
    "no step": "i, out = 0, []\n    while i < len(x):\n        out[:1] = [x[i]]\n        s += x[i]",
    "never converges": "w = x\n    while True:\n        s += 1\n        w = w * np.nan\n"
    "        if np.abs(w).max() < 1e-9:\n            break",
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
HELPERS = """
calls = [0]
def slope(w): return 2 * w
def done(): return time.process_time() > calls[0]
def step():
    global stop
    stop = done()
"""


@pytest.mark.parametrize("loop", ENDLESS.values(), ids=ENDLESS)
def test_a_hanging_helper_does_not_cost_each_caller_a_limit(load, ask, value, loop):
    session = load(f"{CLOCK}{HELPERS}def helper(x):\n    s = 0\n    {loop}")
    value(session, "start()")
    for n in range(10):
        failure = ask(session, f"helper(np.ones(2) * {n})", seconds=LIMIT).failure
        assert (failure.kind, failure.frames[-1].function) == ("timeout", "helper")
    assert value(session, "time.process_time() - began[0]") < 4 * LIMIT


@pytest.mark.parametrize("loop", SLOW.values(), ids=SLOW)
def test_a_slow_call_is_not_cut_short_after_one_that_hung(load, ask, value, loop):
    session = load(f"{CLOCK}{HELPERS}def helper(x):\n    s = 0\n    {loop}\n    return 1")
    assert ask(session, "helper([99])", seconds=0.05).failure.kind == "timeout"
    assert value(session, "helper([0.25])", seconds=LIMIT) == 1
