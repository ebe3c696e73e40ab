"""Proves two traces or formulas equal by multiplying them out, in exact fractions.

Every rule is an identity wherever both sides have a value and nothing is at a kink. No proof proves nothing.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache, reduce
from itertools import zip_longest

from grader.formulas.tree import Formula
from grader.tracing.reading import GivenUp, Shape, meant, read_trace

Number = Fraction | int
Monomial = tuple[tuple[int, Number], ...]  # atoms by their number, in order, each with its power
Polynomial = dict[Monomial, Number]

_BUDGET = 40_000  # products of monomials
_MAX_POWER, _MAX_BITS, _MAX_INVERSE = 16, 2000, 3
_MAX_WRITTEN_POWER = 300
_HALF = Fraction(1, 2)


def _constant(value: Number) -> Polynomial:
    return {(): value if value.denominator > 1 else int(value)} if value else {}


def _entries(formula: Formula) -> Iterator[Formula]:
    if formula.op != "list":
        yield formula
        return
    for part in formula.args:
        yield from _entries(part)


class _Algebra:
    def __init__(self, max_power: int = _MAX_POWER) -> None:
        self.budget, self.max_power = _BUDGET, max_power
        self.atoms: dict[tuple[object, ...], int] = {}
        self.bases: dict[int, Polynomial] = {}  # what the atoms that stand under a root or a line are
        self.signs: set[int] = set()  # the atoms whose square is 1
        self.flat: set[int] = set()  # those with which a polynomial can vanish on a whole region
        self.known: dict[int, Polynomial] = {}

    def spend(self, work: int) -> None:
        self.budget -= work
        if self.budget < 0:
            raise GivenUp

    def atom(self, kind: str, *of: Polynomial) -> int:
        number = self.atoms.setdefault((kind, *(frozenset(part.items()) for part in of)), len(self.atoms))
        if kind in ("sign", "floor", "ceil") or any(map(self.is_flat, of)):
            self.flat.add(number)
        return number

    def is_flat(self, polynomial: Polynomial) -> bool:
        return any(atom in self.flat for monomial in polynomial for atom, _ in monomial)

    def total(self, terms: Iterable[tuple[Monomial, Number]]) -> Polynomial:
        sums: Polynomial = {}
        for monomial, factor in terms:
            self.spend(1)
            sums[monomial] = sums.get(monomial, 0) + factor
            if sums[monomial].numerator.bit_length() + sums[monomial].denominator.bit_length() > _MAX_BITS:
                raise GivenUp
        return {monomial: factor for monomial, factor in sums.items() if factor}

    def plus(self, left: Polynomial, right: Polynomial, times: Number = 1) -> Polynomial:
        return self.total([*left.items(), *((monomial, times * n) for monomial, n in right.items())])

    def times(self, left: Polynomial, right: Polynomial) -> Polynomial:
        self.spend(len(left) * len(right))
        return self.total(
            term for a, m in left.items() for b, n in right.items() for term in self._product(a, b, m * n)
        )

    def _product(self, a: Monomial, b: Monomial, factor: Number) -> Iterable[tuple[Monomial, Number]]:
        powers: dict[int, Number] = dict(a)
        for atom, power in b:
            powers[atom] = powers.get(atom, 0) + power
        whole = []
        for atom, power in powers.items():
            if atom in self.signs:
                powers[atom] = power % 2
            elif atom in self.bases and (count := math.floor(power)) > 0:
                whole.append(self.power(self.bases[atom], count))
                powers[atom] = power - count
        monomial = tuple((atom, powers[atom]) for atom in sorted(powers) if powers[atom])
        return reduce(self.times, whole, {monomial: factor}).items()

    def power(self, base: Polynomial, exponent: Number) -> Polynomial:
        if not -self.max_power <= exponent <= self.max_power or (not base and exponent <= 0):
            raise GivenUp
        if exponent.denominator == 1 and exponent >= 0:
            return reduce(self.times, [base] * int(exponent), _constant(1))
        if not base:
            return base
        scale: Number = 1
        if exponent.denominator == 1:
            scale = Fraction(base[min(base)]) ** int(exponent)
            base = self.monic(base)
            if len(base) == 1:
                return self.total(self._product((), tuple((a, p * exponent) for a, p in min(base)), scale))
        atom = self.atom("base", base)
        self.bases[atom] = base
        return self.total(self._product((), ((atom, exponent),), scale))

    def monic(self, polynomial: Polynomial) -> Polynomial:
        return self.plus({}, polynomial, 1 / Fraction(polynomial[min(polynomial)]))

    def exp(self, exponent: Polynomial) -> Polynomial:
        return {tuple(sorted((self.atom("exp", {term: 1}), n) for term, n in exponent.items())): 1}

    def sign(self, of: Polynomial) -> Polynomial:
        if not of:
            return of
        side = 1 if of[min(of)] > 0 else -1
        if list(of) == [()]:
            return _constant(side)
        atom = self.atom("sign", self.monic(of))
        if not self.is_flat(of):
            self.signs.add(atom)
        return {((atom, 1),): side}

    def sign_of(self, node: Formula) -> Polynomial:
        """Taken factor by factor, so that |r³| is |r|³."""
        self.spend(1)
        if node.op in ("mul", "div"):
            return reduce(self.times, map(self.sign_of, node.args))
        if node.op == "pow" and node.args[1].op == "number" and node.args[1].text.isdigit():
            return self.power(self.sign_of(node.args[0]), int(node.args[1].text))
        return self.sign(self.of(node))

    def of(self, node: Formula) -> Polynomial:
        if id(node) not in self.known:
            self.known[id(node)] = self._expand(node)
        return self.known[id(node)]

    def _expand(self, node: Formula) -> Polynomial:
        if node.op == "number":
            return _constant(meant(node.text))
        if node.op == "constant" and node.text == "e":
            return self.exp(_constant(1))
        if node.op in ("name", "constant"):
            return {((self.atom(f"{node.op} {node.text}"), 1),): 1}
        if node.op == "index":
            return self._entry(node.args[0], [int(place.text) - 1 for place in node.args[1:]])
        first, *rest = map(self.of, node.args)
        match node.op:
            case "add":
                return self.total(term for part in (first, *rest) for term in part.items())
            case "neg":
                return self.plus({}, first, -1)
            case "mul":
                return reduce(self.times, rest, first)
            case "div":
                return self.times(first, self.power(rest[0], -1))
            case "pow" if rest[0].keys() <= {()}:
                return self.power(first, rest[0].get((), 0))
        return self._call(node, first, rest)

    def _call(self, node: Formula, first: Polynomial, rest: Sequence[Polynomial]) -> Polynomial:
        one, half = _constant(1), _constant(_HALF)
        match node.text:
            case "sign":
                return self.sign_of(node.args[0])
            case "abs":
                return self.times(first, self.sign_of(node.args[0]))
            case "heaviside" if not self.is_flat(first):
                return self.plus(half, self.sign_of(node.args[0]), _HALF)
            case "max" | "min":
                gap = self.plus(first, rest[0], -1)
                spread, side = self.times(gap, self.sign(gap)), 1 if node.text == "max" else -1
                return self.times(half, self.plus(self.plus(first, rest[0]), spread, side))
            case "sqrt":
                return self.power(first, _HALF)
            case "exp":
                return self.exp(first)
            case "tanh":
                return self.plus(one, self.power(self.plus(one, self.exp(self.plus(first, first))), -1), -2)
        return {((self.atom(node.text or node.op, first, *rest), 1),): 1}

    def _entry(self, array: Formula, place: Sequence[int]) -> Polynomial:
        if array.op == "name":
            return {((self.atom(f"${array.text}{place}"), 1),): 1}
        row, column = place
        if array.text == "identity":
            return _constant(int(row == column))
        lines = array.args[0].args
        if not 0 < len(lines) <= _MAX_INVERSE or any(line.op != "list" for line in lines):
            raise GivenUp
        matrix = [[self.of(entry) for entry in line.args] for line in lines]
        return self.times(self._cofactor(matrix, column, row), self.power(self._determinant(matrix), -1))

    def _cofactor(self, matrix: list[list[Polynomial]], row: int, column: int) -> Polynomial:
        minor = [line[:column] + line[column + 1 :] for line in matrix[:row] + matrix[row + 1 :]]
        return self.plus({}, self._determinant(minor), (-1) ** (row + column))

    def _determinant(self, matrix: list[list[Polynomial]]) -> Polynomial:
        if not matrix:
            return _constant(1)
        return reduce(
            self.plus, (self.times(x, self._cofactor(matrix, 0, n)) for n, x in enumerate(matrix[0]))
        )

    def vanishes(self, difference: Polynomial) -> bool:
        """Denominators are cleared, the outermost first."""
        while below := [(a, -p) for monomial in difference for a, p in monomial if p < 0 and a in self.bases]:
            difference = self.times(difference, {(max(below),): 1})
        return not difference


def is_zero(formula: Formula) -> bool:
    """For a formula from `from_sympy`. Raises `GivenUp` where multiplying out would take long."""
    algebra = _Algebra(_MAX_WRITTEN_POWER)
    return algebra.vanishes(algebra.of(formula))


def are_equal(left: Formula, right: Formula) -> bool:
    """For formulas from `read_trace`. Raises `GivenUp` where multiplying out would take long."""
    algebra = _Algebra()
    return all(
        a is not None and b is not None and algebra.vanishes(algebra.plus(algebra.of(a), algebra.of(b), -1))
        for a, b in zip_longest(_entries(left), _entries(right))
    )


@lru_cache(256)
def traces_agree(left: str, right: str, shapes: tuple[tuple[str, Shape], ...]) -> bool:
    """Kept, since much of a class writes the same few functions."""
    try:
        formulas = [read_trace(text, dict(shapes)) for text in (left, right)]
        return left == right or are_equal(*formulas)
    except GivenUp:
        return False
