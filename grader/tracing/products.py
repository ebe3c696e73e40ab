"""Tidies the products of a rolled trace: numbers in front, equal factors as powers, sizes by their names."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from grader.formulas.tree import Formula, apply, contains, names_in, number
from grader.tracing.reading import GivenUp, meant

# What a whole number may have come from: code that says `3 / len(y)` is traced as 3/7.
Reading = Sequence[tuple[int, Formula]]
_SIMPLE = 10_000


@dataclass
class _Product:
    top: Fraction = Fraction(1)
    bottom: Fraction = Fraction(1)
    above: list[Formula] = field(default_factory=list)
    below: list[Formula] = field(default_factory=list)


def joined(factors: Sequence[Formula]) -> Formula:
    return apply("mul", *factors) if factors[1:] else factors[0] if factors else number(1)


def tidied(node: Formula, reading: Reading) -> Formula:
    if node.op in ("mul", "div", "neg", "sum", "number"):
        product = _Product()
        _gather(node, product, reading)
        return _written(product, reading)
    return _inside(node, reading)


def _inside(node: Formula, reading: Reading) -> Formula:
    if node.op == "pow":
        base, exponent = tidied(node.args[0], reading), tidied(node.args[1], ())
        if exponent == apply("neg", number(1)):  # on a matrix, a raised −1 would read as its inverse
            return apply("div", number(1), base)
        is_root = base.op == "call" and base.text == "sqrt"
        return base.args[0] if is_root and exponent == number(2) else apply("pow", base, exponent)
    kept = 1 if node.op in ("index", "each") else len(node.args)
    return Formula(
        node.op, (*(tidied(part, reading) for part in node.args[:kept]), *node.args[kept:]), node.text
    )


def _gather(node: Formula, product: _Product, reading: Reading, is_below: bool = False) -> None:
    match node.op:
        case "number" if is_below:
            product.bottom *= meant(node.text)
        case "number":
            product.top *= meant(node.text)
        case "neg" | "mul" | "div":
            product.top *= -1 if node.op == "neg" else 1
            for place, part in enumerate(node.args):
                _gather(part, product, reading, is_below != (node.op == "div" and place == 1))
        case "sum" if not is_below:
            inner, body = _Product(), _Product()
            _gather(node.args[0], inner, reading)
            product.top *= inner.top
            product.bottom *= inner.bottom
            for side in ("above", "below"):
                for factor in getattr(inner, side):
                    getattr(body if node.text in names_in(factor) else product, side).append(factor)
            product.above.append(Formula("sum", (_written(body, ()), *node.args[1:]), node.text))
        case _:
            factor = tidied(node, reading) if node.op == "sum" else _inside(node, reading)
            (product.below if is_below else product.above).append(factor)


def _powers(factors: Sequence[Formula]) -> list[Formula]:
    counts = Counter[Formula]()
    for factor in factors:
        is_power = factor.op == "pow" and factor.args[1].op == "number" and factor.args[1].text.isdigit()
        counts[factor.args[0] if is_power else factor] += int(factor.args[1].text) if is_power else 1
    return [base if count == 1 else apply("pow", base, number(count)) for base, count in counts.items()]


def _decimal(value: Fraction) -> list[Formula]:
    return [] if value == 1 else [number(f"{float(value):.7g}")]


def _coefficient(product: _Product, reading: Reading) -> tuple[list[Formula], list[Formula]]:
    """Its factors above and below the line, without the sign."""
    value = abs(product.top / product.bottom)
    above, below = [], []
    for length, size in reading if value and max(value.as_integer_ratio()) < _SIMPLE else ():
        while value.denominator % length == 0:
            value *= length
            below.append(size)
        while value.numerator % length == 0:
            value /= length
            above.append(size)
    if not (above or below):
        if abs(product.top) == 1 and product.bottom.denominator > 1:
            return [], _decimal(abs(product.bottom))
        is_decimal = product.bottom == 1 and _SIMPLE % value.denominator == 0
        if is_decimal or max(value.as_integer_ratio()) >= _SIMPLE:
            return _decimal(value), []
    top, bottom = map(Fraction, value.as_integer_ratio())
    return [*_decimal(top), *_powers(above)], [*_decimal(bottom), *_powers(below)]


def _written(product: _Product, reading: Reading) -> Formula:
    if not product.bottom:
        raise GivenUp
    top, bottom = _coefficient(product, reading)
    above = sorted(_powers(product.above), key=lambda factor: (factor.op != "name", factor.op == "sum"))
    if bottom and not product.below and any(contains(factor, "sum") for factor in above):
        written = joined([apply("div", joined(top), joined(bottom)), *above])
    else:
        written, below = joined([*top, *above]), [*bottom, *_powers(product.below)]
        written = apply("div", written, joined(below)) if below else written
    return apply("neg", written) if product.top * product.bottom < 0 else written
