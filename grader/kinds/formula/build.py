"""Compiles a formula question."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from msgspec import structs

from grader.formulas.compare.equivalence import compare, symbols_of
from grader.formulas.compare.sets import is_telling
from grader.formulas.declarations import size_names
from grader.formulas.printing import to_text
from grader.formulas.read.answers import called_names, read, read_answer
from grader.formulas.tree import Formula, Size, Symbol, contains, names_in, substitute
from grader.kinds.building import Builder, Built, Published
from grader.kinds.formula.judge import Key, is_same, judge_text
from grader.kinds.formula.spec import FormulaSpec
from grader.kinds.written_specs import blaming, declared, known_slips
from grader.reference.workshop import Workshop
from grader.spec.faults import BuildError, Place, suggest
from grader.support.errors import InputError
from grader.tracing.stated import key_trace

_RELATION = re.compile(r"=|\\approx|\\q?quad|\\\\|&")
_ASKED_FOR = re.compile(
    r"\b(?:(?:write(?: down)?|give|find|compute|calculate|express|derive|what is|(?:formula|expression) for)"
    r"|(?:כתבו|רשמו|חשבו|מצאו|בטאו) את|מהו|מהי)\s+\$([^$]+)\$",
    re.IGNORECASE,
)


class _Right(NamedTuple):
    recipe: Formula
    earlier: dict[str, Formula]
    shape: tuple[Size, ...]
    subject: str = ""

    @property
    def formula(self) -> Formula:
        return substitute(self.recipe, self.earlier)


def _right_answer(spec: FormulaSpec, before: dict[str, _Right], workshop: Workshop) -> _Right:
    symbols = declared(spec, workshop)
    taken = {symbol.name for symbol in symbols}
    before = {
        name: right for name, right in before.items() if name not in taken and right.recipe.op != "relation"
    }
    if symbols:
        symbols += tuple(Symbol(name, right.shape) for name, right in before.items())
    with blaming(*(("gradient", "of") if spec.gradient else ("formula",))):
        stated, subject = read(spec.gradient.of if spec.gradient else spec.formula, symbols)
    earlier = {name: before[name].formula for name in before if name in names_in(stated.formula)}
    if not spec.gradient:
        return _Right(stated.formula, earlier, stated.shape, subject)
    wrt = spec.gradient.wrt
    known = taken or names_in(substitute(stated.formula, earlier))
    if wrt not in known:
        raise BuildError(f"`{wrt}` is not among the symbols. {suggest(wrt, known)}", "gradient", "wrt")
    if stated.shape or stated.formula.op == "relation":
        raise BuildError(
            "the loss must be one number, not a vector, a matrix or an equation.", "gradient", "of"
        )
    shape = next((symbol.shape for symbol in symbols if symbol.name == wrt), ())
    return _Right(Formula("gradient", (stated.formula,), wrt), earlier, shape)


def _earlier_answers(name: str, workshop: Workshop) -> dict[str, _Right]:
    before: dict[str, _Right] = {}
    for other, spec in workshop.spec.questions.items():
        if other == name:
            break
        if isinstance(spec, FormulaSpec):
            try:
                before[other] = _right_answer(spec, before, workshop)
            except BuildError:
                continue  # it is reported at its own question
    return before


def _names(spec: FormulaSpec, symbols: tuple[Symbol, ...]) -> tuple[str, ...]:
    """The key's own name. Else one that the prompt plainly asks for: any other there may be what is given."""
    asked = _ASKED_FOR.findall(f"{spec.prompt.en}\n{spec.prompt.he}")
    for texts in ([spec.formula] * ("=" in spec.formula), asked):
        if named := tuple(text for text in dict.fromkeys(texts) if called_names((text,), symbols)):
            return named
    return ()


def build_formula(name: str, spec: FormulaSpec, workshop: Workshop) -> Built:
    symbols = declared(spec, workshop)
    right = _right_answer(spec, _earlier_answers(name, workshop), workshop)
    expected, wrt = right.formula, spec.gradient.wrt if spec.gradient else ""
    is_relation = expected.op == "relation"
    with blaming("gradient" if wrt else "formula"):
        if foreign := sorted(names_in(expected) - {symbol.name for symbol in symbols} if symbols else ()):
            raise InputError(f"an earlier answer that this uses needs `{foreign[0]}`. Declare it here too.")
        if wrt and wrt not in names_in(expected):
            raise InputError(f"{to_text(expected.args[0])} does not depend on {wrt}")
        if is_relation and not is_telling(expected, symbols):
            raise InputError(
                "this holds at every point that was tried, or at none. If it is not meant as an equation or "
                "an inequality, write only the formula."
            )
        if not is_relation and not compare(expected, expected, symbols):
            raise InputError(
                "this has no real value at any point that was tried. Declare its symbols' domains."
            )
    allows_nabla = not wrt and contains(right.recipe, "gradient")
    form = Key(symbols, right.shape, wrt, allows_nabla, subject=right.subject, is_relation=is_relation)
    key = structs.replace(form, expected=expected, recipe=right.recipe, earlier=tuple(right.earlier.items()))
    trace = key_trace(expected, symbols_of([expected], symbols))
    key = structs.replace(key, trace=trace, names=_names(spec, symbols))
    slips = known_slips(spec, lambda text: (read_answer(text, key.asked).sides[-1].formula,))
    for slip in slips:
        # Judging also looks for a wrong answer's causes, so it is kept for one that may be right.
        may_be_right = slip.sides and is_same(slip.sides[0], expected, key)
        if may_be_right and judge_text(key, spec.mistakes[slip.mistake.name].answer).status == "passed":
            raise BuildError("this is a right answer, not a mistake.", "mistakes", slip.mistake.name)
    names = ", ".join([*(symbol.name for symbol in symbols), *size_names(symbols)])
    starter = f'{name} = r""' + (f"  # {names}" if names else "")
    return Built(
        form if workshop.secret else structs.replace(key, mistakes=slips), starter, needs=tuple(right.earlier)
    )


def leaks(_name: str, key: Key, published: Published) -> Iterator[Place]:
    """Texts with a formula, or one side of an equation, that would get the marks if it were copied."""
    plain = structs.replace(key, mistakes=())
    for place, text in published.texts.items() if key.expected and key.expected.args else ():
        sides = {
            side.strip(" \n.,")
            for each in published.formulas(text)
            for side in (each, *_RELATION.split(each))
        }
        if any(judge_text(plain, side).status == "passed" for side in sides if side):
            yield place


BUILDER = Builder(build_formula, leaks)
