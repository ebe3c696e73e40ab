"""Reads a whole answer. Each part of it is a name for the answer, a definition, or something to be checked."""

import re
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from grader.formulas.read import relations
from grader.formulas.read.abbreviations import (
    Meaning,
    Name,
    definition,
    expanded,
    gradient_name,
    with_usual_counter,
)
from grader.formulas.read.brackets import Tokens, bracketed
from grader.formulas.read.labels import Label, contradicts, differentiated_by, label_of
from grader.formulas.read.naming import Asked, Naming
from grader.formulas.read.parser import read_side
from grader.formulas.read.scope import Setting
from grader.formulas.read.shapes import Shaped
from grader.formulas.read.spelling import restore_backslashes
from grader.formulas.read.statements import Statement, split
from grader.formulas.read.tokens import MAX_NESTING, Token, scan
from grader.formulas.tree import Formula, FormulaError, Symbol, contains, name, names_in, substitute, walk

MAX_SIDES = 12


class Answer(NamedTuple):
    sides: tuple[Shaped, ...]  # each must be the right answer; the last is the final one
    claims: tuple[Formula, ...] = ()  # relations that must be true
    subject: str = ""  # the symbol that the answer is said to be


def _as_assignment(statement: Statement) -> Statement:
    """`θ -= step` is `θ = θ − (step)`."""
    left, *right = statement.sides
    if [token.kind for token in left] != ["NAME", "SIGN"] or len(right) != 1 or not right[0]:
        return statement
    return statement._replace(sides=[left[:1], [*left, *bracketed(right[0], right[0][0].at)]])


