"""Which sides of an equation only name the answer. `θ = …` does if θ is what was asked for, and `y = …` does not."""

from typing import NamedTuple

from grader.formulas.declarations import row_names, size_names
from grader.formulas.read.brackets import Tokens
from grader.formulas.read.labels import Label, label_of
from grader.formulas.read.statements import Statement
from grader.formulas.tree import Formula, Size, Symbol, names_in, walk


class Asked(NamedTuple):
    """What is known of the question. A spec's own formula is read with no more than its symbols."""

    symbols: tuple[Symbol, ...] = ()
    shape: tuple[Size, ...] | None = None
    expected: Formula | None = None
    wrt: str = ""
    subject: str = ""  # the left side of a key such as `y = 2x + 1`
    is_relation: bool = False
    names: tuple[Label, ...] = ()  # such as `P(y=1|x)`, by which the question asks for its answer

    @property
    def updated(self) -> str:
        """The `θ` of `θ − η·g`."""
        terms = self.expected.args if self.expected and self.expected.op == "add" else ()
        bare = [term.text for term in terms if term.op == "name"]
        return bare[0] if bare and all(map(names_in, terms)) else ""


def _computes(side: Tokens) -> bool:
    return any(token.kind in ("SIGN", "TIMES") for token in side)


class Naming:
    def __init__(self, asked: Asked) -> None:
        self.asked, self.is_key = asked, asked.shape is None
        self.rows = row_names(asked.symbols)
        self.shapes: dict[str, tuple[Size, ...]] = dict.fromkeys(size_names(asked.symbols), ())
        self.shapes |= {symbol.name: symbol.shape for symbol in asked.symbols}
        nodes = walk(asked.expected) if asked.expected else ()
        self.used = {node.text for node in nodes if node.op in ("name", "size")}
        # The names that have a meaning in the question.
        self.taken = {*self.shapes, *self.rows} if asked.symbols else {*self.used, asked.subject}

    def labels(self, statement: Statement) -> dict[int, Label]:
        """By their places. One side is always left to be the answer."""
        found = {}
        for place, side in enumerate(statement.sides):
            rest = [token for other in statement.sides if other is not side for token in other]
            label = label_of(side, self.taken)
            may_name = self._in_key if self.is_key else self._in_answer
            if label and (
                self._is_by_wrt(label) if label.by is not None else may_name(label, side, rest, place)
            ):
                found[place] = label
        if len(found) == len(statement.sides):
            del found[len(found) - 1]
        return found

    def _is_by_wrt(self, label: Label) -> bool:
        variable = self.rows[label.by].name if label.by in self.rows else label.by
        return not self.asked.wrt or variable in ("", self.asked.wrt)

    def _is_part(self, label: Label) -> bool:
        """`θ_1`, `x_i` and `θ(…)` are not θ or X."""
        is_array = bool(self.shapes.get(label.letter))
        return label.letter in self.rows or (
            is_array and (label.is_entry or (label.is_called and not label.is_marked))
        )

    def _in_key(self, label: Label, side: Tokens, rest: Tokens, place: int) -> bool:
        """Any other equation is the answer itself, as `a(x + 1) = 0`, `x = 2x + 1` and `ξ_i = 0` are."""
        letter = side[0].text if len(side) == 1 else label.letter
        if place or self._is_part(label):
            return False
        if label.is_called:
            is_product = _computes(side) or any(token.kind == "NUMBER" for token in side)
            return letter not in self.shapes if self.shapes else not is_product
        if label.counter and self.shapes.get(letter):
            return label.counter[1] == 1 or label.counter[0] == "t"
        texts = [token.text for token in rest]
        return (
            letter not in texts
            or texts[:2] in ([letter, "-"], [letter, "+"])
            or (label.is_marked and len(side) > 1)
        )

    def _in_answer(self, label: Label, side: Tokens, rest: Tokens, place: int) -> bool:
        asked, letter = self.asked, label.letter
        if asked.subject:
            return letter == asked.subject and not (label.is_entry or label.is_called)
        if letter not in self.taken:
            return not (place and letter in ("pi", "e", "E", "I"))
        if asked.wrt or self._is_part(label) or (label.is_called and _computes(side)):
            return False
        is_minimised = any(token.kind == "ARGMIN" for token in rest)
        if is_minimised and not asked.shape:
            return asked.expected is None or asked.expected.text in ("", letter)
        is_free = letter not in self.used and (is_minimised or all(token.text != letter for token in rest))
        is_new = label.is_marked or is_free or (letter == asked.updated and not place)
        return is_new and self.shapes.get(letter, ()) == asked.shape
