"""Where no edit repairs the code: what happened on a small public case, and at which line."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from msgspec import convert, structs

from grader.compare.case_set import CaseRun, CaseSet
from grader.compare.cases import Case
from grader.compare.comparers.registry import comparer_named
from grader.compare.literals import literal
from grader.compare.values import is_finite, leaves
from grader.kinds.judging import Attempt
from grader.locating.child import watching
from grader.locating.listing import Listing, Place, cut, marked_line
from grader.locating.shrinking import Inputs, shrunk
from grader.locating.story import MOST_ROWS, Event, Story, Symptom
from grader.records.notes import Block, Note
from grader.records.values import encode
from grader.sandbox.protocol import Failure, Frame, tool_probe


class _Signs(NamedTuple):
    """The arguments of `watch`."""

    symptom: Symptom
    shape: list[int]
    kept: list[str]


def what_happened(key: CaseSet, attempt: Attempt, shown: CaseRun) -> list[Note]:
    failure, signs = shown.outcome.failure, _signs(key, shown)
    if failure and not failure.frames:  # it was never called, or Python itself went down
        return []
    story = _story(key, attempt, shown.case, signs)
    event = _event(story, failure)
    smaller = _shrunk(key, attempt, shown, signs, event) if story else shown.case
    blocks = []
    if smaller is not shown.case and (again := _story(key, attempt, smaller, signs)):
        story, event = again, event and (again.event or event)
        blocks.append(Block("code", smaller.pasteable(key.call), "block.smaller"))
        if not event or event.what == "returned":
            blocks.append(Block("output", literal(smaller.as_returned, digits=6), "block.expected"))
    table = [Block("output", _table(story), "block.steps")] if story and len(story.rows) > 1 else []
    own_lines = [Listing.of(_place(frame), [frame.source]) for frame in failure.frames] if failure else []
    code = event and marked_line(event.place, [*(story.listings if story else ()), *own_lines])
    if not (event and code):
        return [Note("steps", blocks=(*blocks, *table))] if table and not failure else []
    if event.what in ("returned", "ended"):
        blocks += table
    elif event.values:
        blocks.append(Block("output", "\n".join(event.values), "block.values"))
    params = event.place.params | ({"name": event.detail} if event.detail else {})
    params |= {"shape": str(tuple(signs.shape))} if event.what == "wrong_shape" else {}
    return [Note("line", params, event.what, (code, *blocks))]


def _signs(key: CaseSet, run: CaseRun) -> _Signs:
    got = run.outcome.value
    kept = sorted(set(run.outcome.changed) - set(key.may_change))
    if run.outcome.failure or not run.fault:
        return _Signs("", [], kept)
    if got is None or not is_finite(got):
        return _Signs("none" if got is None else "not_finite", [], kept)
    given = [np.shape(leaf) for leaf in leaves(run.case.sent(key.call)) if isinstance(leaf, np.ndarray)]
    for part, right in zip(leaves(got), leaves(run.case.expected), strict=False):
        is_wrong = (
            isinstance(part, np.ndarray) and isinstance(right, np.ndarray) and part.shape != right.shape
        )
        # A shape that an input has is no sign of anything.
        if is_wrong and run.fault.code == "shape" and part.ndim and part.shape not in given:
            return _Signs("wrong_shape", list(part.shape), kept)
    return _Signs("", [], kept)


def _story(key: CaseSet, attempt: Attempt, case: Case, signs: _Signs) -> Story | None:
    (outcome,) = attempt.ask_unmarked_child(
        [tool_probe(watching.watch, encode(case.probe(key.call)), *signs)]
    )
    return None if outcome.failure else convert(outcome.value, Story)


def _place(frame: Frame) -> Place:
    return Place(frame.line, frame.cell, cut(frame.file))


def _event(story: Story | None, failure: Failure | None) -> Event | None:
    """The watched run is cut short, so it is believed only where it agrees with the real one."""
    event = story and story.event
    if not failure:
        return event if event and event.what not in ("raised", "endless") else None
    if failure.kind != "exception":
        return event if event and event.what == "endless" else None
    frames: Sequence[Frame] = failure.frames
    if failure.type == "RecursionError":  # any line may be the one that meets the limit
        frames = [frame for frame in frames if f"{frame.function}(" in frame.source] or frames
    elif event and event.what == "raised" and event.detail == failure.type:
        return structs.replace(event, place=_place(frames[-1]))
    return Event("raised", _place(frames[-1]), cut(failure.type))


def _shrunk(key: CaseSet, attempt: Attempt, run: CaseRun, signs: _Signs, event: Event | None) -> Case:
    """Only the reference can tell that smaller inputs are still fair, and what is right for them."""
    ask_reference, case = attempt.ask_reference, run.case
    is_slow = event and event.what == "endless"
    if not ask_reference or not comparer_named(key.comparer).has_one_answer or signs.symptom == "wrong_shape":
        return case

    def still_fails(inputs: Inputs) -> bool:
        nonlocal case
        smaller = Case(inputs, seed=case.seed)
        (right,) = ask_reference([smaller.probe(key.call)])
        if right.failure or right.value is None or not is_finite(right.value):
            return False
        smaller = smaller.expecting(right.value)
        fails = True
        if event:
            story = _story(key, attempt, smaller, signs)
            fails = bool(
                story and story.event and structs.astuple(story.event)[:3] == structs.astuple(event)[:3]
            )
        if fails and (not event or event.what == "returned"):
            (outcome,) = attempt.ask_unmarked_child([smaller.probe(key.call)])
            fails = not outcome.failure and bool(key.check([smaller], [outcome], attempt.referee)[0].fault)
        case = smaller if fails else case
        return fails

    if not is_slow and (event or not run.outcome.failure):
        usual = [other.sent(key.call) for other in key.cases if not (other.hidden or other.edge)]
        shrunk(case.sent(key.call), usual, still_fails)
    return case


def _table(story: Story) -> str:
    width = max(len(str(row.place.line)) for row in story.rows)
    lines = [f"{row.place.line:{width}} | {row.values}" for row in story.rows]
    if story.skipped:
        lines.insert(MOST_ROWS * 2 // 3, f"{'…':>{width}} |")
    return "\n".join(lines)
