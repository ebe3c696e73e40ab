"""A result's parts as unfolded plain text, for formats that lay them out themselves."""

import textwrap
from collections.abc import Iterable

from grader.records.notes import Note, Param
from grader.records.results import QuestionResult, Result
from grader.records.theme import Theme
from grader.render.words.messages import Catalogue, languages_of, short
from grader.render.words.summary import closing_notes, in_reading_order, score_of
from grader.support.printable import printable


class Wording:
    def __init__(self, lang: str, theme: Theme | None = None) -> None:
        self._catalogues = [Catalogue(language, theme) for language in languages_of(lang)]

    def label(self, key: str, /, **params: Param) -> str:
        return " · ".join(catalogue.say(key, **params) for catalogue in self._catalogues)

    def sentences(self, note: Note) -> list[str]:
        """One for each language."""
        return list(dict.fromkeys(catalogue.say(note) for catalogue in self._catalogues))

    def notes(self, notes: Iterable[Note]) -> str:
        lines = []
        for note in notes:
            lines += self.sentences(note)
            for block in note.blocks:
                lines += [f"{self.label(block.label)}:"] if block.label else []
                lines.append(textwrap.indent(printable(block.text).rstrip(), "    "))
        return "\n".join(lines)

    def status(self, question: QuestionResult) -> str:
        return f"{self.label(f'status.{question.status}')} ({score_of(question)})"

    def feedback(self, question: QuestionResult) -> str:
        return self.notes(in_reading_order(question.feedback))

    def total(self, result: Result) -> str:
        return f"{self.label('report.score')}: {short(result.score)}/{short(result.max_score)}"

    def overview(self, result: Result) -> str:
        """The score, and all that is said of the submission as a whole."""
        return f"{self.total(result)}\n{self.notes([*closing_notes(result), *result.notes])}".rstrip()
