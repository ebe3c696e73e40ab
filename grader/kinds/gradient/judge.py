"""Judges a gradient as a function, but that at a kink any subgradient is right."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from msgspec import structs

from grader.compare.case_set import CaseRun
from grader.compare.cases import Case
from grader.compare.misfits import Misfit
from grader.compare.values import allowance, conform
from grader.kinds.function import judge as function
from grader.kinds.gradient.key import Key
from grader.kinds.judging import Attempt, Judge, Verdict
from grader.records.values import Array, Value

_SWEEPS = 100


def judge(key: Key, attempt: Attempt) -> Verdict:
    results = (outcome.value for outcome in attempt.public + attempt.hidden)
    cases = [
        _allowing(got, case, slopes.leeway, key.tolerance) if slopes.leeway.size else case
        for got, case, slopes in zip(results, key.cases, key.slopes, strict=True)
    ]
    key = structs.replace(key, cases=cases)
    return function.judge(key, attempt, partial(_causes, key), prove=True)


def _allowing(got: Value, case: Case, leeway: Array, tolerance: float) -> Case:
    """At a kink, the student's result is the expected one if it is a subgradient."""
    try:
        result = conform(got, case.expected)
    except Misfit:
        return case
    slack = max(allowance(case.expected, tolerance), allowance(leeway, tolerance))
    with np.errstate(all="ignore"):
        is_fair = np.isfinite(result).all() and is_within(np.ravel(result - case.expected), leeway, slack)
    return structs.replace(case, expected=result) if is_fair else case


def is_within(offset: Array, leeway: Array, slack: float) -> bool:
    """False only with proof: a direction in which `offset` reaches further than all the rows together."""
    shares, rest = np.zeros(len(leeway)), offset
    for _ in range(_SWEEPS):
        for place, row in enumerate(leeway):
            share = np.clip(shares[place] + rest @ row / (row @ row), -1, 1)
            rest, shares[place] = rest - (share - shares[place]) * row, share
        direction = rest / (np.abs(rest).sum() or 1)
        if not direction @ offset <= np.abs(leeway @ direction).sum() + slack:
            return False
        if np.abs(rest).max() <= slack:
            break
    return True


def _causes(key: Key, usual: Sequence[CaseRun], shown: CaseRun) -> function.OwnCauses:
    from grader.kinds.gradient.causes import gradient_causes

    return gradient_causes(key, usual, shown)


JUDGE = Judge(Key, judge, function.probes, judges_failures=True, known_mistakes=function.known_mistakes)
