"""Compiles a derivation question."""

from msgspec import structs

from grader.formulas.compare.equivalence import compare, symbols_of
from grader.formulas.compare.inference import Problem, follows, is_solved, trial_points
from grader.formulas.read.steps import ABOVE, Step, read_steps
from grader.formulas.tree import Symbol, names_in
from grader.kinds.building import Builder, Built
from grader.kinds.derivation.judge import Key, judge_steps
from grader.kinds.derivation.spec import DerivationSpec
from grader.kinds.written_specs import blaming, declared, known_slips
from grader.reference.workshop import Workshop
from grader.sandbox.protocol import Probe
from grader.spec.faults import BuildError
from grader.support.errors import InputError


def _one_step(text: str, symbols: tuple[Symbol, ...], unknown: str = "") -> Step:
    match list(read_steps([text], symbols, unknown)):
        case [tuple(sides)] if len(sides) <= 2 and ABOVE not in sides:
            return sides
    raise InputError("write one equation or one expression here.")


def _check_step(key: Key, step: Step) -> None:
    assert key.result is not None
    if len(step) != (2 if key.unknown else 1):
        raise InputError("`from`, `through` and `to` must be all equations or all expressions.")
    if not key.unknown:
        if not compare(step[0], key.result, key.declared):
            raise InputError("this is not equal to `to`.")
        return
    problem = Problem(key.symbols, key.unknown, key.result)
    if not trial_points(problem):
        raise InputError("`to` has no real value at any point that was tried. Declare its symbols' domains.")
    if not is_solved(problem, (step[0], step[1])):
        raise InputError("`to` does not solve this equation.")


def build_derivation(name: str, spec: DerivationSpec, workshop: Workshop) -> Built:
    symbols, route = declared(spec, workshop), spec.derivation
    with blaming("derivation", "to"):
        *left, result = _one_step(route.to, symbols)
        unknown = left[0].text if left else ""
        if left and (left[0].op != "name" or unknown in names_in(result)):
            raise InputError("write the result as `unknown = formula`, with the unknown on the left alone.")
    with blaming("derivation", "from"):
        start = _one_step(route.start, symbols, unknown)
        form = Key(symbols_of((*start, *left, result), symbols), bool(symbols), start, unknown)
        key = structs.replace(form, result=result)
        _check_step(key, start)
    if unknown and not follows(
        Problem(key.symbols, unknown, result), (start[0], start[1]), (left[0], result)
    ):
        raise BuildError("`from` has other solutions too. Rule them out with a domain.", "derivation", "to")
    for place, text in enumerate(route.through):
        with blaming("derivation", "through", place):
            key = structs.replace(key, through=(*key.through, _one_step(text, symbols, unknown)))
            _check_step(key, key.through[-1])
    key = structs.replace(key, mistakes=known_slips(spec, lambda text: _one_step(text, symbols, unknown)))
    for title, mistake in spec.mistakes.items():
        if not any(note.code == "known_mistake" for note in judge_steps(key, (mistake.answer,)).notes):
            raise BuildError(
                "write one wrong step here: this one would not be marked wrong.", "mistakes", title
            )
    return Built(form if workshop.secret else key, f'{name} = [\n    r"",\n    r"",\n    r"",\n]')


BUILDER: Builder[DerivationSpec, Key] = Builder(
    build_derivation,
    leaks=lambda *_: (),  # the marks are for the steps, so a statement may give the result
    mistaken=lambda question, spec, _key, title, _datasets: Probe(
        "", {question.id: [spec.mistakes[title].answer]}
    ),
)
