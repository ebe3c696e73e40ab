"""The search for a small edit with which the student's code passes. The child runs edits; this side judges."""

from collections.abc import Sequence
from itertools import groupby
from typing import Annotated, NamedTuple

import numpy as np
from msgspec import Meta, convert

from grader.compare.case_set import CaseRun, CaseSet
from grader.compare.cases import Case
from grader.compare.comparers.registry import comparer_named
from grader.compare.referee import Referee
from grader.compare.values import leaves, same
from grader.kinds.judging import Mistake
from grader.locating.child import trying
from grader.locating.edits.sites import Topic
from grader.locating.listing import Line, Listing, Place
from grader.records.values import Value, decode, encode
from grader.sandbox.protocol import Outcome, Probe, Session, tool_probe

# Work is counted, in units of about a microsecond, so that a search ends at the same edit on every machine.
WORK = 1_100_000
_SECOND_LINE_WORK = 150_000  # once a line is found, on looking for another that would do as well
_CONFIRMING_WORK = 400_000  # beyond that, so that the last edits to be found can still be confirmed
_REQUEST_WORK, _LISTING_WORK, _COMPARING_WORK, _REFEREE_WORK = 1500, 8, 40, 600
_SECONDS = 5.0  # for one request. Only a child that has gone wrong meets this.
_AT_ONCE, _MOST_LINES, _MOST_CONFIRMED, _LEAST_EVIDENCE = 150, 2, 60, 5
_DESTRUCTIVE = ("surplus", "update", "condition", "return", "indentation")
_Listed = Annotated[list[tuple[int, Topic, int, int | None, Line]], Meta(max_length=500_000)]


class Repair(NamedTuple):
    rank: int
    topic: Topic
    place: Place
    mistake: Mistake | None = None  # the known mistake that is left once this edit is made


class ChildFailed(Exception):
    pass


def is_wrong(run: CaseRun, key: CaseSet) -> bool:
    return bool(run.fault or set(run.outcome.changed) - set(key.may_change))


