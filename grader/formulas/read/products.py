"""Factors that stand side by side, and functions that are written without brackets."""

from typing import Any

from grader.formulas.functions import GREEK
from grader.formulas.read import shapes
from grader.formulas.read.calls import bounded, called, constant_value
from grader.formulas.read.scope import Scope
from grader.formulas.read.scripts import is_indicator_sign, is_sample
from grader.formulas.read.shapes import Shaped, Unfit
from grader.formulas.read.sums import refuse_unclear_end
from grader.formulas.read.syntax import (
    Syntax,
    bare_name,
    base_of,
    branches,
    first_token,
    holds_one,
    is_a,
    is_condition,
    items_of,
    scripts,
    ungrouped,
    whole_number,
    with_base,
)
from grader.formulas.read.tokens import Token


def product(scope: Scope, *parts: Any) -> Shaped:
    pending = list(parts[::-1])
    result, sign = _factor(scope, pending), ""
    last = parts[0]
    while pending:
        after_division, token = sign in ("/", "⫽"), pending[-1]
        sign = pending.pop().text if isinstance(token, Token) else ""
        start, syntax = first_token(pending[-1]), pending[-1]
        if sign in ("/", "⫽"):
            refuse_unclear_end(scope, syntax)
        factor = _factor(scope, pending)
        with scope.placing(token if sign else start):
            if not sign:
                _refuse_unclear(last, syntax, after_division and not factor.shape)
            result = shapes.product(result, sign, factor, scope.numpy_style)
        last = syntax
    return result


def _refuse_unclear(left: Syntax, right: Syntax, after_division: bool) -> None:
    start = first_token(right)
    while is_a(left, "signed"):
        left = branches(left)[0]
    fraction = ungrouped(right, "{")
    is_fraction = is_a(fraction, "pair") and first_token(fraction).text == "frac"
    if is_fraction and all(map(whole_number, (left, *branches(fraction)))) and first_token(left).text != "(":
        raise Unfit("which_fraction")
    if start.kind == "NUMBER" and (is_a(left, "number") or (is_a(left, "named") and not start.spaced)):
        raise Unfit("missing_operator")
    if start.spaced or start.kind != "NAME":
        return
    if after_division and not is_a(left, "group"):
        raise Unfit("which_denominator")
    if is_a(left, "power") and bare_name(branches(left)[0]) == "e" and not is_a(branches(left)[1], "group"):
        raise Unfit("which_exponent")


def _factor(scope: Scope, pending: list[Any]) -> Shaped:
    """Takes the next factor, with what belongs to it: a function's argument, or an indicator's condition."""
    syntax = pending.pop()
    if is_a(syntax, "signed"):
        pending.append(branches(syntax)[0])
        factor = _factor(scope, pending)
        return shapes.negated(factor) if first_token(syntax).text == "-" else factor
    if not pending or isinstance(pending[-1], Token):
        return scope.read(syntax)
    if is_indicator_sign(scope, syntax) and is_condition(base_of(pending[-1])):
        return scope.read(pending.pop())
    if is_sample(scope, syntax) and bare_name(pending[-1]) == "T" and not scope.is_taken("T"):  # `x^(i)T`
        pending.pop()
        return shapes.transposed(scope.read(syntax))
    if not is_a(syntax, "function"):
        return scope.read(syntax)
    bracket = base_of(pending[-1])
    if is_a(bracket, "group", "array") and first_token(bracket).text in "([":
        return scope.read(with_base(pending.pop(), Syntax("applied", [syntax, bracket])))
    with scope.placing(first_token(syntax)):
        return _of_arguments(scope, syntax, [_argument(scope, first_token(syntax).text, pending)])


def _argument(scope: Scope, function: str, pending: list[Any]) -> Shaped:
    """Without brackets it is a run of numbers and letters, as in `sin 2x cos x`."""

    def letter_follows() -> bool:
        return bool(pending) and not isinstance(pending[-1], Token) and is_a(base_of(pending[-1]), "named")

    first, unclear = pending[-1], Unfit("which_argument", function=function)
    if is_a(first, "power") and is_a(base_of(first), "group") and function != "sqrt":  # `\log_2{x}^2`
        raise unclear
    refuse_unclear_end(scope, first)
    is_run = is_a(base_of(first), "number", "named", "pair")
    argument = _factor(scope, pending)
    if is_run and letter_follows():
        following = first_token(pending[-1])
        if function == "sqrt" and not following.spaced:  # `√2π`
            raise unclear
        is_apart = following.spaced and following.text not in GREEK
        if function == "log" and is_a(first, "number") and is_apart:  # `log 2 x`
            raise unclear
    while is_run and function != "sqrt" and letter_follows():
        argument = shapes.product(argument, "", scope.read(pending.pop()), scope.numpy_style)
    sign = pending[-1] if is_run and function != "sqrt" and pending else None
    is_divided = isinstance(sign, Token) and sign.text == "/" and not sign.spaced
    if is_divided and not is_a(pending[-2], "function", "call"):  # `log a/b`
        raise unclear
    return argument


def applied(scope: Scope, function: Syntax, bracket: Syntax) -> Shaped:
    """A function with a script, and then brackets: `log_2(x)`, `sin^2(x)`."""
    if is_a(bracket, "array") or holds_one(bracket):
        return _of_arguments(scope, function, [scope.read(bracket)])
    return _of_arguments(scope, function, [scope.read(item) for item in items_of(bracket)])


def _of_arguments(scope: Scope, function: Syntax, arguments: list[Shaped]) -> Shaped:
    head, (below, above) = first_token(function).text, scripts(branches(function))
    if below is not None and head != "log":
        raise Unfit("unexpected")
    value = called(head, arguments if below is None else [*arguments, scope.read(below)])
    if above is None:
        return value
    if bare_name(above) == "'":
        raise Unfit("prime")
    exponent = bounded(scope.read(above))
    if (constant_value(exponent) or 0) < 0:
        raise Unfit("which_inverse", function=head)
    return shapes.entrywise_power(value, exponent)
