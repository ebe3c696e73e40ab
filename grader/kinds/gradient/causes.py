"""Why a function's results are not the gradient: the causes that formulas get, found from numbers alone."""

from collections.abc import Iterator, Sequence

import numpy as np

from grader.compare.case_set import CaseRun
from grader.compare.diagnosis import pretty
from grader.compare.misfits import Misfit
from grader.compare.values import agreeing, conform, is_finite
from grader.formulas.compare.causes import Part, first_cause, scalars_at
from grader.formulas.compare.scaling import Pair
from grader.formulas.declarations import size_names
from grader.kinds.function.judge import OwnCauses
from grader.kinds.gradient.key import Key, Slopes
from grader.records.notes import Note
from grader.records.values import Array

_Measure = tuple[CaseRun, Slopes, Array]


def _parts(key: Key, measures: Sequence[_Measure], entries: slice) -> Iterator[Part]:
    def pairs(kept: slice, unsigned: bool = False, dropped: bool = False) -> Iterator[Pair]:
        for run, slopes, result in measures:
            got = np.ravel(result)[entries]
            terms = np.array([np.ravel(term)[entries] for term in slopes.terms])
            right = np.ravel(np.sum((slopes.unsigned if unsigned else slopes.terms)[kept], 0))[entries]
            others, scalars = np.delete(terms, kept, 0).sum(0), scalars_at(run.case.inputs, key.symbols)
            yield Pair(got, others, scalars) if dropped else Pair(got - others, right, scalars)

    yield Part("whole", [*pairs(slice(None))], [*pairs(slice(None), unsigned=True)])
    count = len(measures[0][1].terms)
    for term in (slice(n, n + 1) for n in range(count) if count > 1):
        yield Part("term", [*pairs(term)], [*pairs(term, unsigned=True)], [*pairs(term, dropped=True)])


def _named(key: Key, measures: Sequence[_Measure], entries: slice) -> list[Note]:
    if not (cause := first_cause(_parts(key, measures, entries))):
        return []
    if cause.part != "whole":
        return cause.notes(key.symbols, unsigned="gradient")
    scaling, got = cause.scaling, measures[-1][2]
    # Unlike a formula's, a function's factor may be told: its right results are shown anyway.
    if cause.has_factor and scaling.factor > 0 and not cause.lost_sign and not scaling.divides:
        if not scaling.name:
            return [Note("scaled", {"factor": pretty(scaling.factor)}, "gradient")]
        if scaling.name in size_names(key.symbols) and got.ravel()[entries].size > 1:
            return [Note("scaled", {"factor": pretty(scaling.factor), "name": scaling.name}, "gradient_sum")]
    return cause._replace(part="gradient").notes(key.symbols, unsigned="gradient", negated="gradient")


def _wrong_places(run: CaseRun, got: Array, tolerance: float) -> list[int]:
    return [int(place) for place in np.flatnonzero(~agreeing(got, run.case.expected, tolerance))]


def gradient_causes(key: Key, usual: Sequence[CaseRun], shown: CaseRun) -> OwnCauses:
    """The cause, where one explains every public case, and the component that is wrong in the case shown."""
    slopes = {id(case): known for case, known in zip(key.cases, key.slopes, strict=True)}
    try:
        results = [conform(run.outcome.value, run.case.expected) for run in (*usual, shown)]
    except Misfit:
        return OwnCauses()
    if not is_finite(results):
        return OwnCauses()
    if slopes[id(shown.case)].leeway.size:
        notes = [Note("wrong", variant="subgradient")]
        return OwnCauses(notes, notes)
    measures = [
        (run, known, got)
        for run, got in zip(usual, results, strict=False)
        if (known := slopes[id(run.case)]).terms
    ]
    wrong = _wrong_places(shown, results[-1], key.tolerance)
    notes = _named(key, measures, slice(None)) if len(measures) > 1 else []
    if results[-1].ndim == 0 or not wrong:
        return OwnCauses(notes, notes)
    place = ", ".join(str(n + 1) for n in np.unravel_index(wrong[0], results[-1].shape))
    is_alone = results[-1].ndim == 1 and {
        wrong_place for run, _, got in measures for wrong_place in _wrong_places(run, got, key.tolerance)
    } == {wrong[0]}
    if is_alone and any(got.size > 1 for _, _, got in measures):
        within = [measure for measure in measures if measure[2].size > wrong[0]]
        notes = notes or _named(key, within, slice(wrong[0], wrong[0] + 1))
        return OwnCauses(notes, [Note("component", {"component": place}, "alone"), *notes])
    got, slope = (f"{np.ravel(array)[wrong[0]]:.6g}" for array in (results[-1], shown.case.expected))
    return OwnCauses(
        notes, [*notes, Note("component", {"component": place, "got": got, "slope": slope}, "slope")]
    )
