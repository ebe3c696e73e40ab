"""Alike submissions for the terminal, as JSON and side by side on a page."""

from collections.abc import Sequence
from typing import Any

from grader.analytics.similar import Comparison, Pair, matches, same_exercise
from grader.desk import listing
from grader.gradebook.people import as_listed
from grader.gradebook.store import Gradebook
from grader.records.notes import Language
from grader.render.markup.pages import Pages
from grader.render.words.messages import Catalogue
from grader.support.printable import printable


def to_terminal(comparisons: Sequence[Comparison], top: int, catalogue: Catalogue) -> str:
    lines, say = [], catalogue.say
    for each in comparisons:
        found = say("similar.pairs", count=len(each.pairs)) if each.pairs else say("similar.none")
        lines.append(f"{each.plan.exercise}: {say('stats.submissions', count=each.compared)} {found}")
        if older := each.index.size - each.compared:
            lines.append(say("similar.earlier", count=older))
        lines += [say("similar.partners", count=each.partners)] * bool(each.partners)
        lines += ["  Evidence  Share  Students"] * bool(each.pairs)
        for pair in each.pairs[:top]:
            wrong = f"; the same wrong {', '.join(pair.wrong_answers)}" * bool(pair.wrong_answers)
            who = " and ".join(pair.students) + f" (of {pair.earlier})" * bool(pair.earlier)
            lines.append(f"  {pair.evidence:8.0f}  {pair.share:5.0%}  {who}{wrong}")
        lines += [f"  … and {len(each.pairs) - top} more; see --top"] * (len(each.pairs) > top)
    lines += [say("similar.caution")] * any(each.pairs for each in comparisons)
    return printable("\n".join(lines))


def to_data(comparisons: Sequence[Comparison]) -> dict[str, Any]:
    exercises = [
        {
            "exercise": c.plan.exercise,
            "compared": c.compared,
            "earlier": c.index.size - c.compared,
            "threshold": round(c.index.threshold, 1),
            "partners": c.partners,
        }
        for c in comparisons
    ]
    return {"format": 1, "exercises": exercises, "pairs": [pair for c in comparisons for pair in c.pairs]}


def to_html(
    comparisons: Sequence[Comparison],
    top: int,
    book: Gradebook,
    earlier: Sequence[Gradebook],
    language: Language,
) -> str:
    books = {"": book} | {str(each.folder): each for each in earlier}
    sections = [
        (each, [_beside(book, books[pair.earlier], pair, each) for pair in each.pairs[:top]])
        for each in comparisons
    ]
    names = {
        (folder, student.id): student.name
        for folder, each in books.items()
        for student in as_listed(each.students(), each.roster())
    }
    return Pages(language, book.assignment().theme).render(
        "html/similar.html", sections=sections, names=names
    )


def _beside(book: Gradebook, other: Gradebook, pair: Pair, comparison: Comparison) -> dict[str, Any]:
    first = book.submission(pair.students[0], pair.exercise)
    second = other.submission(pair.students[1], same_exercise(other, comparison.plan))
    if not (first and second):  # a batch has just replaced one of them
        return {"pair": pair, "rows": [], "wrong": [], "files": []}
    rows = [
        [
            listing.listing(each.unit.source, each.unit.cell, each.module, each.unit.line, lit)
            for each, lit in zip(match.statements, match.lines, strict=True)
        ]
        for match in matches(first, second, comparison)
    ]
    entry = book.entry(pair.students[0], pair.exercise)
    return {
        "pair": pair,
        "rows": rows,
        "wrong": [result for name in pair.wrong_answers if entry and (result := entry.question(name))],
        "files": [(submission.name, listing.whole(submission)) for submission in (first, second)],
    }