class Search:
    """Its child sees hidden cases. All that is taken from it after the first is a choice among listed lines."""

    def __init__(self, key: CaseSet, child: Session, referee: Referee, work: float) -> None:
        self._key, self._child, self._referee, self.work = key, child, referee, work
        self.listings: list[Listing] = []
        # Edge cases that may fail for a second reason, such as an overflow.
        self._other_faults: list[int] = []
        # Where a public case runs just one line that is not known to be right.
        self.only_line: Place | None = None

    def repairs(
        self, runs: Sequence[CaseRun], right: Sequence[str], mistakes: Sequence[Mistake]
    ) -> list[Repair]:
        """At most two, on different lines. `right` names the functions that have passed their own questions."""
        key = self._key
        order = sorted(filter(key.is_checkable, range(len(runs))), key=lambda n: _trial_order(runs[n], key))
        failing = [n for n in order if is_wrong(runs[n], key)]
        if not failing:
            return []
        if not runs[failing[0]].case.edge:
            self._other_faults = [n for n in failing if runs[n].case.edge]
            order = [n for n in order if n not in self._other_faults]
        is_hidden = runs[failing[0]].case.hidden
        firsts = [
            n for n in failing if _trial_order(runs[n], key)[:3] == _trial_order(runs[failing[0]], key)[:3]
        ][:3]
        public = [n for n in order if not runs[n].case.hidden][: len(runs) if is_hidden else len(firsts)]
        if _evidence([runs[n].case for n in order[1:]]) < _LEAST_EVIDENCE:
            return []
        self.listings = convert(self._ask(tool_probe(trying.survey, self._encoded(public))), list[Listing])
        reply = self._ask(tool_probe(trying.list_edits, self._encoded(firsts), list(right)))
        chosen, listed = decode(convert(reply, bytes), tuple[int, _Listed])
        self.work -= _LISTING_WORK * len(listed)
        edits = [Repair(rank, topic, Place(line, cell, module)) for rank, topic, line, cell, module in listed]
        if not is_hidden and len({edit.place for edit in edits}) == 1:
            self.only_line = edits[0].place
        order.insert(0, order.pop(order.index(firsts[chosen % len(firsts)])))
        return self._best(edits, order, mistakes)

    def _best(self, edits: list[Repair], order: list[int], mistakes: Sequence[Mistake]) -> list[Repair]:
        found: list[Repair] = []
        beside: list[Repair] = []
        last_work = 0.0
        for (rank, _), group in groupby(range(len(edits)), lambda n: (edits[n].rank, n // _AT_ONCE)):
            work = self.work - last_work
            places = {repair.place for repair in found}
            if work <= 0 or (found and rank > found[0].rank + (len(places) < _MOST_LINES)):
                break
            numbers = [number for number in group if edits[number].place not in places]
            results = self._results(numbers, order[0], work, is_first=True)
            found += [edits[number] for number in self._confirmed(results, order, None)]
            if found and not places:
                last_work = max(0, self.work - _SECOND_LINE_WORK)
            for mistake in mistakes if rank <= 2 and not (found or beside) else ():
                # Taking something away may only hide the real mistake, and leave what looks like a known one.
                making = (edits[number] for number in self._confirmed(results, order, mistake))
                beside += [
                    edit._replace(mistake=mistake) for edit in making if edit.topic not in _DESTRUCTIVE
                ]
        return _likeliest(found or [repair for repair in beside if repair.mistake is beside[0].mistake])

    def _confirmed(
        self, results: list[tuple[Outcome, list[int]]], order: list[int], mistake: Mistake | None
    ) -> list[int]:
        """The edits that pass the first case, and then every other; or that give the results of `mistake`."""
        if mistake and mistake.answer[order[0]] is None:
            return []
        numbers = self._passing(results, order[0], mistake)[:_MOST_CONFIRMED]
        for index in order[1:]:
            if numbers and not (mistake and mistake.answer[index] is None):
                results = self._results(numbers, index, self.work + _CONFIRMING_WORK, is_first=False)
                numbers = self._passing(results, index, mistake)
        for index in self._other_faults if len(numbers) > 1 and not mistake else ():
            results = self._results(numbers, index, self.work + _CONFIRMING_WORK, is_first=False)
            numbers = self._passing(results, index, None) or numbers
        return numbers

    def _passing(
        self, results: list[tuple[Outcome, list[int]]], index: int, mistake: Mistake | None
    ) -> list[int]:
        key, outcomes = self._key, [outcome for outcome, _ in results]
        if mistake:
            self.work -= _COMPARING_WORK * len(results) / 2
            passes = [same(outcome.value, mistake.answer[index], key.tolerance) for outcome in outcomes]
        else:
            is_slow = comparer_named(key.comparer).runs_python
            self.work -= (_REFEREE_WORK if is_slow else _COMPARING_WORK) * len(results)
            runs = key.check([key.cases[index]] * len(outcomes), outcomes, self._referee) if outcomes else []
            passes = [not (is_wrong(run, key) or run.is_undecided) for run in runs]
        return sorted(n for (_, numbers), ok in zip(results, passes, strict=True) if ok for n in numbers)

    def _results(
        self, numbers: list[int], index: int, work: float, is_first: bool
    ) -> list[tuple[Outcome, list[int]]]:
        if work <= 0 or not numbers:
            return []
        reply = self._ask(tool_probe(trying.try_edits, numbers, self._encoded([index])[0], work, is_first))
        spent, results = convert(reply, tuple[float, list[tuple[Value, tuple[str, ...], list[int]]]])
        self.work -= max(0, spent) + _REQUEST_WORK
        asked = set(numbers)
        return [
            (Outcome(value, changed=changed), [number for number in giving if number in asked])
            for value, changed, giving in results[: len(numbers)]
        ]

    def _encoded(self, indices: Sequence[int]) -> list[bytes]:
        return [encode(self._key.cases[index].probe(self._key.call)) for index in indices]

    def _ask(self, probe: Probe) -> Value:
        (outcome,) = self._child.ask([probe], _SECONDS)
        if outcome.failure:
            raise ChildFailed(outcome.failure)
        return outcome.value


def _trial_order(run: CaseRun, key: CaseSet) -> tuple[bool, bool, bool, int]:
    """Small public cases that fail come first: they are the quickest to rule an edit out."""
    return not is_wrong(run, key), run.case.hidden, run.case.edge, run.case.weight


def _evidence(cases: Sequence[Case]) -> int:
    """About how many bits of luck an edit that is nonsense would need, to pass these cases."""
    bits = 0
    for leaf in leaves([case.expected for case in cases]):
        is_array = isinstance(leaf, np.ndarray)
        bits += leaf.size * {"b": 1, "f": _LEAST_EVIDENCE}.get(leaf.dtype.kind, 2) if is_array else 2
    return bits


def _likeliest(repairs: Sequence[Repair]) -> list[Repair]:
    """The first repair of each line. Of equal lines, one with more ways to repair it wins, and then a later one."""
    lines: dict[Place, list[Repair]] = {}
    for repair in repairs:
        lines.setdefault(repair.place, []).append(repair)
    ranked = sorted(lines.values(), key=lambda same: (same[0].rank, -len(same), -same[0].place.line))
    return [same[0] for same in ranked[:_MOST_LINES]]
