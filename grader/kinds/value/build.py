"""Compiling a question whose answer is a value."""

import re

import numpy as np
from msgspec import structs

from grader.compare.case_set import CaseSet
from grader.compare.cases import Case
from grader.compare.comparers.building import CompareSetup
from grader.compare.comparers.preparing import prepared, read_options
from grader.compare.comparers.registry import comparer_named
from grader.compare.precision import NOISE, Precision, read_typed
from grader.compare.values import Misfit, is_numbers, leaves, settled, unsound
from grader.kinds.building import Builder, Built
from grader.kinds.features import Fit
from grader.kinds.judging import Datasets, Mistake
from grader.kinds.trying_comparers import try_reference
from grader.kinds.value.audit import faults
from grader.kinds.value.judge import read, solve
from grader.kinds.value.key import Key
from grader.kinds.value.leaks import leaks
from grader.kinds.value.spec import FitSpec, ValueSpec
from grader.records.plan import Question
from grader.records.values import Array, LargeInt, Set, Table, Value
from grader.reference.scripts import mentions
from grader.reference.workshop import Workshop
from grader.sandbox.protocol import Probe
from grader.spec.faults import BuildError, suggest


def build_value(name: str, spec: ValueSpec, workshop: Workshop) -> Built:
    if spec.fits and spec.risk_of:
        raise BuildError("give `fits` or `risk_of`, not both.", "risk_of")
    problem, place = (spec.fits, "fits") if spec.fits else (spec.risk_of, "risk_of")
    fit = _fit(problem, place, workshop) if problem else None
    given = _expected(name, spec, fit, workshop)
    needs = (mentions(" ".join(spec.recipe)) | {fit.question if fit else ""}) & workshop.spec.questions.keys()
    expected = _as_numbers(given)
    workshop.expected[name] = given if expected is None else expected
    if expected is None or spec.compare.by != "close":
        return _build_compared(name, spec, given, tuple(sorted(needs - {name})), workshop)
    if not np.isfinite(expected).all():
        raise BuildError("the reference's value is not finite. Fix it, or state `expect`.")
    is_tiny = not (fit or workshop.swapped) and bool(0 < np.abs(expected).max() <= NOISE)
    if is_tiny and spec.expect is None and not isinstance(given, str):
        raise BuildError(
            f"the reference gives {np.abs(expected).max():.3g}, which may be a rounding error. Add `expect: 0` if "
            "it is, and otherwise `expect` with the exact value."
        )
    read_options("close", spec.compare.model_extra or {})
    if len(spec.recipe) > 1 and len(spec.recipe) != expected.size:
        raise BuildError(f"give one expression, or one for each of the {expected.size} entries.", "from")
    form = Key(
        expected.shape, Precision(spec.decimals, spec.tolerance or 0), fit.zero if fit and spec.fits else ()
    )
    key = structs.replace(
        form,
        precision=structs.replace(form.precision, noise=0) if is_tiny else form.precision,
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
        if not (is_numbers(columns[column]) and np.isfinite(columns[column]).all()):
            raise BuildError(
                f"the column `{column}` holds text or missing values, so it cannot be fitted.", place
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


def _expected(name: str, spec: ValueSpec, fit: Fit | None, workshop: Workshop) -> Value:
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
    return pieces if len(pieces) > 1 else pieces[0]


def _as_numbers(value: Value) -> Array | None:
    """None for a value that has labels, members, words or more digits than a float. Text such as "2/57" is a number."""
    parts = [value, *(value if isinstance(value, list) else ())]
    is_word = re.compile(r"[^\W\d]+|.*\d[-/]\d+[-/]\d.*|0\d+").fullmatch  # "e", a date or a code
    if any(map(_is_long_whole, leaves(value))):
        return None
    if any(isinstance(part, Table | Set) or (isinstance(part, str) and is_word(part)) for part in parts):
        return None
    try:
        numbers = read_typed(value)
    except Misfit:
        return None
    return numbers if numbers.size else None


def _is_long_whole(value: Value) -> bool:
    return isinstance(value, LargeInt) or (type(value) is int and abs(value) > 10**15)


def _build_compared(
    name: str, spec: ValueSpec, given: Value, needs: tuple[str, ...], workshop: Workshop
) -> Built:
    if problem := unsound(given):
        raise BuildError(f"the reference gives {problem}, which cannot be compared. Define it there as data.")
    for option in ("fits", "risk_of", "each_entry"):
        if getattr(spec, option):
            raise BuildError(f"`{option}` is for numbers that have no `compare`. Remove it.", option)
    if len(spec.recipe) > 1:
        raise BuildError("give one expression for the whole value.", "from")
    inputs = workshop.draw(spec.inputs, {}, "", workshop.data_seed(name, None), "inputs")
    case = Case(inputs, settled(given), returned=given)
    setup = prepared(
        CompareSetup(spec.compare.by, dict(spec.compare.model_extra or {}), name, [case]), workshop
    )
    precision = Precision(spec.decimals, spec.tolerance or 0)
    arrays = [leaf for leaf in leaves(case.expected) if is_numbers(leaf) and leaf.dtype.kind == "f"]
    # Comparers take a tolerance relative to the largest entry, and it must let the stated decimals pass.
    scale = max((float(np.abs(array).max(initial=0)) for array in arrays), default=0) or 1
    tolerance = max(precision.tolerance, precision.unit(np.array(scale)) / scale)
    rules = CaseSet(name, setup.cases, setup.by, setup.options, tolerance, edge_credit=0)
    try_reference(rules, workshop)
    form = Key((), precision, is_compared=True)
    mistakes = [
        Mistake(title, m.hint, m.credit, _mistaken_value(title, m.answer, m.code, given, workshop))
        for title, m in spec.mistakes.items()
    ]
    key = structs.replace(form, rules=rules, recipe=tuple(spec.recipe), mistakes=mistakes)
    if workshop.secret:
        key = structs.replace(form, rules=_public_rules(rules))
    has_decimals = bool(arrays) or "decimals" in spec.model_fields_set
    asks_decimals = has_decimals and not spec.tolerance and not comparer_named(setup.by).runs_python
    return Built(key, f"{name} = None", decimals=spec.decimals if asks_decimals else None, needs=needs)


def _public_rules(rules: CaseSet) -> CaseSet | None:
    """Conditions that are `public` can be checked from a pack, if they need only the shape of the right value."""
    (case,) = rules.cases
    if rules.comparer != "property" or not rules.options["public"] or not is_numbers(case.expected):
        return None
    if "expected" in mentions(str(rules.options)):
        return None
    return structs.replace(rules, cases=[Case(case.inputs, np.zeros_like(case.expected))], tolerance=0)


def _mistaken_value(title: str, answer: str, code: str, right: Value, workshop: Workshop) -> Value:
    if answer and isinstance(right, str):
        return answer
    return _run(answer or code, workshop, "mistakes", title)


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
    return Probe("", {question.id: computed if key.is_compared else spec.mistakes[title].answer or computed})


BUILDER = Builder(build_value, leaks, mistaken, faults)
