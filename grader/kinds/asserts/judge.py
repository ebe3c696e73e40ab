"""Judges a student's notebook by an instructor's tests."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from msgspec import Struct, ValidationError, convert

from grader.homework.child import asserting
from grader.kinds.asserts.key import Key, Trial
from grader.kinds.judging import Ask, Attempt, Judge, Verdict, fingerprint, marked
from grader.records.notes import Block, Note
from grader.sandbox.protocol import Outcome, Probe, tool_probe

_MOST_SHOWN = 3
_LONGEST_SHOWN = 600
_NUMPY_SCALAR = re.compile(r"\bnp\.(?:(True|False)_|(?:u?int|float|str_)\d*\(([^()]*)\))")


class Report(Struct):
    """What the student's child says of one test."""

    sent: list[tuple[int, bytes, bool]] = []  # a comparison's number, its values, and whether they are exact
    reached: int = 0
    value: str = ""
    printed: str = ""
    seconds: float = 0


class Fault(NamedTuple):
    written: str  # the line of the test
    got: str = ""
    expected: str = ""
    raised: Outcome | None = None


def probes_of(trials: Sequence[Trial], replaces_cell: bool) -> list[Probe]:
    return [
        probe
        for trial in trials
        for probe in (
            tool_probe(asserting.run, trial.statements, trial.echoes, not replaces_cell),
            tool_probe(asserting.report),
        )
    ]


def reports(trials: Sequence[Trial], outcomes: Sequence[Outcome]) -> Iterator[tuple[Trial, Outcome, Report]]:
    for trial, ran, told in zip(trials, outcomes[::2], outcomes[1::2], strict=False):
        report = Report()
        with suppress(ValidationError):
            report = convert(told.value, Report)
        yield trial, ran if ran.failure else told, report


def failed_comparisons(trial: Trial, report: Report, ask: Ask) -> dict[int, str]:
    """By their number, each with the values that it was given."""
    sent = [(number, content) for number, content, _ in report.sent if number in trial.comparisons]
    if not sent:
        return {}
    comparisons = [(trial.comparisons[number].source, content) for number, content in sent]
    (outcome,) = ask([tool_probe(asserting.compare, trial.imports, comparisons)])
    found: dict[int, str] = {}
    for (number, _), got in zip(sent, outcome.value or [""] * len(sent), strict=True):
        if got is not None:
            found.setdefault(number, got)
    return found


def plainly(text: str) -> str:
    """The same under numpy 1 and 2, which writes `np.True_` and `np.float64(0.5)`."""
    lines = _NUMPY_SCALAR.sub(lambda found: found[1] or found[2], text).strip().split("\n")
    return "\n".join(line.rstrip() for line in lines)


def fault_of(trial: Trial, outcome: Outcome, report: Report, ask: Ask) -> Fault | None:
    for number, got in failed_comparisons(trial, report, ask).items():
        return Fault(trial.comparisons[number].written, got)
    if outcome.failure:
        return Fault(trial.written[min(max(report.reached, 0), len(trial.written) - 1)], raised=outcome)
    sent = {number for number, _, _ in report.sent}
    for number, comparison in trial.comparisons.items():
        if comparison.is_certain and number not in sent:
            return Fault(comparison.written)
    whole = plainly(report.printed + report.value)
    # Where a value is expected, a `print` that the student has left in costs nothing.
    if trial.shows and trial.shows not in (plainly(report.value), whole):
        return Fault(trial.written[-1], whole, trial.shows)
    return None


def points_given(report: Report) -> float | None:
    with suppress(ValueError):
        return float(plainly(report.value))
    return None


def _share(trial: Trial, outcome: Outcome, report: Report, attempt: Attempt) -> float:
    if fault_of(trial, outcome, report, attempt.ask_trusted_child):
        return 0
    if not trial.gives_points:
        return 1
    points = points_given(report)
    return min(points / attempt.question.points, 1) if points and points > 0 else 0


def judge(key: Key, attempt: Attempt) -> Verdict:
    """`attempt.hidden` is the run that decides the mark. `attempt.public` is empty until feedback is wanted."""
    if not key.marking:
        return Verdict("unchecked", notes=(Note("asserts", variant="all_hidden"),))
    shares = [_share(*each, attempt) for each in reports(key.marking, attempt.hidden)]
    weights = [trial.weight for trial in key.marking]
    weights = weights if sum(weights) and not attempt.plan.public else [1] * len(weights)
    credit = sum(share * weight for share, weight in zip(shares, weights, strict=True)) / sum(weights)
    if credit >= 1:
        return marked(1, behaviour="right")
    credit = 0 if key.all_or_nothing else credit
    verdicts = [
        _explained(trial, fault, attempt)
        for trial, outcome, report in reports(key.public, attempt.public)
        if (fault := fault_of(trial, outcome, report, attempt.ask_trusted_child))
    ]
    notes = [note for each in verdicts[:_MOST_SHOWN] for note in each.notes]
    notes = [note for number, note in enumerate(notes) if note not in notes[:number]]
    if not notes and key.has_hidden:
        notes = [Note("asserts", variant="hidden")]
    elif not notes:
        notes = [Note("asserts", variant="part")]
    status = "partial" if credit else verdicts[0].status if verdicts else "failed"
    return Verdict(status, credit, tuple(notes), behaviour=fingerprint(repr((shares, notes))))


def _explained(trial: Trial, fault: Fault, attempt: Attempt) -> Verdict:
    blocks = [Block("code", fault.written[:_LONGEST_SHOWN])]
    blocks += [Block("output", fault.got[:_LONGEST_SHOWN], "block.gives")] * bool(fault.got)
    blocks += [Block("output", fault.expected[:_LONGEST_SHOWN], "block.expected")] * bool(fault.expected)
    failure = fault.raised.failure if fault.raised else None
    cause = marked(0)
    if failure and failure.type == "AssertionError" and not failure.frames:
        blocks += [Block("output", failure.message)] * bool(failure.message)
    elif fault.raised:
        cause = attempt.explain(fault.raised)
    hints = [Note("hint", hint=hint) for hint in (trial.hint, attempt.question.hint) if hint]
    return Verdict(cause.status, notes=(Note("asserts", blocks=tuple(blocks)), *cause.notes, *hints))


def probes(_name: str, key: Key) -> tuple[list[Probe], list[Probe]]:
    return probes_of(key.public, key.replaces_cell), probes_of(key.marking, key.replaces_cell)


JUDGE = Judge(Key, judge, probes, judges_failures=True)
