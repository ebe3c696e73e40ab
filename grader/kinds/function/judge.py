"""Judges a function or a class by its results, and says why they are wrong."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from msgspec import structs

from grader.compare.case_set import CaseRun, shown_run
from grader.compare.literals import is_shortened, literal
from grader.compare.misfits import Misfit
from grader.compare.values import conform, is_finite, leaves, same, settled
from grader.kinds.function.key import Key as Key
from grader.kinds.function.parts import fault_notes, result_blocks
from grader.kinds.function.recognising import common_slip, is_made, likely_mistake
from grader.kinds.function.recognising import known_mistakes as known_mistakes
from grader.kinds.judging import Attempt, Judge, Verdict, fingerprint, marked
from grader.records.notes import Block, Note
from grader.records.values import Array
from grader.sandbox.protocol import Probe

CHANGED_INPUT_CREDIT = 0.5


class OwnCauses(NamedTuple):
    """What a kind knows of a wrong result: why it is wrong, and where."""

    causes: Sequence[Note] = ()
    notes: Sequence[Note] = ()  # the causes and the places, in the order to show them


# From the usual public runs and the one that is shown.
Causes = Callable[[Sequence[CaseRun], CaseRun], OwnCauses]


def probes(name: str, key: Key) -> tuple[list[Probe], list[Probe]]:
    public, hidden = (
        [case.probe(key.call) for case in key.cases if case.hidden is sort] for sort in (False, True)
    )
    return public, hidden


def judge(key: Key, attempt: Attempt, causes: Causes | None = None, prove: bool = False) -> Verdict:
    runs = key.check(key.cases, attempt.public + attempt.hidden, attempt.referee)
    changed = {name for run in runs for name in run.outcome.changed if name in run.case.inputs}
    changes = [Note("mutates_input", {"name": name}) for name in sorted(changed - set(key.may_change))]
    faulty = [run for run in runs if run.fault]
    if any(run.is_undecided for run in runs) and not faulty and not changes:
        return Verdict("unchecked", notes=(Note("unchecked"),))
    if not faulty:
        credit = CHANGED_INPUT_CREDIT if changes else 1
        proved = _proof(key, attempt) if (prove or attempt.prove) and key.right_trace and not changes else []
        return marked(credit, *changes, *proved, behaviour="right", carries=bool(changes))

    mistake = next((mistake for mistake in key.mistakes if is_made(mistake, runs, key, attempt)), None)
    only_edges = all(run.case.edge for run in faulty)
    credit = max(key.edge_credit if only_edges else 0, mistake.credit if mistake else 0)
    credit *= CHANGED_INPUT_CREDIT if changes else 1
    verdict = _explain_public(key, attempt, runs, causes) or _explain_hidden(key, runs)
    notes = (
        *verdict.notes,
        *([mistake.note] if mistake else likely_mistake(key, attempt, runs, verdict)),
        *changes,
    )
    return Verdict(
        marked(credit).status if credit else verdict.status,
        credit,
        notes,
        behaviour=fingerprint("".join(_behaviour(run) for run in runs if not run.case.hidden)),
        carries=only_edges or bool(mistake) or _is_an_attempt(runs, is_diagnosed=verdict.carries),
    )


def _explain_public(key: Key, attempt: Attempt, runs: list[CaseRun], causes: Causes | None) -> Verdict | None:
    public = [run for run in runs if not run.case.hidden]
    faulty = [run for run in public if run.fault]
    if not faulty:
        return None
    shown = shown_run(faulty)
    call = shown.case.pasteable(key.call)
    blocks = [Block("code", call, "block.call_in_short" if is_shortened(call) else "block.call")]
    if shown.outcome.failure:
        verdict = attempt.explain(shown.outcome)
    else:
        usual = [run for run in public if not run.case.edge]
        verdict = _explain_result(key, attempt, usual, shown, causes)
        blocks += result_blocks(key, shown)
    case_note = Note("case", {}, "edge" if shown.case.edge else "", tuple(blocks), shown.case.hint or None)
    is_called = verdict.status != "missing"
    return structs.replace(verdict, notes=(*verdict.notes, case_note)) if is_called else verdict


def _explain_result(
    key: Key, attempt: Attempt, usual: list[CaseRun], shown: CaseRun, causes: Causes | None
) -> Verdict:
    assert shown.fault
    notes = []
    definition = attempt.definition
    if definition and definition.unused_parameters and definition.global_data:
        names = {"name": min(definition.global_data), "parameter": min(definition.unused_parameters)}
        notes.append(Note("uses_global", dict(names)))
    alike = [] if shown.case.edge else usual
    if not shown.is_unusable and _is_constant(alike, key):
        return marked(0, *notes, Note("hard_coded"))
    own = causes(alike, shown) if causes else OwnCauses()
    slip = None if own.causes else common_slip(alike, key)
    notes += own.notes if own.causes else [*fault_notes(key, attempt, shown, slip), *own.notes]
    if key.traced and not shown.is_unusable and not any(run.outcome.failure for run in usual):
        from grader.kinds.function.proof import what_it_computes

        notes += what_it_computes(key, attempt, usual)
    return marked(0, *notes, carries=bool(own.causes or slip))


def _proof(key: Key, attempt: Attempt) -> list[Note]:
    from grader.kinds.function.proof import proof

    return proof(key, key.right_trace, attempt)


def _is_constant(runs: list[CaseRun], key: Key) -> bool:
    if len(runs) < 2 or any(run.outcome.failure for run in runs):
        return False
    got, expected = settled(runs[0].outcome.value), runs[0].case.expected
    differ = not all(same(run.case.expected, expected, key.tolerance) for run in runs)
    return differ and got is not None and all(same(run.outcome.value, got, 1e-12) for run in runs)


def _explain_hidden(key: Key, runs: list[CaseRun]) -> Verdict:
    """Only which sort of thing went wrong: the words of a child that has seen hidden cases are never shown."""
    hidden = [run for run in runs if run.case.hidden]
    failures = {run.outcome.failure.kind for run in hidden if run.outcome.failure}
    usual = [run for run in hidden if not run.case.edge]
    if "timeout" in failures:
        return Verdict("timeout", notes=(Note("hidden_case", variant="timeout"),))
    if len(usual) > 2 and all(run.fault for run in usual):
        return marked(0, Note("hard_coded", variant="public_only"))
    return marked(0, Note("hidden_case", variant="raised" if failures else ""))


def _is_an_attempt(runs: list[CaseRun], is_diagnosed: bool) -> bool:
    """Diagnosed, or right on some ordinary cases: on hidden ones if there are any, as the others can be copied."""
    usual = [run for run in runs if not run.case.edge]
    telling = [run for run in usual if run.case.hidden] or usual
    is_partly_right = any(not run.fault for run in telling)
    usable = [run for run in usual if not (run.outcome.failure or run.is_unusable)]
    return (is_diagnosed or is_partly_right) and _follows_its_inputs(usable)


def _follows_its_inputs(runs: list[CaseRun]) -> bool:
    """A constant, or a copy of an input, can be right by chance."""
    results = [settled(run.outcome.value) for run in runs]
    parts = [list(leaves(result)) for result in results]
    if not all(row and all(isinstance(part, np.ndarray) for part in row) for row in parts):
        texts = [literal(run.outcome.value) for run in runs]
        repeats = (
            text in map(literal, run.case.inputs.values()) for text, run in zip(texts, runs, strict=True)
        )
        return len(set(texts)) > 1 and not all(repeats)
    if not is_finite(results):
        return False
    varies = any(_differ(*pair) for row in parts for pair in zip(row, parts[0], strict=False))
    echoes = all(
        any(
            np.array_equal(row[0], value)
            for value in run.case.inputs.values()
            if isinstance(value, np.ndarray)
        )
        for row, run in zip(parts, runs, strict=True)
    )
    return varies and not echoes


def _differ(one: Array, other: Array) -> bool:
    """In the corner that they share, so that a larger identity matrix is no other result."""
    if one.ndim != other.ndim:
        one, other = one.ravel(), other.ravel()
    corner = tuple(map(slice, np.minimum(one.shape, other.shape)))
    return not np.allclose(one[corner], other[corner], rtol=1e-9, atol=0)


def _behaviour(run: CaseRun) -> str:
    if run.outcome.failure:
        return run.outcome.failure.type or run.outcome.failure.kind
    try:
        return literal(conform(run.outcome.value, run.case.expected), digits=4) if run.fault else "right"
    except Misfit:
        return literal(run.outcome.value, digits=4)


JUDGE = Judge(Key, judge, probes, judges_failures=True, known_mistakes=known_mistakes)
