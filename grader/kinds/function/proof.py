"""What a function's trace adds to its feedback: a proof that it is right, or the formula that it computes.

It adds notes only. The marks come from the cases, whatever a trace does or says.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain, repeat
from math import prod
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from grader.compare.case_set import CaseRun, CaseSet
from grader.compare.cases import Case
from grader.compare.literals import literal
from grader.compare.values import agreeing, as_array
from grader.formulas.evaluate.numeric import UNDEFINED, evaluate
from grader.formulas.functions import SWITCHES
from grader.formulas.printing import to_block
from grader.formulas.tree import Formula, FormulaError, Size, apply, name, number
from grader.kinds.judging import Attempt
from grader.records.notes import Block, Note, Param
from grader.records.values import Value
from grader.sandbox.protocol import Probe, tool_probe
from grader.tracing.reading import GivenUp, Shape, read_trace
from grader.tracing.running import trace

if TYPE_CHECKING:
    from grader.reference.workshop import Workshop

# The right result, computed from symbolic inputs.
Stated = Callable[[Mapping[str, Any]], Any]

_PROVED_IN = (3, 2)
# No usual constant is a multiple of these, so a 7 in a trace is a size.
_SHOWN_IN = (7, 5, 4, 3)
_MOST_ENTRIES, _LONGEST_SHOWN, _REFERENCE_SECONDS = 200, 150, 5.0
_GIVING_UP = (GivenUp, FormulaError, RecursionError, *UNDEFINED)


class _Layout(NamedTuple):
    """The inputs of one symbolic call."""

    shapes: tuple[tuple[str, Shape], ...]
    sizes: tuple[tuple[str, int], ...]
    fixed: dict[str, Value]  # what stays as it is, such as a number of steps

    def probe(self, call: str) -> Probe:
        return tool_probe(trace, call, self.fixed, dict(self.shapes))


def _layout(call: str, cases: Sequence[Case], model: Case, lengths: Sequence[int]) -> _Layout:
    """An axis belongs to a size if the two are equal in every usual public case."""
    sent = model.sent(call)
    usual = [case for case in cases if not (case.hidden or case.edge)]
    free = [size for size in model.sizes if size not in sent]

    def axis(array: str, place: int) -> Size:
        found = [np.shape(case.inputs.get(array, 0))[place : place + 1] for case in usual]
        fits = (size for size in free if found == [(case.sizes.get(size),) for case in usual])
        return next(fits, None) or (found[0][0] if len(set(found)) == 1 else "")

    axes = {
        array: [axis(array, place) for place in range(np.ndim(value))]
        for array, value in sent.items()
        if isinstance(value, np.ndarray | float)
    }
    used = {size for shape in axes.values() for size in shape}
    named = sorted(
        (size for size in free if size in used), key=lambda size: -max(c.sizes[size] for c in usual)
    )
    sizes = dict(zip(named, chain(lengths, repeat(2)), strict=False))
    shapes = {array: tuple(sizes.get(str(size), size) for size in shape) for array, shape in axes.items()}
    if "" in used:  # an axis such as d + 1: only the case's own sizes are known to fit together
        sizes, shapes = {size: model.sizes[size] for size in named}, {a: np.shape(sent[a]) for a in axes}
    settled = tuple((array, tuple(map(int, shape))) for array, shape in shapes.items())
    if not 0 < sum(prod(shape) for _, shape in settled) <= _MOST_ENTRIES:
        raise GivenUp
    return _Layout(settled, tuple(sizes.items()), {k: v for k, v in sent.items() if k not in axes})


def _proof_layout(key: CaseSet) -> _Layout:
    return _layout(key.call, key.cases, key.cases[0], _PROVED_IN)


def _listed(values: Mapping[str, Value]) -> str:
    return ", ".join(f"{label}={literal(value)}" for label, value in values.items())


def right_trace(key: CaseSet, workshop: "Workshop", stated: Stated | None) -> str:
    """Of the spec's formula, or else of the reference. Empty where there is none."""
    from grader.tracing.arrays import unknowns, written
    from grader.tracing.stated import NO_TRACE

    try:
        layout = _proof_layout(key)
        if stated:
            text = written(stated(layout.fixed | unknowns(dict(layout.shapes))))
        else:
            text = workshop.reference().ask([layout.probe(key.call)], _REFERENCE_SECONDS)[0].value
        read_trace(text, dict(layout.shapes))
    except NO_TRACE:
        return ""
    return text


def _traced(layout: _Layout, key: CaseSet, attempt: Attempt) -> str:
    (outcome,) = attempt.ask_unmarked_child([layout.probe(key.call)])
    if outcome.failure or not isinstance(outcome.value, str):
        raise GivenUp
    return outcome.value


