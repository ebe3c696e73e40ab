"""Compiles a gradient question from its loss."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from msgspec import structs

from grader.compare.cases import Case, parameters_of
from grader.formulas.compare.causes import terms_of
from grader.formulas.compare.causes import without_signs as unsigned
from grader.formulas.declarations import size_names
from grader.formulas.evaluate.sampling import Point, small_sizes
from grader.formulas.tree import Formula, Symbol, names_in
from grader.kinds.building import Builder, Built
from grader.kinds.formula import judge as formula
from grader.kinds.formula.build import build_formula
from grader.kinds.formula.spec import FormulaSpec
from grader.kinds.function.build import build_called, no_leaks
from grader.kinds.function.mistakes import mistaken
from grader.kinds.gradient.key import Key, Slopes
from grader.kinds.gradient.kinks import draw_telling, leeway_at, slope_at
from grader.kinds.gradient.spec import GradientFunctionSpec
from grader.records.values import Value
from grader.reference.workshop import Workshop
from grader.sandbox.protocol import Probe, tool_probe
from grader.spec.draws import Draw
from grader.spec.faults import BuildError
from grader.tracing.stated import OnTerms

_REACH = 3  # of entries whose symbol has no bound


def build_gradient(name: str, spec: GradientFunctionSpec, workshop: Workshop) -> Built:
    gradient, symbols = _stated(name, spec, workshop)
    parameters = parameters_of(spec.function)
    symbols = tuple(symbol for symbol in symbols if symbol.name in {*names_in(gradient), *parameters})
    for symbol in symbols:
        if symbol.name not in (*parameters, *spec.inputs) and not spec.run:
            problem = f"the loss depends on `{symbol.name}`. Make it a parameter, or fix it under `inputs`."
            raise BuildError(problem, "function")
    inputs = _usual_inputs(symbols) | spec.inputs

    def expected_of(case: Case) -> Value:
        slope = slope_at(gradient, _point(case, symbols))
        if np.isnan(slope).any():
            raise BuildError("the loss has no gradient on a case. Narrow its symbols' domains.", "inputs")
        return slope

    def drawer(request: Draw) -> Probe:
        return tool_probe(draw_telling, request, gradient.args[0], list(size_names(symbols)))

    built = build_called(
        name,
        spec,
        workshop,
        spec.function,
        inputs=inputs,
        expected_of=expected_of,
        stated=partial(OnTerms().value, gradient),
        drawer=drawer,
    )
    key = Key(**structs.asdict(built.key), symbols=symbols)
    slopes = [_slopes(gradient, case, _point(case, symbols)) for case in key.cases]
    mistakes = [
        structs.replace(
            mistake,
            answer=[None if at.leeway.size else got for got, at in zip(mistake.answer, slopes, strict=True)],
        )
        for mistake in key.mistakes
    ]
    return structs.replace(built, key=structs.replace(key, slopes=slopes, mistakes=mistakes))


def _stated(name: str, spec: GradientFunctionSpec, workshop: Workshop) -> tuple[Formula, tuple[Symbol, ...]]:
    """Read, derived and confirmed just as for a formula question."""
    as_formula = FormulaSpec.model_construct(gradient=spec.gradient, symbols=spec.symbols)
    key = build_formula(name, as_formula, replace(workshop, public=False)).key
    assert isinstance(key, formula.Key) and key.expected
    return key.expected, key.symbols or tuple(map(Symbol, sorted(names_in(key.expected))))


def _usual_inputs(symbols: Sequence[Symbol]) -> dict[str, Value]:
    """The sizes are unequal at their smallest, and at their largest."""
    ranges = ("3..9", "2..4", *(f"{least}..{least + 2}" for least in range(4, 4 + 2 * len(symbols))))
    sizes = dict(zip(small_sizes(symbols), ranges, strict=False))
    return sizes | {symbol.name: _generator(symbol) for symbol in symbols}


def _generator(symbol: Symbol) -> str:
    shape = "".join(f"{size}, " for size in symbol.shape)
    if symbol.definite:
        return f"spd({symbol.shape[0]})"
    if symbol.one_hot:
        *rows, classes = symbol.shape
        return f"np.identity({classes})[rng.integers(0, {classes}{''.join(f', {size}' for size in rows)})]"
    if symbol.classes:
        return f"rng.integers(1, {symbol.classes} + 1, ({shape}))"
    if symbol.among:
        return f"rng.choice({list(symbol.among)}, ({shape}))" if shape else f"choice(*{list(symbol.among)})"
    low = -_REACH if symbol.low is None else symbol.low
    high = max(low, 0) + _REACH if symbol.high is None else symbol.high
    if symbol.integer:
        return f"rng.integers({low:.0f}, {high:.0f} + 1, ({shape}))" if shape else f"{low:.0f}..{high:.0f}"
    inset = 0 if symbol.low is None else (high - low) / 20  # a logarithm is steep at the end of its domain
    low, high = low + inset, high - inset
    return f"array({shape}low={low}, high={high})" if shape else f"number({low}, {high})"


def _point(case: Case, symbols: Sequence[Symbol]) -> dict[str, Value]:
    sizes: dict[str | int, int] = {}
    for symbol in symbols:
        value = case.inputs[symbol.name]
        shape = np.shape(value) if isinstance(value, np.ndarray | int | float) else None
        fits = shape is not None and len(shape) == len(symbol.shape)
        for size, length in zip(symbol.shape, shape or (), strict=False):
            fits &= sizes.setdefault(size, size if isinstance(size, int) else length) == length
        if not fits:
            declared = f"({', '.join(map(str, symbol.shape))})"
            raise BuildError(
                f"a case's `{symbol.name}` does not have its symbol's shape, {declared}.", "inputs"
            )
    return {symbol.name: case.inputs[symbol.name] for symbol in symbols}


def _slopes(gradient: Formula, case: Case, point: Point) -> Slopes:
    leeway = leeway_at(gradient, point)
    if case.hidden or case.edge or leeway.size:
        return Slopes(leeway)
    terms = [slope_at(term, point) for term in terms_of(gradient)]
    others = [slope_at(unsigned(term), point) for term in terms_of(gradient)]
    return Slopes(
        leeway, terms, [b if np.isfinite(b).all() else a for a, b in zip(terms, others, strict=True)]
    )


BUILDER = Builder(build_gradient, no_leaks, mistaken)
