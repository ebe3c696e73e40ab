"""A number, a vector or a matrix. Feedback names the slip, never the right value."""

from collections.abc import Callable
from functools import partial

import numpy as np
from msgspec import structs

from grader.compare.diagnosis import diagnose_value
from grader.compare.literals import literal
from grader.compare.misfits import Misfit, Unusable
from grader.compare.precision import Precision, read_typed
from grader.compare.values import as_array, close, conform
from grader.kinds.features import Fit, least_squares
from grader.kinds.judging import (
    Attempt,
    Datasets,
    Judge,
    Verdict,
    Verdicts,
    blamed,
    fingerprint,
    marked,
)
from grader.kinds.value.compared import differs, judge_compared
from grader.kinds.value.fit_figure import fit_figure
from grader.kinds.value.key import Key
from grader.records.notes import Block, Note
from grader.records.values import Array, Value
from grader.reference.scripts import mentions, outermost_call, script
from grader.sandbox.protocol import Probe
from grader.support.errors import InputError

_MAX_CONDITION = 1e4


def solve(matrix: Array, target: Array, is_risk: bool) -> Array:
    theta = least_squares(matrix, target)
    return np.asarray(np.mean((matrix @ theta - target) ** 2)) if is_risk else theta


def read(given: Value, key: Key) -> Array:
    got = read_typed(given)
    if key.zero and got.size == key.shape[0] + len(key.zero) == max(got.shape, default=1):
        if np.any(np.abs(got.ravel()[list(key.zero)]) > 10.0**-key.precision.decimals / 2):
            raise Misfit(Note("not_zero", {"entries": ", ".join(str(place + 1) for place in key.zero)}))
        got = np.delete(got, list(key.zero))
    shaped: Array = conform(got, np.zeros(key.shape))
    if not np.isfinite(shaped).all():
        raise Unusable(Note("not_finite"))
    return shaped


def judge(key: Key, attempt: Attempt) -> Verdict:
    if key.is_compared:
        return judge_compared(key, attempt)
    given, datasets = attempt.public[0].value, attempt.plan.datasets
    answer = given[:500] if isinstance(given, str) else literal(given, digits=6)
    shown = (Block("code", answer, "block.answer"),)
    try:
        got = read(given, key)
    except Misfit as misfit:
        return marked(0, structs.replace(misfit.note, blocks=misfit.note.blocks or shown), answer=answer)
    if key.expected is None:
        return Verdict("unchecked", notes=(Note("unchecked"),), answer=answer)
    figure = fit_figure(attempt.question.id, key.fit, datasets, got) if key.fit and not key.is_risk else None
    if is_right(got, key, datasets):
        # What is computed from a rounded answer may be further off than the rounding itself.
        is_rounded = key.precision.agrees(got, key.expected) and not close(got, key.expected, 1e-9)
        return marked(1, answer=answer, behaviour="right", figure=figure, value=got, carries=is_rounded)
    mistake = next((m for m in key.mistakes if key.precision.agrees(got, m.answer)), None)
    credit = float(key.precision.agreeing(got, key.expected).mean()) if key.each_entry else 0
    cause = _cause(got, key, datasets)
    return marked(
        max(credit, mistake.credit if mistake else 0),
        structs.replace(cause, blocks=shown),
        *([mistake.note] if mistake else []),
        answer=answer,
        behaviour=fingerprint(literal(got.round(key.precision.decimals) + 0.0)),
        figure=figure,
        value=got,
        carries=bool(mistake) or (bool(got.any()) and cause.code != "wrong") or _is_partly_right(got, key),
    )


def _is_partly_right(got: Array, key: Key) -> bool:
    """In half of its entries. Zeros, and one number repeated, are right too often by chance."""
    agreeing = key.precision.agreeing(got, key.expected)[key.expected != 0]
    return bool(agreeing.any() and agreeing.mean() >= 0.5 and np.ptp(got))


def is_right(got: Array, key: Key, datasets: Datasets) -> bool:
    if key.precision.agrees(got, key.expected):
        return True
    return bool(
        key.fit
        and not key.is_risk
        and key.precision.minimises(got, key.expected, key.fit.problem(datasets)[0])
    )


def _cause(got: Array, key: Key, datasets: Datasets) -> Note:
    expected, precision = key.expected, key.precision
    scale = float(np.abs(expected).max(initial=0))
    for decimals in range(precision.decimals - 1, 0, -1):
        if (
            got.round(decimals).any()
            and np.allclose(got, got.round(decimals))
            and Precision(decimals).agrees(got, expected)
        ):
            return Note("imprecise", {"count": precision.decimals})
    lengths = {len(column) for dataset in datasets.values() for column in dataset.columns.values()}
    sizes = {"N": lengths.pop()} if len(lengths) == 1 else {}
    tolerance = min(0.02, max(precision.unit(expected) / scale, precision.tolerance)) if scale else 0
    if slip := diagnose_value(got, expected, sizes, tolerance):
        return slip
    if key.fit and not key.is_risk:
        return Note("wrong", variant="fit")
    places = np.flatnonzero(~precision.agreeing(got, expected)) + 1
    if got.ndim == 1 and len(places) < min(got.size, 6):
        return Note("wrong", {"count": len(places), "entries": ", ".join(map(str, places))}, "entries")
    return Note("wrong", variant="value")


