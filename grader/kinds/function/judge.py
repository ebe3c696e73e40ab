"""Judges a function or a class by its results, and says why they are wrong."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from msgspec import structs

from grader.compare.case_set import CaseRun, CaseSet, shown_run
from grader.compare.comparers.registry import comparer_named
from grader.compare.diagnosis import diagnose
from grader.compare.literals import literal
from grader.compare.misfits import Misfit
from grader.compare.values import close, conform, is_finite, leaves, same, settled
from grader.formulas.compare.scaling import Pair
from grader.kinds.function.parts import Part, compared, part_note, wrong_part
from grader.kinds.judging import Attempt, Judge, Mistake, Verdict, fingerprint, marked
from grader.records.notes import Block, Note
from grader.records.values import Array, Value
from grader.sandbox.protocol import Probe

CHANGED_INPUT_CREDIT = 0.5


class Key(CaseSet, frozen=True):
    mistakes: list[Mistake] = []  # each `answer` has a result for each case, or None where it raises
    traced: bool = False  # the call is a plain one, and gives one array
    right_trace: str = ""  # what a proof holds the student's trace against
    shared_mistakes: list[Mistake] = []  # of the functions that the reference builds this one on
    parts: tuple[str, ...] = ()  # the names of a tuple's items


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

    mistake = next((mistake for mistake in key.mistakes if _made(mistake, runs, key, attempt)), None)
    only_edges = all(run.case.edge for run in faulty)
    credit = max(key.edge_credit if only_edges else 0, mistake.credit if mistake else 0)
    credit *= CHANGED_INPUT_CREDIT if changes else 1
    verdict = _explain_public(key, attempt, runs, causes) or _explain_hidden(key, runs)
    notes = (
        *verdict.notes,
        *([mistake.note] if mistake else _likely_mistake(key, attempt, runs, verdict)),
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
    blocks = [Block("code", shown.case.pasteable(key.call), "block.call")]
    if shown.outcome.failure:
        verdict = attempt.explain(shown.outcome)
    else:
        usual = [run for run in public if not run.case.edge]
        verdict = _explain_result(key, attempt, usual, shown, causes)
        blocks += _results(key, shown)
    case_note = Note("case", {}, "edge" if shown.case.edge else "", tuple(blocks), shown.case.hint or None)
    is_called = verdict.status != "missing"
    return structs.replace(verdict, notes=(*verdict.notes, case_note)) if is_called else verdict


def _wrong_part(key: Key, run: CaseRun) -> Part:
    if not comparer_named(key.comparer).has_one_answer:
        return Part("", run.outcome.value, run.case.expected)
    return wrong_part(run.outcome.value, run.case.expected, key.parts, key.tolerance)


def _results(key: Key, run: CaseRun) -> list[Block]:
    if comparer_named(key.comparer).has_one_answer:
        part = _wrong_part(key, run)
        return compared(part, part.expected if part.name else run.case.as_returned, key.tolerance)
    return [
        Block("output", literal(run.outcome.value, digits=6), "block.got"),
        Block("output", literal(run.case.as_returned, digits=6), "block.one_right"),
    ]


def _said(key: Key, attempt: Attempt, run: CaseRun, slip: Note | None) -> list[Note]:
    """What is wrong, after the name of the part that it is wrong with."""
    assert run.fault
    fault, part = slip or run.fault, _wrong_part(key, run)
    if fault.code == "no_return" and (run.outcome.value is not None or not _lacks_return(attempt)):
        fault = Note("no_return", variant="value" if run.outcome.value is None else "part")
    if part.name:
        return [*([] if fault.key in ("wrong", "wrong.part") else [fault]), part_note(part)]
    if fault.key == "wrong.part" and key.parts:
        return [part_note(part._replace(name=key.parts[int(fault.params["part"]) - 1]))]
    return [fault]


def _lacks_return(attempt: Attempt) -> bool:
    return bool(attempt.definition and not attempt.definition.has_return)


def _likely_mistake(key: Key, attempt: Attempt, runs: list[CaseRun], verdict: Verdict) -> list[Note]:
    """One that another question lists, or one that stands beside a second mistake. Neither changes the mark."""
    for mistake in key.shared_mistakes:
        if _made(mistake, runs, key, attempt):
            return [mistake.note, Note("shared_mistake", {"name": mistake.question})]
    usual = [n for n, run in enumerate(runs) if not (run.case.hidden or run.case.edge)]
    # A slip that was named explains the results by itself.
    if (
        verdict.carries
        or any(runs[n].outcome.failure or runs[n].is_unusable for n in usual)
        or len(usual) < 2
    ):
        return []
    for mistake in known_mistakes(key):
        if all(mistake.answer[n] is not None for n in usual):
            mistaken = [
                runs[n]._replace(case=structs.replace(runs[n].case, expected=mistake.answer[n]))
                for n in usual
            ]
            if _shares_a_wrong_part([runs[n] for n in usual], mistaken, key) or _slip(mistaken, key):
                return [mistake.note, Note("second_mistake")]
    return []


def _shares_a_wrong_part(runs: list[CaseRun], mistaken: list[CaseRun], key: Key) -> bool:
    rows = [
        (run.outcome.value, run.case.expected, other.case.expected)
        for run, other in zip(runs, mistaken, strict=True)
    ]
    if (
        not all(isinstance(value, list) for row in rows for value in row)
        or len({len(v) for row in rows for v in row}) > 1
    ):
        return False
    return any(
        all(same(got[n], wrong[n], key.tolerance) for got, _, wrong in rows)
        and sum(not same(got[n], right[n], key.tolerance) for got, right, _ in rows) > 1
        for n in range(len(rows[0][0]))
    )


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
    slip = None if own.causes else _slip(alike, key)
    notes += own.notes if own.causes else [*_said(key, attempt, shown, slip), *own.notes]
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


def _slip(runs: list[CaseRun], key: Key) -> Note | None:
    """The one slip that explains every case; in a result with parts, that of the first wrong part."""
    try:
        results = [list(leaves(conform(run.outcome.value, run.case.expected))) for run in runs]
    except Misfit:
        return None
    rights = [list(leaves(run.case.expected)) for run in runs]
    if len({len(parts) for parts in rights}) != 1 or not is_finite([results, rights]):
        return None
    for part in range(len(rights[0])):
        trials = [
            Pair(g[part], e[part], run.case.sizes) for g, e, run in zip(results, rights, runs, strict=True)
        ]
        if not all(close(trial.got, trial.expected, key.tolerance) for trial in trials):
            is_numeric = all(isinstance(trial.expected, np.ndarray) for trial in trials)
            return diagnose(trials, key.tolerance) if is_numeric else None
    return None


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


def _made(mistake: Mistake, runs: list[CaseRun], key: Key, attempt: Attempt) -> bool:
    """The student's results are the mistake's on every case, and that is why some case fails."""
    pairs = [(run, result) for run, result in zip(runs, mistake.answer, strict=True) if result is not None]
    return any(run.fault for run, _ in pairs) and all(
        _is_like(run, result, key, attempt) for run, result in pairs
    )


def _is_like(run: CaseRun, result: Value, key: Key, attempt: Attempt) -> bool:
    got = run.outcome.value
    if run.outcome.failure or not is_finite(result):
        return not run.outcome.failure and not is_finite(got)
    if same(got, result, key.tolerance):
        return True
    is_relative = comparer_named(key.comparer).is_relative
    return is_relative and not key.first_fault(
        [got], [structs.replace(run.case, expected=result)], attempt.referee
    )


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


def known_mistakes(key: Key) -> list[Mistake]:
    return [*key.mistakes, *key.shared_mistakes]


JUDGE = Judge(Key, judge, probes, judges_failures=True, known_mistakes=known_mistakes)
