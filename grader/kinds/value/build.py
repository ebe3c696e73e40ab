"""Compiling a question whose answer is a value."""

import numpy as np
from msgspec import structs

from grader.compare.precision import Precision, read_typed
from grader.compare.values import Misfit
from grader.kinds.building import Builder, Built
from grader.kinds.features import Fit
from grader.kinds.judging import Datasets, Mistake
from grader.kinds.value.audit import faults
from grader.kinds.value.judge import Key, read, solve
from grader.kinds.value.leaks import leaks
from grader.kinds.value.spec import FitSpec, ValueSpec
from grader.records.plan import Question
from grader.records.values import Array, Value
from grader.reference.scripts import mentions
from grader.reference.workshop import Workshop
from grader.sandbox.protocol import Probe
from grader.spec.faults import BuildError, suggest


def build_value(name: str, spec: ValueSpec, workshop: Workshop) -> Built:
    if spec.fits and spec.risk_of:
        raise BuildError("give `fits` or `risk_of`, not both.", "risk_of")
    problem, place = (spec.fits, "fits") if spec.fits else (spec.risk_of, "risk_of")
    fit = _fit(problem, place, workshop) if problem else None
    expected = workshop.expected[name] = _expected(name, spec, fit, workshop)
    if len(spec.recipe) > 1 and len(spec.recipe) != expected.size:
        raise BuildError(f"give one expression, or one for each of the {expected.size} entries.", "from")
    form = Key(
        expected.shape, Precision(spec.decimals, spec.tolerance or 0), fit.zero if fit and spec.fits else ()
    )
    key = structs.replace(
        form,
        expected=expected,
        fit=fit,
        is_risk=bool(spec.risk_of),
        recipe=tuple(spec.recipe),
        each_entry=spec.each_entry,
        mistakes=[
            Mistake(
                title,
                m.hint,
                m.credit,
                _mistaken(title, m.answer or _run(m.code, workshop, "mistakes", title), form),
            )
            for title, m in spec.mistakes.items()
        ],
    )
    needs = (mentions(" ".join(spec.recipe)) | {fit.question if fit else ""}) & workshop.spec.questions.keys()
    is_whole = not (fit or "decimals" in spec.model_fields_set) and np.array_equal(expected, expected.round())
    return Built(
        form if workshop.secret else key,
        f"{name} = None",
        decimals=None if spec.tolerance or is_whole else spec.decimals,
        needs=tuple(sorted(needs - {name})),
    )


def _fit(spec: FitSpec, place: str, workshop: Workshop) -> Fit:
    features, columns = workshop.spec.features[spec.features], workshop.datasets[spec.data].columns
    for column in (*features.of, spec.target):
        if column not in columns:
            raise BuildError(
                f"the data set `{spec.data}` has no column `{column}`. {suggest(column, columns)}", place
            )
    formula = features.parsed()
    if not set(spec.zero) < set(range(1, len(formula.args) + 1)):
        raise BuildError(
            f"count the coefficients from 1 to {len(formula.args)}, and leave one free.", place, "zero"
        )
    asking = (n for n, q in workshop.spec.questions.items() if q.computes(spec.features))
    zero = tuple(sorted({number - 1 for number in spec.zero}))
    fit = Fit(formula, spec.data, tuple(features.of), spec.target, zero, next(asking, ""))
    if not np.isfinite(fit.problem(workshop.datasets)[0]).all():
        raise BuildError("a feature is not finite on this data. Check its domain.", place)
    return fit


def _expected(name: str, spec: ValueSpec, fit: Fit | None, workshop: Workshop) -> Array:
    solved = solve(*fit.problem(workshop.datasets), bool(spec.risk_of)) if fit else None
    is_outdated = workshop.swapped & (mentions(" ".join(spec.recipe)) | {fit.data if fit else ""})
    if spec.expect is not None and not is_outdated:
        if solved is None:
            return np.asarray(spec.expect)
        if solved.size != spec.expect.size:
            raise BuildError(f"the problem has {solved.size} free values, not {spec.expect.size}.", "expect")
        return np.asarray(spec.expect).reshape(solved.shape)
    if solved is not None:
        return solved
    pieces = [_run(source, workshop, "from") for source in spec.recipe or [name]]
    try:
        expected = read_typed(pieces if len(pieces) > 1 else pieces[0])
    except Misfit:
        raise BuildError(
            "the reference gives no numbers for it. Define it there, or state `expect`."
        ) from None
    if not np.isfinite(expected).all():
        raise BuildError("the reference's value is not finite. Mend it, or state `expect`.")
    return expected


def _run(source: str, workshop: Workshop, *place: str) -> Value:
    earlier = {name: workshop.expected[name] for name in mentions(source) & workshop.expected.keys()}
    return workshop.evaluate(source, *place, inputs=earlier)


def _mistaken(title: str, answer: Value, form: Key) -> Array:
    try:
        return read(answer, form)
    except Misfit:
        raise BuildError(
            f"this must be finite numbers of the answer's shape, {form.shape}.", "mistakes", title
        ) from None


def mistaken(question: Question, spec: ValueSpec, key: Key, title: str, _datasets: Datasets) -> Probe:
    computed = next(known.answer for known in key.mistakes if known.name == title)
    return Probe("", {question.id: spec.mistakes[title].answer or computed})


BUILDER = Builder(build_value, leaks, mistaken, faults)
