"""The file that a student starts from."""

from collections.abc import Iterable, Iterator, Sequence

from grader.records.notes import Text
from grader.records.plan import Plan, Question
from grader.records.theme import Theme
from grader.render.formats.terminal import wrap
from grader.render.words.messages import Catalogue, languages_of
from grader.render.words.spans import plain_markdown
from grader.render.words.summary import ground_rules, instructions, whose_data
from grader.support.printable import printable

_WIDTH = 100


def starter_source(plan: Plan, lang: str = "en", theme: Theme | None = None) -> str:
    catalogues = [Catalogue(language, theme) for language in languages_of(lang)]
    # No instructor's text in the first two lines, where "coding: x" would name the file's encoding.
    head = [plan.exercise, "", *_plain(plan.title, catalogues)]
    head += [catalogue.say("starter.how", exercise=plan.exercise) for catalogue in catalogues]
    head += [catalogue.say(rule) for rule in ground_rules(plan) for catalogue in catalogues]
    if whose := whose_data(plan):
        head += [catalogue.say(whose) for catalogue in catalogues]
    opening = "\n\n".join(
        filter(None, [_comment(head), _comment(_plain(plan.statement, catalogues)), plan.setup])
    )
    parts = [opening.rstrip()]
    for question in plan.questions:
        if question.section:
            parts.append(_comment(_plain(question.section, catalogues)))
        parts.append(f"{_comment(_question(question, catalogues))}\n{question.starter.rstrip()}")
    return "\n\n\n".join(parts) + "\n"


def starter_notebook(plan: Plan, lang: str = "en", theme: Theme | None = None) -> str:
    """The handout's notebook."""
    from grader.render.handout import Handouts

    return Handouts(lang, theme).notebook(plan)


def _plain(text: Text, catalogues: Sequence[Catalogue]) -> list[str]:
    versions = {text.get(catalogue.language): catalogue.language for catalogue in catalogues}
    return [plain_markdown(version, language) for version, language in versions.items() if version]


def _question(question: Question, catalogues: Sequence[Catalogue]) -> Iterator[str]:
    points = " · ".join(catalogue.say("report.points", count=question.points) for catalogue in catalogues)
    yield f"--- {question.id} ({points}) ---"
    yield from _plain(question.prompt, catalogues)
    for label, option in question.options.items():
        yield f"  {label}: {' · '.join(_plain(option, catalogues))}"
    yield from (catalogue.say(note) for note in instructions(question) for catalogue in catalogues)
    yield from (f"  {line}" for line in question.example.splitlines())


def _comment(texts: Iterable[str]) -> str:
    lines = (line for text in texts for line in printable(text).splitlines() or [""])
    return "\n".join(folded.rstrip() for line in lines for folded in wrap(line, _WIDTH, "# "))
