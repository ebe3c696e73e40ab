"""Judges a value that is not one array of numbers, or that has a `compare`. Feedback never gives the answer."""

from contextlib import suppress

from msgspec import structs

from grader.compare.case_set import CaseSet
from grader.compare.literals import literal
from grader.compare.precision import read_typed
from grader.compare.values import Misfit, conform, difference, is_numbers, leaves, settled, type_name
from grader.kinds.judging import Attempt, Verdict, fingerprint, marked
from grader.kinds.value.key import Key
from grader.records.notes import Block, Note
from grader.records.values import LargeInt, Opaque, Value
from grader.sandbox.protocol import Outcome

# What these say of the right value's form is often the answer itself: its keys, or how many items it has.
_TELLING = ("shape.keys", "shape.parts", "shape.set", "shape.empty")


def judge_compared(key: Key, attempt: Attempt) -> Verdict:
    given, rules = attempt.public[0].value, key.rules
    answer = literal(given, digits=6)
    shown = (Block("code", answer, "block.answer"),)
    stray = next((leaf for leaf in leaves(given) if isinstance(leaf, Opaque)), None)
    if given is None or stray:
        note = Note("form", {"type": type_name(stray)}) if stray else Note("no_return")
        return marked(0, structs.replace(note, blocks=shown), answer=answer)
    if rules is None:
        return Verdict("unchecked", notes=(Note("unchecked"),), answer=answer)
    right = rules.cases[0].expected
    if (is_numbers(right) or isinstance(right, LargeInt)) and not isinstance(given, int | LargeInt):
        with suppress(Misfit):
            given = read_typed(given)
    fault = _fault(given, key, rules, attempt)
    if fault is None:
        return marked(1, answer=answer, behaviour="right", value=given)
    if fault.key in _TELLING:
        fault = Note("wrong", variant="keys" if fault.variant == "keys" else "items")
    mistake = next((m for m in key.mistakes if not differs(given, m.answer, key)), None)
    return marked(
        mistake.credit if mistake else 0,
        structs.replace(fault, variant="value" if fault.key == "wrong" else fault.variant, blocks=shown),
        *([mistake.note] if mistake else []),
        answer=answer,
        behaviour=fingerprint(literal(given, digits=4)),
        value=given,
        carries=bool(mistake),
    )


def _fault(given: Value, key: Key, rules: CaseSet, attempt: Attempt) -> Note | None:
    if rules.comparer == "close":
        return differs(given, rules.cases[0].expected, key)
    return rules.check(rules.cases, [Outcome(given)], attempt.referee)[0].fault


def differs(given: Value, right: Value, key: Key) -> Note | None:
    """Each number counts to the question's decimals, as it would on its own."""
    expected = settled(right)
    try:
        return difference(conform(given, expected), expected, key.precision.agreeing)
    except Misfit as misfit:
        return misfit.note