class _Reading:
    def __init__(self, text: str, asked: Asked) -> None:
        self.source, self.asked = restore_backslashes(text), asked
        naming = Naming(asked)
        self.is_key, self.taken, self._labels = naming.is_key, naming.taken, naming.labels
        self.setting = Setting(asked.symbols, asked.wrt or asked.subject or asked.updated)
        has_sigmoid = asked.expected is not None and "sigma" not in naming.used
        tokens = scan(self.source, asked.symbols, has_sigmoid)
        self.statements = [*map(_as_assignment, split(tokens, is_latex="\\" in self.source))]
        if not self.statements:
            raise FormulaError("empty")
        if sum(len(statement.sides) for statement in self.statements) > MAX_SIDES * 4:
            raise FormulaError("too_many", limit=MAX_SIDES)

    def answer(self) -> Answer:
        main, others = self._without_definitions()
        everything = [*others, main]
        everything.sort(key=lambda statement: next(side for side in statement.sides if side)[0].at)
        if self.asked.is_relation or (self.is_key and not self._is_named_formula(main, others)):
            return Answer(relations.read(everything, self.source, self.setting))
        if self.asked.subject and self._is_rearranged(main):
            return Answer(relations.read(everything, self.source, self.setting))
        for statement in everything:
            if statement.after == "OR" or (statement is not main and not statement.signs):
                raise self._several(statement if statement.after else everything[1])
        if not main.is_equation:
            raise FormulaError(
                "inequality", self.source, next(s for s in main.signs if s.kind != "EQUALS").at
            )
        sides, subject = self._formulas(main)
        claims = []
        for statement in others:
            if not statement.is_equation or not self._labels(statement):
                claims += [side.formula for side in relations.read([statement], self.source, self.setting)]
            elif not self._states_problem(statement):
                sides = [*self._formulas(statement)[0], *sides]
        if len(sides) + len(claims) > MAX_SIDES:
            raise FormulaError("too_many", limit=MAX_SIDES)
        return Answer(tuple(sides), tuple(claims), subject)

    def _several(self, statement: Statement) -> FormulaError:
        at = next(side for side in statement.sides if side)[0].at
        is_decimal = at > 1 and re.match(r"\d,\d", self.source[at - 2 :])
        return FormulaError("decimal_comma" if is_decimal else "several", self.source, at)

    def _without_definitions(self) -> tuple[Statement, list[Statement]]:
        """The statement that gives the answer, and the others, with the student's own names written out."""
        statements = self.statements
        where = next((n for n, s in enumerate(statements) if n and s.after == "WHERE"), len(statements))
        arrow = max((n for n, s in enumerate(statements[:where]) if s.after == "THEN"), default=0)
        first = where if self.is_key and not self.asked.symbols else 0
        found = {n: d for n, s in enumerate(statements) if n >= first and (d := definition(s, self.taken))}
        names = [name for name, _ in found.values()]
        later = [name for n, (name, _) in found.items() if n >= where]
        found = {n: d for n, d in found.items() if (later if n >= where else names).count(d[0]) == 1}

        def is_used(place: int, among: Iterable[int]) -> bool:
            used: set[Name] = set()
            for side in (side for n in among if n != place for side in statements[n].sides[n in found :]):
                expanded(side, dict([found[place]]), used)
            return bool(used)

        # `∇R = …` defines a name only if it is used. Otherwise its `R` may be a name that was defined.
        found = {n: d for n, d in found.items() if d[0][0] != "∇" or is_used(n, range(len(statements)))}
        stated = [
            n for n in range(arrow, where) if n not in found or not is_used(n, range(arrow, len(statements)))
        ]
        equations = [n for n in stated if statements[n].is_equation]
        main = (equations or stated or [where - 1])[-1]
        kept = {n: defined for n, defined in found.items() if is_used(n, range(len(statements)))}
        idle = [n for n in found if n >= where and n not in kept]
        meanings: dict[Name, Meaning] = dict(kept.values())

        def written_out(place: int) -> Statement:
            statement = statements[place]
            sides = statement.sides[place in found :]
            for _ in range(min(len(meanings), MAX_NESTING)):  # one name may be defined by another
                sides = [expanded(side, meanings) for side in sides]
            if place in (*kept, *idle) and place != main:  # what is left of `r = a = b` is a claim
                return statement._replace(sides=sides, signs=statement.signs[1:])
            return statement._replace(sides=[*statement.sides[: place in found], *sides])

        for place in idle:  # it says nothing, if it is a formula at all
            if not found[place][1].parameter:
                self._read(written_out(place).sides[0])
        others = (
            n for n, s in enumerate(statements) if n != main and (n not in (*kept, *idle) or s.signs[1:])
        )
        return written_out(main), [written_out(n) for n in others]

    def _is_named_formula(self, main: Statement, others: list[Statement]) -> bool:
        """Whether a spec states one formula, perhaps under a name, and not an equation."""
        labels = self._labels(main)
        is_chain = any(
            label.by is not None or label.is_called or label.is_marked for label in labels.values()
        )
        return not others and main.is_equation and (is_chain or len(main.sides) - len(labels) == 1)

    def _is_rearranged(self, main: Statement) -> bool:
        """Whether the key's subject stands anywhere but alone on one side."""
        labels = self._labels(main)
        rest = (side for place, side in enumerate(main.sides) if place not in labels)
        return bool(main.signs) and any(token.text == self.asked.subject for side in rest for token in side)

    def _states_problem(self, statement: Statement) -> bool:
        """`∇L = 0`, on the way to a minimiser."""
        labels, texts = self._labels(statement), [[token.text for token in side] for side in statement.sides]
        return len(texts) == 2 and ["0"] in texts and any(label.by is not None for label in labels.values())

    def _formulas(self, statement: Statement) -> tuple[list[Shaped], str]:
        """The sides that are no names, and the symbol that they are said to be."""
        labels, sides = self._labels(statement), statement.sides
        rest = [side for place, side in enumerate(sides) if place not in labels and (side or place)] or sides[
            -1:
        ]
        if self.asked.wrt and len(rest) > 1 and [token.text for token in rest[-1]] == ["0"]:
            rest.pop()  # a gradient, set to zero
        for place, label in labels.items():
            if self.asked.names and all(contradicts(label, asked) for asked in self.asked.names):
                raise FormulaError("other_name", self.source, sides[place][0].at)
            if label.counter:
                rest = [with_usual_counter(side, label.letter, label.counter) for side in rest]
        formulas = self._read_sides(rest)
        relations.check_quantifier(statement, formulas, self.source)
        letters = [label.letter for label in labels.values()]
        if self.is_key:  # `θ* = …` only names its right side
            letters = [sides[place][0].text for place in labels if len(sides[place]) == 1]
        return formulas, next((text for text in letters if text in self.taken or not self.asked.symbols), "")

    def _read_sides(self, sides: list[Tokens]) -> list[Shaped]:
        try:
            last = self._read(sides[-1])
        except FormulaError:
            if len(sides) > 1 and label_of(sides[-1], self.taken):
                raise FormulaError("no_name", self.source, sides[-1][0].at) from None
            raise
        return [
            *(value for side in sides[:-1] if (value := self._read_earlier(side, side is sides[0]))),
            last,
        ]

    def _read_earlier(self, side: Tokens, is_first: bool) -> Shaped | None:
        """None for the derivative of something that the question's symbols cannot express, which is a name."""
        try:
            value = self._read(side)
        except FormulaError as error:
            is_unknown = error.note.variant in ("unknown_name", "strange", "unknown_function")
            if is_unknown and self.asked.wrt and differentiated_by(side) in ("", self.asked.wrt):
                return None
            if is_unknown and (step := self._with_named_gradient(side)):
                return step
            if is_first and side and (label_of(side, self.taken) or len(side) < 10):
                raise FormulaError("no_name", self.source, side[0].at) from None
            raise
        return value

    def _with_named_gradient(self, side: Tokens) -> Shaped | None:
        """In `θ − η∇R(θ) = …`, `∇R` is the gradient that the right answer holds."""
        gradients = {node for node in walk(self.asked.expected or name("")) if node.op == "gradient"}
        starts = (side[place:] for place, token in enumerate(side) if token.kind == "NABLA")
        names = [found for start in starts for found, _ in gradient_name(start)]
        if len(gradients) != 1 or len(names) != 1 or self.asked.wrt:
            return None
        (gradient,) = gradients
        symbols = (*self.asked.symbols, Symbol("∇", self.asked.shape or ()))
        written = expanded(side, {names[0]: Meaning([Token("NAME", "∇", side[0].at)])})
        value = read_side(written, self.source, self.setting._replace(symbols=symbols))
        return value._replace(formula=substitute(value.formula, {"∇": gradient}))

    def _read(self, side: Tokens) -> Shaped:
        """Single bars have their usual meaning, unless only another one gives the answer its shape."""
        usual = self.setting._replace(has_determinants=all(token.text != "⊙" for token in side))
        value = read_side(side, self.source, usual)
        if self.is_key or value.shape == self.asked.shape or all(token.kind != "BAR" for token in side):
            return value
        for setting in (usual._replace(has_determinants=False), usual._replace(has_lengths=True)):
            with suppress(FormulaError):
                if (other := read_side(side, self.source, setting)).shape == self.asked.shape:
                    return other
        return value


