"""Running the instructor's Python on a result. `CaseSet.check` sees to it that this happens in a confined child."""

import ast
from collections.abc import Callable
from functools import lru_cache
from types import CodeType
from typing import Any

import numpy as np

from grader.compare.cases import Case
from grader.compare.comparers.checked_results import checked
from grader.compare.comparers.judging import Options
from grader.records.notes import Note, Text
from grader.records.values import Set, Value
from grader.sandbox.child.restoring import writable

Scope = dict[str, Any]
_RELATIONS: dict[type, Callable[[Any, Any, float], Any]] = {
    ast.Eq: lambda a, b, slack: (a == b) | (np.abs(a - b) <= slack),
    ast.LtE: lambda a, b, slack: a <= b + slack,
    ast.GtE: lambda a, b, slack: a >= b - slack,
}


@lru_cache(maxsize=32)
def library(source: str) -> Scope:
    names: Scope = {"np": np, "__name__": "comparers"}
    exec(compile(source, "comparers.py", "exec"), names)
    return names


def _real(value: Value) -> Value:
    """Like `writable`, for a value whose numbers have become arrays, which a set cannot hold."""
    if isinstance(value, dict):
        return {writable(key): _real(part) for key, part in value.items()}
    if isinstance(value, Set):
        return set(map(_member, value))
    return list(map(_real, value)) if isinstance(value, list) else writable(value)


def _member(value: Value) -> Value:
    value = value.tolist() if isinstance(value, np.ndarray) else value
    return tuple(map(_member, value)) if isinstance(value, list) else writable(value)


def scope_of(result: Value, case: Case, options: Options) -> Scope:
    """Copies, so that what the Python changes cannot reach the next case."""
    result = _real(checked(result, case.expected, free=options["sizes"] == "free"))
    names = options["result"]
    named = dict(zip(names, result if len(names) > 1 else [result] * len(names), strict=True))
    known = {"expected": _real(case.expected), **writable(case.inputs)}
    return {**library(options["library"]), **known, "result": result, **named}


@lru_cache(maxsize=512)
def _compiled(source: str) -> tuple[CodeType, list[CodeType], list[type]]:
    """The lines before the last, and the last; that, if it compares, as its terms and their relations."""
    *lines, last = ast.parse(source).body
    assert isinstance(last, ast.Expr)
    terms, relations = [last.value], []
    if isinstance(last.value, ast.Compare) and all(type(op) in _RELATIONS for op in last.value.ops):
        terms, relations = [last.value.left, *last.value.comparators], [type(op) for op in last.value.ops]
    codes = [compile(ast.Expression(term), "<spec>", "eval") for term in terms]
    return compile(ast.Module(lines, []), "<spec>", "exec"), codes, relations


def evaluate(source: str, scope: Scope, slack: float = 0) -> Value:
    """The value of the last line. Where that is a comparison, it may be missed by `slack`."""
    lines, codes, relations = _compiled(source)
    exec(lines, scope)
    if not relations:
        return eval(codes[0], scope)
    terms = [np.asarray(eval(code, scope), dtype=float) for code in codes]
    steps = zip(relations, terms, terms[1:], strict=False)
    return np.logical_and.reduce(
        np.broadcast_arrays(*(_RELATIONS[kind](a, b, slack) for kind, a, b in steps))
    )


def hinted(code: str, hint: dict[str, str], **params: Value) -> Note:
    return Note(code, params, hint=Text(**hint) or None)


def judged(
    got: Value, case: Case, options: Options, fault_in: Callable[[Scope], Note | None] = lambda scope: None
) -> Note | None:
    """The first condition that fails, or else what `fault_in` finds."""

    def first_fault(result: Value) -> Note | None:
        scope = scope_of(result, case, options)
        for condition in options["holds"]:
            truth = np.asarray(evaluate(condition["that"], scope, options["slack"]))
            if truth.dtype != bool:
                raise TypeError(f"`{condition['that']}` is neither true nor false")
            if not truth.all():
                return hinted("condition", condition["hint"])
        return fault_in(scope)

    checked(got, case.expected, free=options["sizes"] == "free")
    try:
        return first_fault(got)
    except Exception:
        # Python that cannot judge the reference's result either is broken, and that is no student's fault.
        first_fault(case.expected)
        return Note("form", variant="unreadable")
