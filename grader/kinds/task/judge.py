"""Judges what a blank of a notebook defines, changes, prints or draws."""

from collections.abc import Iterator, Sequence

import numpy as np
from msgspec import structs
from msgspec.structs import replace

from grader.compare.misfits import Misfit
from grader.compare.values import conform
from grader.homework.child import calls, cells
from grader.homework.child.outputs import DRAWN, PRINTED
from grader.homework.child.training import CALLS
from grader.kinds.function import judge as function
from grader.kinds.judging import Attempt, Judge, Verdict, fingerprint, marked
from grader.kinds.task.key import Call, Key
from grader.kinds.task.parts import Finding, findings, split_findings
from grader.records.notes import Note
from grader.records.values import Value
from grader.sandbox.protocol import Outcome, Probe, tool_probe


def cell_probe(key: Key) -> Probe:
    variables = [name for name in key.blank.names if name != key.blank.function]
    return tool_probe(cells.answers, variables, key.samples, key.attributes)


def call_probe(key: Key, packed: Value, seed: int = 0, shake: bool = False) -> Probe:
    blank = key.blank
    probe = tool_probe(calls.make_call, blank.module, blank.function, packed, key.attributes, shake)
    return structs.replace(probe, seed=seed)


def probes(_name: str, key: Key) -> tuple[list[Probe], list[Probe]]:
    public, hidden = (
        [call_probe(key, c.packed) for c in key.calls if c.is_public is sort] for sort in (True, False)
    )
    return [*[cell_probe(key)] * key.is_cell, *public], hidden


def judge(key: Key, attempt: Attempt) -> Verdict:
    """A run on the student's own work is given no hidden call. If all else is right, it is then undecided."""
    outcomes = attempt.public + attempt.hidden
    verdicts = [_of_cell(key, outcomes[0], attempt)] if key.is_cell else []
    made = list(zip(key.calls, outcomes[key.is_cell :], strict=False))
    if key.blank.function:
        verdicts.append(_of_calls(key, made, attempt))
    worst = min(verdicts, key=lambda verdict: (verdict.credit, verdict.status in ("manual", "unchecked")))
    return structs.replace(worst, behaviour=worst.behaviour or ("right" if worst.credit else ""))


def _unchecked() -> Verdict:
    return Verdict("unchecked", notes=(Note("unchecked"),))


def _of_cell(key: Key, outcome: Outcome, attempt: Attempt) -> Verdict:
    if outcome.failure:
        return attempt.explain(outcome)
    got = outcome.value if isinstance(outcome.value, dict) else {}
    if key.filled_in:
        is_filled = any(character.isalnum() for character in str(got.get(key.filled_in[0]) or ""))
        return (
            marked(1)
            if is_filled
            else Verdict("missing", notes=(Note("missing", {"name": key.filled_in[0]}, "untouched"),))
        )
    if key.is_secret:
        misshapen = list(_misshapen(got, key))
        return _verdict(misshapen, got) if misshapen else _unchecked()
    if key.blank.trains_with and str(got.get(CALLS)) == "0":
        return _verdict(
            [Finding("", Note("task", {"name": key.blank.trains_with}, "not_called"), False)], got
        )
    found = split_findings(got, key.parts) if key.is_split else findings(got, key.parts, key.tolerance)
    return _verdict(list(found), got)


def _misshapen(got: dict[str, Value], key: Key) -> Iterator[Finding]:
    for label, shape in key.shapes.items():
        try:
            conform(got.get(label), np.broadcast_to(0.0, shape))
        except Misfit as misfit:
            yield Finding(label, misfit.note)


def _of_calls(key: Key, made: Sequence[tuple[Call, Outcome]], attempt: Attempt) -> Verdict:
    """A method is right if it works on the solution's objects, or else on those that the student's own code makes."""
    ways = ([pair for pair in made if pair[0].has_state is sort] for sort in (True, False))
    verdicts = [_of_one_way(key, way, attempt) for way in ways if way]
    if not verdicts:
        return _unchecked()
    best = max(verdicts, key=lambda verdict: (verdict.credit, verdict.status == "manual"))
    if len(made) < len(key.calls) and best.credit:
        return _unchecked()
    if (
        key.as_function
        and not attempt.hidden
        and attempt.definition
        and best.status != "manual"
        and not best.credit
    ):
        outcomes = attempt.ask_fresh_child(function.probes("", key.as_function)[0])
        explained = function.judge(key.as_function, replace(attempt, public=outcomes, hidden=[]))
        if explained.credit == 0:
            return structs.replace(explained, carries=False)
    return best


def _of_one_way(key: Key, made: Sequence[tuple[Call, Outcome]], attempt: Attempt) -> Verdict:
    found: list[Finding] = []
    for call, outcome in made:
        if outcome.failure:
            return attempt.explain(outcome)
        got = outcome.value if isinstance(outcome.value, dict) else {}
        found += findings(got, call.parts, key.tolerance)
        if any(finding.is_sure for finding in found):
            return _verdict(found, got)
    return _verdict(found, {})


def _verdict(found: Sequence[Finding], got: dict[str, Value]) -> Verdict:
    """Another choice explains whatever else differs."""
    if not found:
        return marked(1)
    chosen = [finding for finding in found if finding.note == Note("task", variant="choice")]
    first = next(iter(chosen or [finding for finding in found if finding.is_sure] or found))
    notes = (*_naming(first.label), first.note)
    if not first.is_sure:
        return Verdict("manual", notes=(*notes, Note("manual")))
    value = got.get(first.label)
    alike = first.label + (
        np.array2string(value, precision=4) if isinstance(value, np.ndarray) else repr(value)
    )
    return marked(0, *notes, behaviour=fingerprint(alike))


def _naming(label: str) -> list[Note]:
    """The note that says which part the next one is about."""
    owner, colon, aspect = label.partition(":")
    if label in ("", calls.RESULT, PRINTED, DRAWN):
        return []
    if label == CALLS:
        return [Note("task", variant="about_calls")]
    if not colon:
        return [Note("task", {"name": label}, "about")]
    if owner == "network":
        return [Note("task", variant="about_layers" if aspect == "layers" else "about_dropout")]
    return [Note("task", {"name": aspect}, "about_argument")]


JUDGE = Judge(Key, judge, probes, judges_failures=True, plain_calls=lambda key: key.as_function)
