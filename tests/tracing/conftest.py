import textwrap

import pytest

from grader.tracing.running import trace

PRELUDE = "import math\nimport numpy as np\nfrom numpy import array, zeros\nfrom math import exp\n"


@pytest.fixture(scope="session")
def define():
    """The globals of a submission whose `f` has this body. A last line without `return` gets one."""

    def run(body):
        *lines, last = textwrap.dedent(body).strip().splitlines()
        body = textwrap.indent("\n".join(["r = X @ theta - y", *lines, f"return {last}"]), "    ")
        namespace = {"__name__": "submission"}
        exec(f"{PRELUDE}def f(X, y, theta, lam):\n{body}", namespace)
        return namespace

    return run


@pytest.fixture(scope="session")
def shapes():
    return lambda N=3, d=2: {"X": (N, d), "y": (N,), "theta": (d,), "lam": ()}


@pytest.fixture(scope="session")
def traced(define, shapes):
    return lambda body, *sizes: trace(define(body), "f(X, y, theta, lam)", {}, shapes(*sizes))
