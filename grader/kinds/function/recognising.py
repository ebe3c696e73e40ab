"""Recognising a known mistake, or a slip, in a function's results."""

import numpy as np
from msgspec import structs

from grader.compare.case_set import CaseRun
from grader.compare.comparers.registry import comparer_named
from grader.compare.diagnosis import diagnose
from grader.compare.misfits import Misfit
from grader.compare.values import close, conform, is_finite, leaves, same
from grader.formulas.compare.scaling import Pair
from grader.kinds.function.key import Key
from grader.kinds.judging import Attempt, Mistake, Verdict
from grader.records.notes import Note
from grader.records.values import Value


def known_mistakes(key: Key) -> list[Mistake]:
    return [*key.mistakes, *key.shared_mistakes]


def is_made(mistake: Mistake, runs: list[CaseRun], key: Key, attempt: Attempt) -> bool:
    """The student's results are the mistake's on every case, and that is why some case fails."""
    pairs = [(run, result) for run, result in zip(runs, mistake.answer, strict=True) if result is not None]
    return any(run.fault for run, _ in pairs) and all(
        _is_like(run, result, key, attempt) for run, result in pairs
    )


def _is_like(run: CaseRun, result: Value, key: Key, attempt: Attempt) -> bool:
    got = run.outcome.value
    if run.outcome.failure or not is_finite(result):
        return not run.outcome.failure and not is_finite(got)
    if same(got, result, key.tolerance):
        return True
    is_relative = comparer_named(key.comparer).is_relative
    return is_relative and not key.first_fault(
        [got], [structs.replace(run.case, expected=result)], attempt.referee
    )


def likely_mistake(key: Key, attempt: Attempt, runs: list[CaseRun], verdict: Verdict) -> list[Note]:
    """One that another question lists, or one that stands beside a second mistake. Neither changes the mark."""
    for mistake in key.shared_mistakes:
        if is_made(mistake, runs, key, attempt):
            return [mistake.note, Note("shared_mistake", {"name": mistake.question})]
    usual = [n for n, run in enumerate(runs) if not (run.case.hidden or run.case.edge)]
    # A slip that was named explains the results by itself.
    if (
        verdict.carries
        or any(runs[n].outcome.failure or runs[n].is_unusable for n in usual)
        or len(usual) < 2
    ):
        return []
    for mistake in known_mistakes(key):
        if all(mistake.answer[n] is not None for n in usual):
            mistaken = [
                runs[n]._replace(case=structs.replace(runs[n].case, expected=mistake.answer[n]))
                for n in usual
            ]
            if _shares_a_wrong_part([runs[n] for n in usual], mistaken, key) or common_slip(mistaken, key):
                return [mistake.note, Note("second_mistake")]
    return []


def _is_telling(part: Value) -> bool:
    """Different mistakes easily give the same labels or indices."""
    return all(isinstance(leaf, np.ndarray) and leaf.dtype.kind == "f" for leaf in leaves(part))


def _shares_a_wrong_part(runs: list[CaseRun], mistaken: list[CaseRun], key: Key) -> bool:
    rows = [
        (run.outcome.value, run.case.expected, other.case.expected)
        for run, other in zip(runs, mistaken, strict=True)
    ]
    if (
        not all(isinstance(value, list) for row in rows for value in row)
        or len({len(v) for row in rows for v in row}) > 1
    ):
        return False
    return any(
        all(_is_telling(wrong[n]) and same(got[n], wrong[n], key.tolerance) for got, _, wrong in rows)
        and sum(not same(got[n], right[n], key.tolerance) for got, right, _ in rows) > 1
        for n in range(len(rows[0][0]))
    )


def common_slip(runs: list[CaseRun], key: Key) -> Note | None:
    """The one slip that explains every case; in a result with parts, that of the first wrong part."""
    try:
        results = [list(leaves(conform(run.outcome.value, run.case.expected))) for run in runs]
    except Misfit:
        return None
    rights = [list(leaves(run.case.expected)) for run in runs]
    if len({len(parts) for parts in rights}) != 1 or not is_finite([results, rights]):
        return None
    for part in range(len(rights[0])):
        trials = [
            Pair(g[part], e[part], run.case.sizes) for g, e, run in zip(results, rights, runs, strict=True)
        ]
        if not all(close(trial.got, trial.expected, key.tolerance) for trial in trials):
            is_numeric = all(isinstance(trial.expected, np.ndarray) for trial in trials)
            return diagnose(trials, key.tolerance) if is_numeric else None
    return None
