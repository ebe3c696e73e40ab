"""A formula, held against a stated one or against the gradient of a stated loss."""

from contextlib import suppress
from functools import lru_cache

from msgspec import Struct, structs

from grader.formulas.compare.causes import Samples, causes, is_positive_multiple
from grader.formulas.compare.equivalence import compare, symbols_of
from grader.formulas.evaluate.sampling import small_sizes, work
from grader.formulas.printing import to_block
from grader.formulas.read.parser import read
from grader.formulas.read.shapes import Shaped, describe
from grader.formulas.tree import Formula, FormulaError, Size, Symbol, contains, names_in, substitute
from grader.kinds.judging import Attempt, Judge, Verdict, Verdicts, fingerprint, marked
from grader.kinds.written_formulas import MAX_SHOWN, MAX_WORK, KnownSlip, as_text, fault_of, lost
from grader.records.notes import Note
from grader.tracing.proving import compare_and_prove


class Key(Struct, frozen=True):
    symbols: tuple[Symbol, ...]  # none: every name is a real scalar
    shape: tuple[Size, ...]
    wrt: str = ""
    allows_nabla: bool = False
    # Absent where the plan may not reveal the answer:
    expected: Formula | None = None
    recipe: Formula | None = None  # the same, in terms of earlier questions
    earlier: tuple[tuple[str, Formula], ...] = ()  # and their right answers
    mistakes: tuple[KnownSlip, ...] = ()
    trace: str = ""  # of `expected`, for a proof


def judge(key: Key, attempt: Attempt) -> Verdict:
    text = as_text(attempt.public[0].value)
    if text is None:
        return marked(0, Note("not_a_formula", {"name": attempt.question.id}))
    if not text.strip():
        return Verdict("missing", notes=(Note("formula", variant="empty"),))
    return structs.replace(judge_text(key, text, attempt.prove), answer=text[:MAX_SHOWN])


@lru_cache(512)
def judge_text(key: Key, text: str, prove: bool = False) -> Verdict:
    try:
        return _judge(key, _read(key, text), prove)
    except FormulaError as error:
        slip = next((slip for slip in key.mistakes if slip.fault == fault_of(error)), None)
        return lost(slip, error.note, behaviour=fingerprint(fault_of(error)))


def _read(key: Key, text: str) -> Shaped:
    """`… = theta` has the answer on its left, unless the answer might be `theta` itself."""
    answer = read(text, key.symbols, key.wrt)
    left = text.rpartition("=")[0].rstrip("=")
    if (
        left
        and answer.formula.op == "name"
        and key.expected
        and answer.formula.text not in names_in(key.expected)
    ):
        with suppress(FormulaError):
            return read(left, key.symbols, key.wrt)
    return answer


def _misfit(key: Key, answer: Shaped) -> Note | None:
    if contains(answer.formula, "gradient") and not key.allows_nabla:
        return Note("unevaluated")
    if [size for size in answer.shape if size != 1] != [size for size in key.shape if size != 1]:
        shapes = {"got": describe(answer.shape, answer.row), "expected": describe(key.shape)}
        return Note("shape", {**shapes}, "formula")
    if answer.formula.op == "argmin" and key.shape:
        return Note("unevaluated", variant="argmin")
    return None


@lru_cache(512)
def _judge(key: Key, answer: Shaped, prove: bool) -> Verdict:
    formula, expected = answer.formula, key.expected
    shown = (to_block(formula, "block.read_as"),)
    if work(formula, symbols_of([formula], key.symbols)) > MAX_WORK:
        raise FormulaError("too_large")
    if misfit := _misfit(key, answer):
        behaviour = fingerprint(repr(misfit))
        return lost(_slip_in(formula, key), structs.replace(misfit, blocks=shown), behaviour=behaviour)
    if expected is None:
        return Verdict("unchecked", notes=(Note("unchecked", blocks=shown),))
    if formula.op == expected.op == "argmin" and expected.text and formula.text not in ("", expected.text):
        return marked(0, Note("wrong", {"name": formula.text}, "argmin", shown))
    if note := _agreement(formula, expected, key, prove):
        return marked(1, structs.replace(note, blocks=shown), behaviour="right")
    samples = Samples(formula, expected, symbols_of((formula, expected), key.symbols))
    first, *rest = causes(formula, expected, samples) or [Note("wrong", variant="formula")]
    behaviour = fingerprint(
        " ".join(f"{entry + 0:.5g}" for values in samples.of(formula) for entry in values)
    )
    slip = _slip_in(formula, key)
    verdict = lost(slip, structs.replace(first, blocks=shown), *rest, behaviour=behaviour)
    is_diagnosed = first.code in ("scaled", "negated", "lost_sign", "lost_term")
    carries = bool(slip) or is_diagnosed or samples.is_partly_right(formula, expected)
    return structs.replace(verdict, value=formula, carries=carries)


def _slip_in(formula: Formula, key: Key) -> KnownSlip | None:
    """A mistake that has no value anywhere, as a singular inverse has none, can only be told by its form."""
    readable = ((slip, slip.sides[0]) for slip in key.mistakes if slip.sides)
    return next(
        (slip for slip, known in readable if formula == known or compare(formula, known, key.symbols)), None
    )


def _agreement(formula: Formula, expected: Formula, key: Key, prove: bool) -> Note | None:
    verdict = compare_and_prove(formula, expected, key.symbols, key.trace, with_sympy=prove)
    symbols = symbols_of((formula, expected), key.symbols)
    if verdict.outcome == "agreed":
        return Note("agreed", {"count": verdict.points}, "formula")
    if verdict:
        sizes = ", ".join(f"{name}={size}" for name, size in small_sizes(key.symbols).items())
        if sizes and formula != expected:
            return Note("proved", {"sizes": sizes}, "formula_in_sizes")
        return Note("proved", variant="formula")
    if formula.op == expected.op == "argmin" and is_positive_multiple(formula, expected, symbols):
        return Note("agreed", variant="argmin")
    return None


def follow_through(key: Key, attempt: Attempt, verdicts: Verdicts) -> Verdict | None:
    """Right for the student's own wrong earlier formulas."""
    earlier = {name: verdicts[name].value for name, _ in key.earlier if name in verdicts}
    own = {name: wrong for name, wrong in earlier.items() if wrong is not None}
    formula = verdicts[attempt.question.id].value
    if not own or key.recipe is None or formula is None:
        return None
    try:
        follows = compare(formula, substitute(key.recipe, dict(key.earlier) | own), key.symbols)
    except FormulaError:
        return None
    shown = (to_block(formula, "block.read_as"),)
    note = Note("follow_through", {"names": ", ".join(own)}, blocks=shown)
    return marked(1, note, follows_from=tuple(own)) if follows else None


JUDGE = Judge(Key, judge, follow_through=follow_through)
