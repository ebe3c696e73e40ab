"""Finds the loops in a trace again: terms that differ only in a running index become a sum over it."""

from collections.abc import Iterator, Mapping, Sequence

from grader.formulas.tree import Formula, apply, name, number, substitute
from grader.tracing.reading import GivenUp, Shapes

_BUDGET, _MAX_SIZE = 60_000, 400  # in nodes: visited, and in one entry of the result
_BLANK = number(0)


class _Unlike(Exception):
    pass


def rolled(trace: Formula, shapes: Shapes, sizes: Mapping[str, int]) -> Formula:
    """`sizes` differ from each other. An index is named `#n`, by the height of the loops inside its own."""
    return _Roller(shapes, {length: size for size, length in sizes.items()}).roll(trace)


def _merged(*sums: Formula) -> Formula:
    """Adding up residuals mixes their terms with those of the outer sum, and this parts them again."""
    index = max((total.text for total in sums), key=lambda text: int(text[1:]))
    bodies = (substitute(total.args[0], {total.text: name(index)}) for total in sums)
    return Formula("sum", (apply("add", *bodies), *sums[0].args[1:]), index)


class _Roller:
    def __init__(self, shapes: Shapes, size_names: Mapping[int, str]) -> None:
        self.shapes, self.size_names, self.budget = shapes, size_names, _BUDGET
        self.done: dict[int, Formula] = {}
        self.facts: dict[Formula, tuple[Formula, int, int]] = {}
        self.sides: dict[Formula, int] = {}  # of the square matrices that calls give

    def spend(self) -> None:
        self.budget -= 1
        if self.budget < 0:
            raise GivenUp

    def about(self, node: Formula) -> tuple[Formula, int, int]:
        """Its pattern, which has the positions blanked; its size; and the height of its loops."""
        if node not in self.facts:
            parts = [self.about(part) for part in node.args]
            patterns = [part[0] for part in parts]
            if node.op == "index":
                patterns = [node.args[0], *(_BLANK if p.op == "number" else p for p in node.args[1:])]
            size = 1 + sum(part[1] for part in parts)
            height = max((part[2] for part in parts), default=0) + (node.op in ("sum", "each"))
            if size > _MAX_SIZE * (20 if node.op == "list" else 1):
                raise GivenUp
            self.facts[node] = Formula(node.op, tuple(patterns), node.text), size, height
        return self.facts[node]

    def roll(self, node: Formula) -> Formula:
        if id(node) not in self.done:
            self.done[id(node)] = self._roll(node)
            self.about(self.done[id(node)])
        return self.done[id(node)]

    def _roll(self, node: Formula) -> Formula:
        if node.op == "add":
            return self._sum([self.roll(term) for term in self._terms(node)])
        parts = [self.roll(part) for part in node.args]
        if node.op == "list":
            return self._loop("each", parts) or apply("list", *parts)
        if node.op != "call" or node.text not in ("inv", "identity"):
            return Formula(node.op, tuple(parts), node.text)
        side = len(node.args[0].args) if node.text == "inv" else int(parts[0].text)
        if node.text == "identity" and side in self.size_names:
            parts = [name(self.size_names[side])]
        matrix = Formula("call", tuple(parts), node.text)
        self.sides[matrix] = side
        return matrix

    def _terms(self, node: Formula) -> Iterator[Formula]:
        pending = [node]
        while pending:
            self.spend()
            if (term := pending.pop()).op == "add":
                pending.extend(reversed(term.args))
            else:
                yield term

    def _sum(self, terms: Sequence[Formula]) -> Formula:
        alike: dict[Formula, list[Formula]] = {}
        for term in terms:
            alike.setdefault(self.about(term)[0], []).append(term)
        gathered: list[Formula] = []
        for term in (term for group in alike.values() for term in self._gathered(group)):
            if gathered and gathered[-1].op == term.op == "sum" and gathered[-1].args[1:] == term.args[1:]:
                term = _merged(gathered.pop(), term)
            gathered.append(term)
        return apply("add", *gathered) if gathered[1:] else gathered[0]

    def _gathered(self, terms: Sequence[Formula]) -> Sequence[Formula]:
        """Nested loops leave their terms in runs, so the inner loop is found first."""
        if len(terms) > 1 and len(set(terms)) == 1:
            return [apply("mul", number(len(terms)), terms[0])]
        for run in (*self.size_names, len(terms)):
            if len(terms) % run == 0:
                sums = [self._loop("sum", terms[start : start + run]) for start in range(0, len(terms), run)]
                if all(sums):
                    return self._gathered([found for found in sums if found])
        return terms

    def _loop(self, op: str, bodies: Sequence[Formula]) -> Formula | None:
        if len(bodies) < 3 or len({self.about(body)[0] for body in bodies}) > 1:
            return None
        index = f"#{self.about(bodies[0])[2]}"
        ranges: set[tuple[int, int]] = set()
        try:
            body = self._unified(bodies, name(index), ranges)
        except _Unlike:
            return None
        if len(ranges) != 1:
            return None
        ((first, length),) = ranges
        if length not in self.size_names:
            return None
        short, last = length + 1 - first - len(bodies), name(self.size_names[length])
        limits = (number(first), apply("add", last, number(-short)) if short else last)
        return Formula("sum" if op == "sum" else "each", (body, *limits), index)

    def _unified(self, nodes: Sequence[Formula], index: Formula, ranges: set[tuple[int, int]]) -> Formula:
        """For nodes of one pattern. Adds where the index starts, and the length of the axis that it runs along."""
        self.spend()
        first = nodes[0]
        if all(node == first for node in nodes):
            return first
        columns = list(zip(*(node.args for node in nodes), strict=True))
        if first.op != "index":
            return Formula(
                first.op, tuple(self._unified(column, index, ranges) for column in columns), first.text
            )
        array, places = first.args[0], []
        shape = self.shapes[array.text] if array.op == "name" else (self.sides[array],) * 2
        for length, column in zip(shape, columns[1:], strict=True):
            if len(set(column)) == 1:
                places.append(column[0])
                continue
            start = int(column[0].text)
            if [int(place.text) for place in column] != list(range(start, start + len(column))):
                raise _Unlike
            ranges.add((start, length))
            places.append(index)
        return apply("index", array, *places)
