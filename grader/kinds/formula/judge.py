"""A formula, held against a stated one or against the gradient of a stated loss."""

from functools import lru_cache

from msgspec import Struct, structs

from grader.formulas.compare.causes import Samples, causes, is_positive_multiple
from grader.formulas.compare.directions import along_a_direction
from grader.formulas.compare.equivalence import compare, symbols_of
from grader.formulas.compare.inference import Problem, is_solved
from grader.formulas.compare.sets import always_holds, same_set
from grader.formulas.evaluate.sampling import small_sizes, work
from grader.formulas.printing import to_block
from grader.formulas.read.answers import Answer, as_relation, called_names, read_answer
from grader.formulas.read.naming import Asked
from grader.formulas.read.shapes import Shaped, describe
from grader.formulas.tree import Formula, FormulaError, Size, Symbol, contains, number, substitute, walk
from grader.kinds.judging import Attempt, Judge, Verdict, Verdicts, fingerprint, marked
from grader.kinds.written_formulas import MAX_SHOWN, KnownSlip, as_text, fault_of, lost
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
    subject: str = ""  # the `y` of a key such as `y = 2x + 1`, which may be rearranged
    is_relation: bool = False  # the answer is an equation or an inequality
    names: tuple[str, ...] = ()  # by which the question asks for its answer, as the spec writes them

    @property
    def asked(self) -> Asked:
        names = called_names(self.names, self.symbols)
        return Asked(self.symbols, self.shape, self.expected, self.wrt, self.subject, self.is_relation, names)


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
        answer = read_answer(text, key.asked)
        verdict = _judge(key, answer.sides[-1], prove)
        if verdict.status == "passed" and (false := _false_part(key, answer)):
            note = Note("wrong", variant="false_part", blocks=(to_block(false, "block.read_as"),))
            return marked(0, note, behaviour=fingerprint(repr(false)))
        return verdict
    except FormulaError as error:
        slip = next((slip for slip in key.mistakes if slip.fault == fault_of(error)), None)
        return lost(slip, error.note, behaviour=fingerprint(fault_of(error)))


def _refuse_if_long(formula: Formula, key: Key) -> None:
    if formula.op == "relation":
        for part in formula.args:
            _refuse_if_long(part, key)
    else:
        work(formula, symbols_of([formula], key.symbols))


def _false_part(key: Key, answer: Answer) -> Formula | None:
    """In an answer that ends rightly: an earlier side that is not equal to its end, or a false statement."""
    assert key.expected
    *earlier, last = (side.formula for side in answer.sides)
    symbols = symbols_of([*earlier, last, *answer.claims], key.symbols)

    def is_solution(left: Formula, right: Formula, unknown: str) -> bool:
        shapes = {symbol.name: symbol.shape for symbol in symbols}
        return shapes.get(unknown) == key.shape and is_solved(Problem(symbols, unknown, last), (left, right))

    def is_equal(side: Formula) -> bool:
        if side.op != "argmin":
            return is_same(side, last, key)
        if last.op == "argmin":
            return _judge(key, Shaped(side), False).status == "passed"
        unknown = side.text or answer.subject
        return is_solution(Formula("gradient", side.args, unknown), number(0), unknown)

    def is_true(claim: Formula) -> bool:
        is_solved_by_answer = claim.text == "=" and is_solution(claim.args[0], claim.args[1], answer.subject)
        return is_solved_by_answer or always_holds(claim, key.symbols)

    for part in (*earlier, *answer.claims):
        _refuse_if_long(part, key)
    false = [side for side in earlier if not is_equal(side)] + [c for c in answer.claims if not is_true(c)]
    return false[0] if false else None


def _misfit(key: Key, answer: Shaped) -> Note | None:
    if contains(answer.formula, "gradient") and not key.allows_nabla:
        return Note("unevaluated")
    if answer.formula.op == "relation":
        return None
    if answer.formula.op == "argmin" and key.shape:
        return Note("unevaluated", variant="argmin")
    if [size for size in answer.shape if size != 1] != [size for size in key.shape if size != 1]:
        shapes = {"got": describe(answer.shape, answer.row), "expected": describe(key.shape)}
        has_bars = not key.shape and any(node.text == "abs" for node in walk(answer.formula))
        return Note("shape", {**shapes}, "formula_with_bars" if has_bars else "formula")
    if answer.formula.op == "argmin" and key.expected and key.expected.op != "argmin":
        return Note("unevaluated", variant="objective")
    return None


