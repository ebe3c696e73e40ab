"""What an instructor should do about a class's results, the most pressing first."""

from collections.abc import Iterator

from grader.analytics.stats import ClassStats, QuestionStats
from grader.records.notes import Note

_MISTAKES = 3  # more would bury the rest
_WIDESPREAD = 0.1  # of the class


def next_steps(stats: ClassStats, folder: str) -> list[Note]:
    return list(_steps(stats, folder)) or [Note("stats.next.nothing")]


def question_name(stats: ClassStats, question: QuestionStats) -> str:
    several = len({each.ref.exercise for each in stats.questions}) > 1
    return question.ref.name if several else question.ref.question


def _steps(stats: ClassStats, folder: str) -> Iterator[Note]:
    for each in stats.questions:  # first, since a fix to a spec changes marks
        if each.item.suspect:
            share = f"{each.item.strongest_facility:.0%}"
            yield Note("stats.suspect", {"question": question_name(stats, each), "share": share})
    if waiting := [each for each in stats.questions if each.open]:
        names = ", ".join(question_name(stats, each) for each in waiting)
        count = sum(each.open for each in waiting)
        yield Note("stats.next.mark", {"count": count, "questions": names, "folder": folder})
    if stats.left_out:
        yield Note("stats.next.unread", {"count": stats.left_out})
    mistakes = []
    for each in stats.questions:
        name = question_name(stats, each)
        # A cluster that the grader can diagnose is among the diagnoses already.
        for cluster in (cluster for cluster in each.clusters if not cluster.is_diagnosed):
            mistakes.append(Note("stats.next.hint", {"count": len(cluster.students), "question": name}))
        for found in each.diagnoses:
            mistakes.append(
                Note("stats.next.teach", {"count": found.count, "question": name, "mistake": found.name})
            )
    mistakes.sort(key=lambda note: -int(note.params["count"]))
    least = max(2, _WIDESPREAD * stats.submissions)
    yield from (note for note in mistakes[:_MISTAKES] if int(note.params["count"]) >= least)