def proof(key: CaseSet, right: str, attempt: Attempt) -> list[Note]:
    """For a function that is right on every case."""
    from grader.tracing.algebra import traces_agree

    try:
        layout = _proof_layout(key)
        text = _traced(layout, key, attempt)
        read_trace(text, dict(layout.shapes))  # only what is of a bounded size may stay in the cache
        if not traces_agree(text, right, layout.shapes):
            return []
    except Exception:  # whatever a trace brings about, the verdict stands
        return []
    if not (sizes := _listed(dict(layout.sizes) | layout.fixed)):
        return [Note("proved", variant="function_anywhere")]
    has_kinks = any(f'"{switch}"' in each for switch in SWITCHES for each in (text, right))
    return [Note("proved", {"sizes": sizes}, "function_off_kinks" if has_kinks else "function")]


def what_it_computes(key: CaseSet, attempt: Attempt, usual: Sequence[CaseRun]) -> list[Note]:
    """For a function that is wrong on a usual public case. Shown only if it gives the function's own results."""
    try:
        wrong = min((run for run in usual if run.fault), key=lambda run: run.case.weight)
        layout = _layout(key.call, key.cases, wrong.case, _SHOWN_IN)
        alike = [run for run in usual if all(run.case.inputs[k] == v for k, v in layout.fixed.items())]
        results = [np.squeeze(as_array(run.outcome.value)) for run in alike]
        text = _traced(layout, key, attempt)
        read_trace(text, dict(layout.shapes))
        for formula, block, component in _forms(text, layout.shapes, layout.sizes, _first_wrong(wrong, key)):
            if all(_gives(formula, run, got, component) for run, got in zip(alike, results, strict=True)):
                return [_note(formula, block, component, layout)]
    except Exception:  # whatever a trace brings about, the verdict stands
        pass
    return []


def _first_wrong(run: CaseRun, key: CaseSet) -> int:
    got, expected = np.ravel(as_array(run.outcome.value)), np.ravel(run.case.expected)
    return int(np.argmin(agreeing(got, expected, key.tolerance))) if got.shape == expected.shape else 0


def _gives(formula: Formula, run: CaseRun, got: Any, component: int | None) -> bool:
    if component is not None:
        if component >= got.size:
            return True
        got = np.ravel(got)[component]
    inputs = {label: x for label, x in run.case.inputs.items() if isinstance(x, np.ndarray | float | int)}
    value = np.squeeze(evaluate(formula, inputs))
    return value.shape == got.shape and bool(agreeing(value, np.asarray(got), 1e-4).all())


def _note(formula: Formula, block: Block, component: int | None, layout: _Layout) -> Note:
    params: dict[str, Param] = {"sizes": _listed(layout.fixed)} if layout.fixed else {}
    part = ""
    if component is not None:
        part, params["component"] = "component", component + 1
    elif formula.op == "each":
        body = formula.args[0]
        part = "row" if body.op == "list" else "component"
        params["component"] = f"{formula.text}, {body.text}" if body.op == "each" else formula.text
    return Note("computes", params, "_".join(filter(None, [part, "sizes" * bool(layout.fixed)])), (block,))


@lru_cache(256)
def _forms(
    text: str, shapes: tuple[tuple[str, Shape], ...], sizes: tuple[tuple[str, int], ...], component: int
) -> list[tuple[Formula, Block, int | None]]:
    """Short ways to write a trace for any size, the likeliest first. The cases tell which one is true."""
    from grader.tracing.matrices import with_arrays
    from grader.tracing.products import tidied
    from grader.tracing.rolling import rolled

    forms = {}
    try:
        whole = rolled(read_trace(text, dict(shapes)), dict(shapes), dict(sizes))
        is_vector = whole.op == "list" and whole.args[0].op not in ("list", "each")
        parts = {None: whole} | (
            {component: whole.args[component]} if is_vector and whole.args[component:] else {}
        )
        for place, part in parts.items():
            for reading in _readings(sizes):
                formula = with_arrays(tidied(part, reading), {*dict(shapes), *dict(sizes)})
                if len((block := to_block(formula)).text) > _LONGEST_SHOWN:
                    break
                forms[formula] = (formula, block, place)
    except _GIVING_UP:
        pass
    return list(forms.values())


def _readings(sizes: Sequence[tuple[str, int]]) -> Iterator[list[tuple[int, Formula]]]:
    named = [(length, name(size)) for size, length in sizes[:2] if length > 2]
    yield from (named[:1], [], named, named[1:])
    for length, size in named[:1]:
        yield [(length - 1, apply("add", size, number(-1)))]