def follow_through(key: Key, attempt: Attempt, verdicts: Verdicts) -> Verdict | None:
    """Right for the student's own wrong features, or for their own wrong earlier answers."""
    deviating = [name for name in attempt.question.needs if name in verdicts and verdicts[name].deviates]
    if not deviating or (key.expected is None and key.rules is None):
        return None
    if key.fit and key.fit.question in deviating and _fits_own_features(key, key.fit, attempt):
        causes = [key.fit.question]
    elif not (key.recipe and (causes := _causes_in_recipe(key, attempt, verdicts))):
        return None
    named = blamed(causes, verdicts)
    variant = "rounded" if all(verdicts[name].behaviour == "right" for name in named) else ""
    return marked(1, Note("follow_through", {"names": ", ".join(named)}, variant), follows_from=tuple(causes))


def _fits_own_features(key: Key, fit: Fit, attempt: Attempt) -> bool:
    samples, target = fit.sample(attempt.plan.datasets)
    (outcome,) = attempt.ask_fresh_child([Probe(f"{fit.question}(samples)", {"samples": samples})])
    try:
        own = as_array(outcome.value)
        if own.ndim not in (1, 2) or len(own) != len(target) or not np.isfinite(own).all():
            return False
        own = own.reshape(len(target), -1)
        if not max(fit.zero, default=-1) < own.shape[1] <= 4 * len(fit.formula.args):
            return False
        own = fit.kept(own)
        # Features that repeat each other would let almost anything be a minimiser.
        if own.size == 0 or np.linalg.matrix_rank(own / np.maximum(np.abs(own).max(axis=0), 1e-300)) < min(
            own.shape
        ):
            return False
        expected = solve(own, target, key.is_risk)
        got = read(attempt.public[0].value, structs.replace(key, shape=expected.shape))
    except Misfit:
        return False
    follows = key.precision.agrees(got, expected) or (
        not key.is_risk and key.precision.minimises(got, expected, own)
    )
    return follows and bool(got.any())


def _causes_in_recipe(key: Key, attempt: Attempt, verdicts: Verdicts) -> list[str]:
    """The wrong earlier answers from which each wrong entry follows; none unless they all do."""
    given = attempt.public[0].value
    if key.is_compared:
        return _causes_of(
            key.recipe[0], lambda computed: not differs(given, computed, key), attempt, verdicts
        )
    try:
        got = read(given, key)
    except Misfit:
        return []
    pieces = got.ravel() if key.recipe[1:] else [got]
    agreeing = key.precision.agreeing(got, key.expected).reshape(len(pieces), -1)
    causes: dict[str, None] = {}
    for source, piece, agrees in zip(key.recipe, pieces, agreeing, strict=True):
        if not agrees.all():
            if not (found := _causes_of(source, partial(_is_computed, piece, key), attempt, verdicts)):
                return []
            causes |= dict.fromkeys(found)
    return list(causes) if got.any() else []


def _causes_of(
    source: str, is_given: Callable[[Value], bool], attempt: Attempt, verdicts: Verdicts
) -> list[str]:
    """The wrong earlier answers in `source`, if with them it computes what the student gave."""
    earlier = {
        name: verdicts[name] for name in attempt.question.needs if name in mentions(source) & verdicts.keys()
    }
    causes = [name for name, verdict in earlier.items() if verdict.deviates]
    if not causes or any(verdict.status == "missing" for verdict in earlier.values()):
        return []
    inputs = {name: verdict.value for name, verdict in earlier.items() if verdict.value is not None}
    # What the student's own function returns is theirs to say in either child, and this one is open.
    ask = attempt.ask_fresh_child if outermost_call(source) in earlier else attempt.ask_trusted_child
    (outcome,) = ask([script(source, attempt.plan.datasets, inputs)])
    return causes if outcome.value is not None and is_given(outcome.value) else []


def _is_computed(piece: Array, key: Key, computed: Value) -> bool:
    try:
        return key.precision.agrees(np.asarray(piece), conform(computed, np.asarray(piece)))
    except Misfit:
        return False


def right_value(key: Key) -> Value:
    """Whole numbers are given as integers, so that they can index."""
    if key.rules:
        return key.rules.cases[0].returned
    if key.expected is None:
        return None
    is_whole = (
        np.array_equal(key.expected, key.expected.round()) and np.abs(key.expected).max(initial=0) < 2**31
    )
    return (key.expected.astype(int) if is_whole else key.expected)[()]


def with_data(name: str, key: Key, datasets: Datasets) -> Key:
    if key.expected is None and key.rules is None:
        return key
    if key.fit is None:
        raise InputError(f"only the course folder can compute `{name}` for other data. Use --course.")
    return structs.replace(key, expected=solve(*key.fit.problem(datasets), key.is_risk), mistakes=[])


def data_fault(key: Key, datasets: Datasets) -> str:
    is_fair = not key.fit or np.linalg.cond(key.fit.problem(datasets)[0]) <= _MAX_CONDITION
    return "" if is_fair else "is badly conditioned. Rule such data out with `where`."


JUDGE = Judge(
    Key,
    judge,
    follow_through=follow_through,
    right_value=right_value,
    with_data=with_data,
    data_fault=data_fault,
    accepts=lambda key, numbers, datasets: (
        not key.is_compared and is_right(np.reshape(numbers, key.shape), key, datasets)
    ),
)
