"""The one writer of notes as plain text. Each format only lays the text out."""

import textwrap
from collections.abc import Iterable, Iterator

from grader.records.notes import Block, Language, Note, Param, Text
from grader.records.plan import Plan
from grader.records.results import QuestionResult, Result
from grader.records.theme import Theme
from grader.render.words.messages import Catalogue, languages_of, short
from grader.render.words.spans import plain_markdown
from grader.render.words.summary import closing_notes, in_reading_order, score_of
from grader.support.printable import printable


class TextWriter:
    def __init__(self, lang: str, theme: Theme | None = None) -> None:
        self._catalogues = [Catalogue(language, theme) for language in languages_of(lang)]

    def label(self, key: str, /, **params: Param) -> str:
        return " · ".join(catalogue.say(key, **params) for catalogue in self._catalogues)

    def versions(self, text: Text) -> list[str]:
        """An instructor's text in each language, unless they are the same."""
        written = {text.get(catalogue.language): catalogue.language for catalogue in self._catalogues}
        return [plain_markdown(version, language) for version, language in written.items() if version]

    def title(self, exercise: str, plan: Plan) -> str:
        titles = (plain_markdown(plan.title.get(each.language), each.language) for each in self._catalogues)
        return " · ".join(filter(None, [printable(exercise), *dict.fromkeys(titles)]))

    def by_language(self, note: Note) -> dict[Language, str]:
        return {catalogue.language: catalogue.say(note) for catalogue in self._catalogues}

    def sentences(self, note: Note) -> list[str]:
        """One for each language, unless they are the same."""
        return list(dict.fromkeys(self.by_language(note).values()))

    def pieces(self, notes: Iterable[Note]) -> Iterator[tuple[str, str]]:
        """Each text comes after its role: "sentence", "label", or the kind of a block."""
        for note in notes:
            yield from (("sentence", sentence) for sentence in self.sentences(note))
            for block in note.blocks:
                yield from self.block_pieces(block)

    def block_pieces(self, block: Block) -> Iterator[tuple[str, str]]:
        if block.label:
            yield "label", self.label(block.label).removesuffix(":") + ":"
        yield block.kind, printable(block.text).rstrip()

    def notes(self, notes: Iterable[Note]) -> str:
        return "\n".join(
            text if role in ("sentence", "label") else textwrap.indent(text, "    ")
            for role, text in self.pieces(notes)
        )

    def status(self, question: QuestionResult) -> str:
        return f"{self.label(f'status.{question.status}')} ({score_of(question)})"

    def feedback(self, question: QuestionResult) -> str:
        return self.notes(in_reading_order(question.feedback))

    def total(self, result: Result) -> str:
        return f"{self.label('report.score')}: {short(result.score)}/{short(result.max_score)}"

    def overview(self, result: Result) -> str:
        """The score, and all that is said of the submission as a whole."""
        return f"{self.total(result)}\n{self.notes([*closing_notes(result), *result.notes])}".rstrip()
