"""Why a function's results are not the gradient: the causes that formulas get, found from numbers alone."""

from collections.abc import Sequence

import numpy as np
from msgspec import structs

from grader.compare.case_set import CaseRun
from grader.compare.diagnosis import Trial, pretty, ratio
from grader.compare.values import Misfit, agreeing, close, conform, is_finite
from grader.formulas.compare.causes import Samples, causes
from grader.formulas.tree import Formula, apply, call, name, number
from grader.kinds.function.judge import OwnCauses
from grader.kinds.gradient.key import Key, Slopes
from grader.records.notes import Note
from grader.records.values import Array

_Measure = tuple[CaseRun, Slopes, Array]
_WORDING = {
    "negated.formula_whole": "gradient",
    "lost_sign.formula": "gradient",
    "scaled.formula_whole": "formula_gradient",
}


class _Measured(Samples):
    """The public cases. At each, the student's result and the loss's slopes stand under names of their own."""

    def __init__(self, key: Key, measures: Sequence[_Measure], part: slice) -> None:
        self.symbols, self.points, self.answer_is_undefined = key.symbols, [], False
        for run, slopes, got in measures:
            arrays = {"#result": got}
            for place, (term, unsigned) in enumerate(zip(slopes.terms, slopes.unsigned, strict=True)):
                arrays |= {f"#mean{place}": (term + unsigned) / 2, f"#gap{place}": (term - unsigned) / 2}
            inputs = {symbol.name: run.case.inputs[symbol.name] for symbol in key.symbols}
            self.points.append(inputs | {label: np.ravel(array)[part] for label, array in arrays.items()})

    def ignored(self, formula: Formula, other: Formula) -> None:
        """Results that were measured cannot be tried at other inputs."""


def _stand_in(terms: int) -> Formula:
    """Each term is mean + |−1|·gap, which is its slope, and without the bars its unsigned slope."""
    bars = call("abs", number(-1))
    parts = (apply("add", name(f"#mean{n}"), apply("mul", bars, name(f"#gap{n}"))) for n in range(terms))
    return apply("add", *parts)


def _named(key: Key, measures: Sequence[_Measure], part: slice) -> list[Note]:
    found = causes(name("#result"), _stand_in(len(measures[0][1].terms)), _Measured(key, measures, part))
    run, _, got = measures[-1]
    right = np.ravel(run.case.expected)[part]
    with np.errstate(all="ignore"):
        factor = ratio(Trial(np.ravel(got)[part], right))
    # Unlike a formula's, a function's factor may be told: its right results are shown anyway.
    if len(found) == 1 and close(np.ravel(got)[part], factor * right, key.tolerance):
        if found[0].key == "scaled.formula_whole":
            return [Note("scaled", {"factor": pretty(factor)}, "gradient")]
        size = str(found[0].params.get("name"))
        if found[0].key == "scaled.formula_times_size_and_factor" and len(got.ravel()[part]) > 1:
            return [
                Note(
                    "scaled", {"factor": pretty(factor / run.case.sizes[size]), "name": size}, "gradient_sum"
                )
            ]
    return [
        structs.replace(note, variant=_WORDING.get(note.key, note.variant))
        for note in found
        if note.code != "component"
    ]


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
