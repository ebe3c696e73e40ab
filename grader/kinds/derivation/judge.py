"""Judges steps: equations in one unknown, or else expressions that are all equal."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise, takewhile
from typing import NamedTuple

from msgspec import Struct, structs

from grader.formulas.compare.causes import Samples, causes
from grader.formulas.compare.equivalence import compare
from grader.formulas.compare.inference import (
    Equation,
    Problem,
    follows,
    is_identity,
    is_rearranged,
    is_scaled,
    is_solved,
)
from grader.formulas.evaluate.sampling import MAX_WORK, work
from grader.formulas.printing import to_latex, to_text
from grader.formulas.read.steps import ABOVE, Step, lines, read_steps, unnumbered
from grader.formulas.tree import Formula, FormulaError, Symbol, contains, name, names_in, number, walk
from grader.kinds.judging import Attempt, Judge, Verdict, fingerprint, marked
from grader.kinds.written_formulas import MAX_SHOWN, KnownSlip, as_text, fault_of, lost
from grader.records.notes import Block, Note

MAX_SIDES = 60


class Key(Struct, frozen=True):
    symbols: tuple[Symbol, ...]
    is_declared: bool  # and not just gathered from the spec's own steps
    start: Step
    unknown: str = ""  # empty where the steps are expressions
    # Absent where the plan may not reveal the answer:
    result: Formula | None = None
    through: tuple[Step, ...] = ()
    mistakes: tuple[KnownSlip, ...] = ()

    @property
    def declared(self) -> tuple[Symbol, ...]:
        return self.symbols if self.is_declared else ()


class _Fault(Exception):
    """The first thing that is wrong with a derivation."""

    def __init__(self, *notes: Note, slip: KnownSlip | None = None) -> None:
        self.notes, self.slip = notes, slip


class _Line(NamedTuple):
    """An equation or an expression, and the number of the step that holds it."""

    step: int
    sides: Step

    def note(self, variant: str) -> Note:
        text, latex = (" = ".join(map(show, self.sides)) for show in (to_text, to_latex))
        return Note(
            "derivation", {"step": self.step}, variant, (Block("math", text, "block.read_as", latex),)
        )


def judge(key: Key, attempt: Attempt) -> Verdict:
    given = attempt.public[0].value
    items = lines(given) if isinstance(given, str) else given
    texts = [as_text(item) for item in items] if isinstance(items, list) else [None]
    if None in texts:
        return marked(0, Note("not_a_formula", {"name": attempt.question.id}, "steps"))
    written = tuple(text for text in texts if text and text.strip())
    if not written:
        return Verdict("missing", notes=(Note("derivation", variant="empty"),))
    return structs.replace(judge_steps(key, written[: MAX_SIDES + 1]), answer="\n".join(written)[:MAX_SHOWN])


@lru_cache(512)
def judge_steps(key: Key, texts: tuple[str, ...]) -> Verdict:
    try:
        if key.result is None:
            return Verdict("unchecked", notes=(Note("unchecked", blocks=_listing(list(_read(key, texts)))),))
        check = _check_equations if key.unknown else _check_expressions
        check(key, key.result, _read(key, texts))
    except _Fault as fault:
        return lost(fault.slip, *fault.notes, behaviour=fingerprint(repr(fault.notes)))
    except FormulaError as error:
        return marked(0, error.note)
    return marked(
        1, Note("derivation", variant="right", blocks=_listing(list(_read(key, texts)))), behaviour="right"
    )


def _listing(steps: list[_Line]) -> tuple[Block, ...]:
    blocks = [block for step in steps for block in step.note("").blocks]
    return (*blocks[:1], *(structs.replace(block, label="") for block in blocks[1:]))


def _numbered_steps(key: Key, texts: tuple[str, ...]) -> Iterator[tuple[int, Step]]:
    count = 0
    try:
        for step in read_steps(unnumbered(texts), key.declared, key.unknown, key.start[0]):
            yield (count := count + 1), step
    except FormulaError as error:
        slip = next((slip for slip in key.mistakes if slip.fault == fault_of(error)), None)
        raise _Fault(Note("derivation", {"step": count + 1}, "unreadable"), error.note, slip=slip) from None


def _read(key: Key, texts: tuple[str, ...]) -> Iterator[_Line]:
    """Step by step, so that a wrong step is reported before an unreadable one after it."""
    above, total, effort = key.start[-1], 0, 0
    for count, step in _numbered_steps(key, texts):
        line = _Line(count, tuple(above if side == ABOVE else side for side in step))
        if (total := total + len(step)) > MAX_SIDES:
            raise _Fault(Note("derivation", {"limit": MAX_SIDES}, "too_long"))
        if key.unknown and len(step) < 2:
            raise _Fault(line.note("no_equation"))
        if strange := sorted(
            {n for side in line.sides for n in names_in(side)} - {s.name for s in key.symbols}
        ):
            known = ", ".join(symbol.name for symbol in key.symbols)
            error = FormulaError("unknown_name", name=strange[0][:40], known=known)
            raise _Fault(Note("derivation", {"step": count}, "unreadable"), error.note)
        if (effort := effort + sum(work(side, key.symbols) for side in line.sides)) > MAX_WORK:
            raise FormulaError("too_large")
        above = line.sides[-1]
        yield line


def _has_nabla(sides: Step) -> bool:
    return any(contains(side, "gradient") for side in sides)


def _inverts(sides: Step) -> bool:
    return any(node.op == "call" and node.text in ("inv", "pinv") for side in sides for node in walk(side))


def _states_problem(problem: Problem, equation: Equation) -> bool:
    """Each argmin is of something that is level at the solution, and anything else is that solution."""
    return all(
        is_solved(problem, (Formula("gradient", side.args, problem.unknown), number(0)))
        if side.op == "argmin"
        else is_solved(problem, (side, problem.solution))
        for side in equation
    )


def _equation(sides: Step) -> Equation:
    return sides[0], sides[-1]


def _check_equations(key: Key, result: Formula, steps: Iterator[_Line]) -> None:
    problem = Problem(key.symbols, key.unknown, result)
    start, goal = _equation(key.start), (name(key.unknown), result)
    route: list[_Line] = []
    for line in (_Line(step.step, pair) for step in steps for pair in pairwise(step.sides)):
        equation = _equation(line.sides)
        if any(side.op == "argmin" for side in equation):  # the problem, stated once more
            if not _states_problem(problem, equation):
                raise _Fault(line.note("bad_step" if route else "bad_first_step"))
            continue
        if is_identity(problem, equation):  # a computation on the side
            if route and equation[0] == route[-1].sides[1]:  # … = b, and then = c
                route.append(_Line(line.step, (route[-1].sides[0], equation[1])))
            continue
        _check_differentiation(key, line)
        if not follows(problem, _equation(route[-1].sides) if route else start, equation):
            slips = (slip for slip in key.mistakes if slip.sides)
            slip = next((s for s in slips if is_rearranged(problem, equation, _equation(s.sides))), None)
            raise _Fault(line.note("bad_step" if route else "bad_first_step"), slip=slip)
        route.append(line)
    if not route or not _is_result(key, result, route[-1].sides):
        raise _Fault(Note("derivation", {"name": key.unknown}, "unsolved"))
    first, *between = (line.sides for line in route)
    # What comes after the result, or is the result times a matrix, did not lead to it.
    before = takewhile(lambda sides: not _is_restated(key, goal, sides), between)
    between = [sides for sides in before if sides != first]
    may_invert = any(map(_inverts, (key.start, *key.through)))
    passed = [
        _equation(sides)
        for sides in (first, *between)
        if not _has_nabla(sides) and (may_invert or not _inverts(sides))
    ]
    skipped = (
        all(not is_rearranged(problem, own, _equation(step)) for own in passed) for step in key.through
    )
    if not between or any(skipped):
        raise _Fault(Note("derivation", variant="jump"))
    if not is_scaled(problem, _equation(first), start):
        raise _Fault(route[0].note("start"))


def _check_differentiation(key: Key, line: _Line) -> None:
    """`∇f = g(θ)` claims to have differentiated, so it is not enough for it to hold at the solution."""
    for taken, claimed in (line.sides, line.sides[::-1]):
        if _has_nabla((taken,)) and not _has_nabla((claimed,)) and key.unknown in names_in(claimed):
            raise _Fault(
                line.note("bad_gradient"), *causes(claimed, taken, Samples(claimed, taken, key.symbols))
            )


def _is_restated(key: Key, goal: Equation, sides: Step) -> bool:
    """The result again, perhaps times a factor or with all of it on one side."""
    problem, equation = Problem(key.symbols, key.unknown, goal[1]), _equation(sides)
    if any(symbol.shape for symbol in key.symbols if symbol.name == key.unknown):
        return is_rearranged(problem, equation, goal)
    # Every linear equation in a scalar is the result rearranged.
    return any(is_identity(problem, (side, goal[0])) for side in sides)


def _is_result(key: Key, result: Formula, sides: Step) -> bool:
    return any(
        left == name(key.unknown)
        and key.unknown not in names_in(right)
        and not _has_nabla((right,))
        and compare(right, result, key.symbols)
        for left, right in (sides, sides[::-1])
    )


def _check_expressions(key: Key, result: Formula, steps: Iterator[_Line]) -> None:
    route = [key.start[0]]
    symbols = key.declared
    for step in steps:
        for side in step.sides:
            if not compare(side, route[-1], symbols):
                slip = next(
                    (s for s in key.mistakes if s.sides and compare(side, s.sides[-1], symbols)), None
                )
                found = causes(side, route[-1], Samples(side, route[-1], key.symbols))
                raise _Fault(_Line(step.step, (side,)).note("unequal"), *found, slip=slip)
            route.append(side)
    if not _has_form(route[-1], result, symbols):
        raise _Fault(Note("derivation", variant="unfinished"))
    between = [side for side in route if side != route[0] and not _has_form(side, result, symbols)]
    if not between or not all(
        any(_has_form(own, step[0], symbols) for own in between) for step in key.through
    ):
        raise _Fault(Note("derivation", variant="jump"))


def _has_form(formula: Formula, model: Formula, symbols: tuple[Symbol, ...]) -> bool:
    """For equal formulas: the same terms in any order, and hardly longer."""
    terms, wanted = (side.args if side.op == "add" else (side,) for side in (formula, model))
    return (
        len(terms) == len(wanted)
        and contains(formula, "gradient") == contains(model, "gradient")
        and len(list(walk(formula))) <= 1.5 * len(list(walk(model)))
        and all(any(compare(term, other, symbols) for term in terms) for other in wanted)
    )


JUDGE = Judge(Key, judge)
