"""A class's statistics for the terminal, as JSON and as a page."""

from collections.abc import Iterator
from typing import Any

from msgspec import structs

from grader.analytics.next_steps import next_steps, question_name
from grader.analytics.stats import BINS, ClassStats, Diagnosis, Example, QuestionStats
from grader.desk import listing
from grader.desk.questions import QuestionRef
from grader.gradebook.answer_code import statements_of
from grader.gradebook.store import Gradebook
from grader.records.figures import Figure, Series
from grader.records.notes import Language, Text
from grader.render.markup.pages import Pages
from grader.render.words.messages import Catalogue
from grader.support.printable import printable

_LISTED = 8
_BAR = 30  # characters


def _percent(share: float | None) -> str:
    return "–" if share is None else f"{share:.0%}"


def _signed(value: float | None) -> str:
    return "–" if value is None else f"{round(value, 2) + 0:.2f}".replace("-", "−")


def _commonest(stats: ClassStats) -> list[tuple[QuestionStats, Diagnosis]]:
    found = [(each, diagnosis) for each in stats.questions for diagnosis in each.diagnoses]
    return sorted(found, key=lambda pair: -pair[1].count)


def to_terminal(stats: ClassStats, folder: str, catalogue: Catalogue) -> str:
    return printable("\n".join(_lines(stats, folder, catalogue)))


def _lines(stats: ClassStats, folder: str, catalogue: Catalogue) -> Iterator[str]:
    say, spread = catalogue.say, stats.distribution
    names = {each.ref: question_name(stats, each) for each in stats.questions}
    yield f"{say('stats.next')}:"
    for place, step in enumerate(next_steps(stats, folder), 1):
        yield f"  {place}. {say(step).replace('**', '')}"
    if commonest := _commonest(stats)[:_LISTED]:
        yield f"\n{say('stats.commonest')}:"
    for each, diagnosis in commonest:
        words = " ".join(say(diagnosis.note).split())
        yield f"  {diagnosis.count:5}  {names[each.ref]}, {diagnosis.name}: {words}"
    clusters = [(each, cluster) for each in stats.questions for cluster in each.clusters]
    if clusters:
        entries = "; the report has `mistakes` entries" * any(cluster.entry for _, cluster in clusters)
        yield f"\n{say('stats.clusters')} ({len(clusters)}{entries}):"
    for each, cluster in sorted(clusters, key=lambda pair: -len(pair[1].students))[:_LISTED]:
        answer = " ".join(cluster.example.result.answer.split())[:70]
        yield f"  {len(cluster.students):5}  {names[each.ref]}: {answer or f'as {cluster.example.student} wrote it'}"
    yield ""
    yield say("stats.submissions", count=stats.submissions)
    for key, count in (("stats.open_marks", stats.with_open_marks), ("stats.left_out", stats.left_out)):
        yield from [say(key, count=count)] * bool(count)
    if spread:
        yield f"\nMean {spread.mean:.1f}%, median {spread.quartiles[2]:.1f}%, standard deviation {spread.deviation:.1f}"
        for place, count in enumerate(spread.counts):
            if any(spread.counts[: place + 1]):
                bar = "█" * -(-_BAR * count // max(spread.counts))
                yield f"  {100 * place // BINS:2}–{100 * (place + 1) // BINS:<3} {count:5} {bar}".rstrip()
    width = max(map(len, ["Question", *names.values()]))
    yield f"\n{'Question':{width}}  Mean mark  Discrimination  Unanswered  Open"
    for each in stats.questions:
        figures = f"{_percent(each.item.facility):>9}  {_signed(each.item.discrimination):>14}"
        yield f"{names[each.ref]:{width}}  {figures}  {each.unanswered:10}  {each.open:4}"


def to_data(stats: ClassStats, folder: str, catalogue: Catalogue) -> dict[str, Any]:
    return structs.asdict(stats) | {
        "format": 1,
        "next": [{"code": step.code, "text": catalogue.say(step)} for step in next_steps(stats, folder)],
        "questions": [_question_data(each, catalogue) for each in stats.questions],
    }


def _question_data(each: QuestionStats, catalogue: Catalogue) -> dict[str, Any]:
    def example(shown: Example) -> dict[str, str]:
        return {"student": shown.student, "answer": printable(shown.result.answer)}

    item = structs.asdict(each.item) | {"strongest": len(each.item.strongest)}
    return {
        "exercise": each.ref.exercise,
        "id": each.ref.question,
        "max_score": each.question.points,
        "open": each.open,
        "unanswered": each.unanswered,
        **item,
        "mistakes": [
            {"name": d.name, "known": d.known, "count": d.count, "text": catalogue.say(d.note)}
            | {"example": example(d.example)}
            for d in each.diagnoses
        ],
        "clusters": [
            structs.asdict(cluster) | {"example": example(cluster.example)} for cluster in each.clusters
        ],
    }


def to_html(stats: ClassStats, book: Gradebook, language: Language) -> str:
    def code_of(example: Example, ref: QuestionRef) -> list[listing.CodeListing]:
        submission = book.submission(example.student, ref.exercise)
        statements = statements_of(submission, ref.question) if submission else []
        return [
            listing.listing(source, first=line)
            for source, _, line in statements
            if source != "import numpy as np"
        ]

    theme = book.assignment().theme
    figure = None
    if stats.distribution:
        say = Catalogue(language, theme).say
        edges = [100 * place / BINS for place in range(BINS + 1)]
        bars = Series("bars", edges, list(map(float, stats.distribution.counts)))
        labels = (Text(**{language: say(key)}) for key in ("stats.x_label", "stats.y_label"))
        figure = Figure(Text(), (bars,), next(labels), next(labels))
    return Pages(language, theme).render(
        "html/stats.html",
        stats=stats,
        steps=next_steps(stats, str(book.folder)),
        plans=book.plans(),
        figure=figure,
        commonest=_commonest(stats)[: 2 * _LISTED],
        code_of=code_of,
        percent=_percent,
        signed=_signed,
    )