@lru_cache(512)
def _judge(key: Key, answer: Shaped, prove: bool) -> Verdict:
    formula, expected = answer.formula, key.expected
    shown = (to_block(formula, "block.read_as"),)
    _refuse_if_long(formula, key)
    if misfit := _misfit(key, answer):
        behaviour = fingerprint(repr(misfit))
        return lost(_slip_in(formula, key), structs.replace(misfit, blocks=shown), behaviour=behaviour)
    if expected is None:
        return Verdict("unchecked", notes=(Note("unchecked", blocks=shown),))
    if formula.op == "relation":
        return _judge_relation(key, formula, as_relation(expected, key.subject))
    if formula.op == expected.op == "argmin" and expected.text and formula.text not in ("", expected.text):
        return marked(0, Note("wrong", {"name": formula.text}, "argmin", shown))
    if note := _agreement(formula, expected, key, prove):
        return marked(1, structs.replace(note, blocks=shown), behaviour="right")
    got, right, symbols = along_a_direction(formula, expected, symbols_of((formula, expected), key.symbols))
    samples = Samples(got, right, symbols)
    first, *rest = causes(got, right, samples) or [Note("wrong", variant="formula")]
    behaviour = fingerprint(" ".join(f"{entry + 0:.5g}" for values in samples.of(got) for entry in values))
    slip = _slip_in(formula, key)
    verdict = lost(slip, structs.replace(first, blocks=shown), *rest, behaviour=behaviour)
    is_diagnosed = first.code in ("scaled", "negated", "lost_sign", "lost_term")
    carries = bool(slip) or is_diagnosed or samples.is_partly_right(got, right)
    return structs.replace(verdict, value=formula, carries=carries)


def _judge_relation(key: Key, relation: Formula, expected: Formula) -> Verdict:
    shown = (to_block(relation, "block.read_as"),)
    if same_set(relation, expected, key.symbols):
        return marked(1, Note("agreed", variant="relation", blocks=shown), behaviour="right")
    note = structs.replace(_cause_in_relation(key, relation, expected), blocks=shown)
    verdict = lost(_slip_in(relation, key), note, behaviour=fingerprint(repr(relation)))
    return structs.replace(verdict, value=relation)


def _cause_in_relation(key: Key, relation: Formula, expected: Formula) -> Note:
    if relation.text in ("<", "≤") and expected.text in ("<", "≤"):
        if same_set(structs.replace(relation, args=relation.args[::-1]), expected, key.symbols):
            return Note("wrong", variant="direction")
        if same_set(
            structs.replace(relation, text="<" if relation.text == "≤" else "≤"), expected, key.symbols
        ):
            return Note("wrong", variant="border")
    return Note("wrong", variant="relation")


def is_same(one: Formula, other: Formula, key: Key) -> bool:
    if "relation" in (one.op, other.op):
        return bool(same_set(as_relation(one, key.subject), as_relation(other, key.subject), key.symbols))
    return bool(compare(one, other, key.symbols))


def _slip_in(formula: Formula, key: Key) -> KnownSlip | None:
    """A mistake that has no value anywhere, as a singular inverse has none, can only be told by its form."""
    readable = ((slip, slip.sides[0]) for slip in key.mistakes if slip.sides)
    return next((slip for slip, known in readable if formula == known or is_same(formula, known, key)), None)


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
        follows = is_same(formula, substitute(key.recipe, dict(key.earlier) | own), key)
    except FormulaError:
        return None
    shown = (to_block(formula, "block.read_as"),)
    note = Note("follow_through", {"names": ", ".join(own)}, blocks=shown)
    return marked(1, note, follows_from=tuple(own)) if follows else None


JUDGE = Judge(Key, judge, follow_through=follow_through)