@lru_cache(1024)
def read_answer(text: str, asked: Asked) -> Answer:
    return _Reading(text, asked).answer()


def read(text: str, symbols: tuple[Symbol, ...] = ()) -> tuple[Shaped, str]:
    """A formula as a spec states it, which may be a relation, and the symbol that it is said to be."""
    (*others, last), _, subject = read_answer(text, Asked(symbols))
    if others:
        from grader.formulas.compare.equivalence import compare

        if last.formula.op == "relation" or not all(
            compare(side.formula, last.formula, symbols) for side in others
        ):
            raise FormulaError("several")
    return last, "" if subject in names_in(last.formula) or contains(last.formula, "argmin") else subject


@lru_cache(64)
def called_names(texts: tuple[str, ...], symbols: tuple[Symbol, ...]) -> tuple[Label, ...]:
    """The names with brackets that these texts open with."""
    found = []
    for text in texts:
        with suppress(FormulaError):
            reading = _Reading(text, Asked(symbols))
            found.append(label_of(reading.statements[0].sides[0], reading.taken))
    return tuple(dict.fromkeys(label for label in found if label and label.inside))


def parse(text: str, symbols: Iterable[Symbol] = ()) -> Formula:
    """With `symbols`, other names are refused. Without, every name is a real scalar."""
    return read(text, tuple(symbols))[0].formula


def as_relation(formula: Formula, subject: str) -> Formula:
    """The equation that a key such as `y = 2x + 1` states."""
    return (
        Formula("relation", (name(subject), formula), "=")
        if subject and formula.op != "relation"
        else formula
    )
