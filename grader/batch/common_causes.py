"""What went wrong for much of a class at once. It is more likely the course's to fix than the students'."""

from collections import Counter
from collections.abc import Iterator

from grader.records.results import QuestionResult, Result
from grader.render.words.messages import Catalogue
from grader.support.printable import printable

_FEWEST = 2
_MOST_SHOWN = 3
_LONGEST = 200
_say = Catalogue("en").say


class CommonCauses:
    def __init__(self) -> None:
        self._handed_in: Counter[str] = Counter()
        self._causes: Counter[tuple[str, str]] = Counter()
        self._packages: Counter[str] = Counter()

    def add(self, result: Result) -> None:
        """One student's result for one exercise that they handed in."""
        self._handed_in[result.exercise] += 1
        notes = [note for question in result.questions for note in question.feedback]
        self._packages.update(
            {str(note.params["package"]) for note in notes if note.code == "missing_library"}
        )
        causes = [_say(note) for note in result.notes if note.code == "unreadable"]
        causes += filter(None, map(_cause, result.questions))
        self._causes.update((result.exercise, cause) for cause in dict.fromkeys(causes))

    def lines(self) -> Iterator[str]:
        if self._packages:
            needs = ", ".join(f"{name} ({count})" for name, count in self._packages.most_common())
            yield f"This machine lacks libraries that submissions need: {needs}. Those marks are open."
            yield f"  Run `pip install {' '.join(sorted(self._packages))}`, and then run this batch again."
            yield "  If the course does not allow a library, give those answers their marks with `grade mark`."
        shared = [
            f"{count} of {self._handed_in[exercise]} submissions of {exercise} fail for the same cause: {cause}"
            for (exercise, cause), count in self._causes.most_common()
            if count >= _FEWEST and 2 * count > self._handed_in[exercise]
        ]
        yield from shared[:_MOST_SHOWN]


def _cause(question: QuestionResult) -> str:
    """A wrong answer is no cause: the statistics tell of those."""
    note = question.feedback[0] if question.feedback else None
    if note is None or question.status not in ("error", "timeout", "missing") or note.variant == "untouched":
        return ""
    if question.status == "timeout":
        return f"`{question.id}` runs out of time."
    if question.status == "missing":
        return f"`{question.id}` is not defined."
    raised = note.code == "error" and note.params and note.blocks
    said = note.blocks[0].text.rpartition("\n")[2] if raised else _say(note)
    return " ".join(printable(said).split())[:_LONGEST]
