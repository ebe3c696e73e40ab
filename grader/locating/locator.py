"""Adds the wrong line to the verdict on any answer that is run on cases."""

from collections.abc import Sequence
from contextlib import closing

from msgspec import ValidationError, structs

from grader.compare.case_set import CaseRun, CaseSet, shown_run
from grader.compare.referee import ComparerError
from grader.kinds.judging import Attempt, Mistake, Verdict
from grader.locating.listing import marked_line
from grader.locating.searching import WORK, ChildFailed, Search, is_wrong
from grader.locating.telling import what_happened
from grader.records.notes import Note

_WORK_OF_A_CHECK, _CHILD_WORK = 2 * WORK, 50_000


class Locator:
    """One for each check, whose questions share a limit of work."""

    def __init__(self, right: Sequence[str]) -> None:
        """`right` names the answers that passed by themselves, and their helpers. They are not suspected."""
        self._right, self._work = right, float(_WORK_OF_A_CHECK)

    def with_line(
        self, verdict: Verdict, key: CaseSet, attempt: Attempt, mistakes: Sequence[Mistake]
    ) -> Verdict:
        runs = key.check(key.cases, attempt.public + attempt.hidden, attempt.referee)
        wrong = [run for run in runs if is_wrong(run, key)]
        if not wrong:
            return verdict
        codes = {note.code for note in verdict.notes}
        is_known = "known_mistake" in codes and "second_mistake" not in codes
        notes = verdict.notes
        try:
            if found := self._repairs(key, attempt, runs, () if is_known else mistakes):
                verdict_ends = 1 + any(note.key == "wrong.named" for note in notes[1:2])
                new = (note for note in found if note not in notes)
                notes = (*notes[:verdict_ends], *new, *notes[verdict_ends:])
            elif public := [run for run in wrong if not run.case.hidden]:
                notes = (*notes, *what_happened(key, attempt, shown_run(public)))
        except (ValidationError, ComparerError):  # the student's code can garble what its child says
            pass
        return structs.replace(verdict, notes=notes)

    def _repairs(
        self, key: CaseSet, attempt: Attempt, runs: list[CaseRun], mistakes: Sequence[Mistake]
    ) -> list[Note]:
        is_called = any(run.outcome.failure.frames if run.outcome.failure else True for run in runs)
        if self._work <= 0 or not attempt.open_child or not is_called:
            return []
        allowed = min(WORK, self._work)
        with closing(attempt.open_child()) as child:
            search = Search(key, child, attempt.referee, allowed)
            try:
                repairs = search.repairs(runs, self._right, mistakes)
            except ChildFailed:
                self._work -= allowed
                return []
        self._work -= allowed - search.work + _CHILD_WORK
        notes: list[Note] = []
        for repair in repairs:
            if code := marked_line(repair.place, search.listings):
                variant = "or" if notes else repair.topic
                notes.append(Note("line", repair.place.params, variant, (code,)))
        if notes and repairs[0].mistake:
            notes += [repairs[0].mistake.note, Note("second_mistake")]
        return notes
