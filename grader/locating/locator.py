"""Adds the wrong line to the verdict on any answer that is run on cases."""

from collections.abc import Sequence
from contextlib import closing, suppress
from typing import NamedTuple

from msgspec import DecodeError, structs

from grader.compare.case_set import CaseRun, CaseSet, shown_run
from grader.compare.referee import ComparerError
from grader.kinds.judging import Attempt, Mistake, Verdict
from grader.locating.listing import marked_line
from grader.locating.searching import WORK, ChildFailed, Search, is_wrong
from grader.locating.telling import what_happened
from grader.records.notes import Note

_WORK_OF_A_CHECK, _CHILD_WORK = 2 * WORK, 50_000
_GARBLED = (ChildFailed, DecodeError, ComparerError)  # the student's code can spoil what its child says


class _Searched(NamedTuple):
    repairs: Sequence[Note] = ()
    only_line: Sequence[Note] = ()


class Locator:
    """One for each check, whose questions share a limit of work."""

    def __init__(self) -> None:
        self._work = float(_WORK_OF_A_CHECK)

    def with_line(
        self,
        verdict: Verdict,
        key: CaseSet,
        attempt: Attempt,
        right: Sequence[str],
        mistakes: Sequence[Mistake] = (),
    ) -> Verdict:
        """`right` names the answers that passed by themselves, and their helpers. They are not suspected."""
        try:
            return self._with_line(verdict, key, attempt, right, mistakes)
        except Exception:  # the mark is final, and a fault here must not open it again
            import logging

            logging.getLogger("grader").exception("the search for a wrong line could not be completed")
            return verdict

    def _with_line(
        self,
        verdict: Verdict,
        key: CaseSet,
        attempt: Attempt,
        right: Sequence[str],
        mistakes: Sequence[Mistake],
    ) -> Verdict:
        runs = key.check(key.cases, attempt.public + attempt.hidden, attempt.referee)
        if not (wrong := [run for run in runs if is_wrong(run, key)]):
            return verdict
        notes, codes = verdict.notes, {note.code for note in verdict.notes}
        is_explained = "known_mistake" in codes and "second_mistake" not in codes
        found, only_line = self._search(key, attempt, runs, right, () if is_explained else mistakes)
        told: list[Note] = []
        if not found and (public := [run for run in wrong if not run.case.hidden]):
            with suppress(*_GARBLED):
                told = what_happened(key, attempt, shown_run(public))
            found = () if any(note.code == "line" for note in told) else only_line
        opening = 1 + any(note.key == "wrong.named" for note in notes[1:2])
        new = (note for note in found if note not in notes)
        return structs.replace(verdict, notes=(*notes[:opening], *new, *notes[opening:], *told))

    def _search(
        self,
        key: CaseSet,
        attempt: Attempt,
        runs: list[CaseRun],
        right: Sequence[str],
        mistakes: Sequence[Mistake],
    ) -> _Searched:
        is_called = any(run.outcome.failure.frames if run.outcome.failure else True for run in runs)
        if self._work <= 0 or not attempt.open_child or not is_called:
            return _Searched()
        allowed = min(WORK, self._work)
        with closing(attempt.open_child()) as child:
            search = Search(key, child, attempt.referee, allowed)
            try:
                repairs = search.repairs(runs, right, mistakes)
            except _GARBLED:
                self._work -= allowed
                return _Searched()
        self._work -= allowed - search.work + _CHILD_WORK
        notes: list[Note] = []
        for repair in repairs:
            if code := marked_line(repair.place, search.listings):
                notes.append(Note("line", repair.place.params, "or" if notes else repair.topic, (code,)))
        if notes and repairs[0].mistake:
            notes += [repairs[0].mistake.note, Note("second_mistake")]
        if (place := search.only_line) and (code := marked_line(place, search.listings)):
            return _Searched(notes, [Note("line", place.params, "only", (code,))])
        return _Searched(notes)
