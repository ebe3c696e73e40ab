"""A student's notebook as a marker reads it: text, code, and what the code's cells showed."""

from collections.abc import Iterable, Sequence
from itertools import chain, islice

from msgspec import Struct

from grader.desk.listing import CodeListing, listing
from grader.desk.pictures import PageOfPictures
from grader.desk.privacy import Mask
from grader.desk.saved import Output, SavedNotebook
from grader.records.homework import Cell
from grader.render.words.summary import excerpt
from grader.submission import Submission
from grader.submission.markdown import readable
from grader.submission.pictures import NAMED

MAX_OUTPUTS, MAX_OUTPUT_LINES = 30, 40  # of a cell, and of each of its outputs
MAX_PAGE_CHARACTERS = 500_000  # of Markdown and outputs
_LONGEST_TEXT = 50_000
_ABOVE, _BELOW = 6, 2  # how many cells away an output may be, and still be shown with an answer
_MOST_ABOVE = 3


class Part(Struct, frozen=True):
    """With none of its fields, it stands for what could not be shown."""

    prose: str = ""
    printed: str = ""
    picture: str = ""  # its address


class ShownCell(Struct, frozen=True):
    number: int | None
    code: CodeListing | None
    parts: list[Part]
    is_answer: bool


class NotebookView:
    """One for each page, as the limits are a page's."""

    def __init__(self, submission: Submission, saved: SavedNotebook, mask: Mask) -> None:
        self._submission, self._saved, self._mask = submission, saved, mask
        self._pictures, self._room = PageOfPictures(), MAX_PAGE_CHARACTERS

    def written(self, text: str) -> list[Part]:
        """Markdown, cut where its pictures stand. One whose file is gone keeps its place."""
        return [
            self._picture(self._saved.pictures.get(piece, "")) if place % 2 else Part(self._text(piece))
            for place, piece in enumerate(NAMED.split(text, 100))
            if piece.strip()
        ]

    def whole(self, answer: Sequence[int]) -> list[ShownCell]:
        cells = sorted((*self._submission.cells, *self._submission.prose), key=lambda cell: cell.number or 0)
        modules = self._mask.submission(self._submission).modules.items()
        return [
            *self._shown((cell for cell in cells if cell.source.strip()), answer),
            *(ShownCell(None, listing(source, module=name), [], False) for name, source in modules),
        ]

    def code(self, numbers: Sequence[int]) -> list[CodeListing]:
        cells = (cell for cell in self._submission.cells if cell.number in numbers)
        return [listing(self._mask.text(cell.source), cell.number) for cell in cells]

    def around(self, answer: Sequence[int]) -> list[ShownCell]:
        """The cells with outputs in and near an answer."""
        if not answer:
            return []
        first, last = min(answer), max(answer)
        showing = [cell for cell in self._submission.cells if self._saved.outputs.get(cell.number or 0)]
        above = [cell for cell in showing if first - _ABOVE <= (cell.number or 0) < first]
        rest = [cell for cell in showing if first <= (cell.number or 0) <= last + _BELOW]
        return self._shown(chain(above[-_MOST_ABOVE:], rest), answer)

    def _shown(self, cells: Iterable[Cell], answer: Sequence[int]) -> list[ShownCell]:
        return [
            ShownCell(cell.number, None, self.written(readable(cell.source, cell)), cell.number in answer)
            if cell.is_prose
            else ShownCell(
                cell.number,
                listing(self._mask.text(cell.source), cell.number),
                self._outputs(self._saved.outputs.get(cell.number or 0, [])),
                cell.number in answer,
            )
            for cell in cells
        ]

    def _outputs(self, outputs: Sequence[Output]) -> list[Part]:
        parts = [
            self._picture(each.picture)
            if each.picture
            else Part(printed=excerpt(self._text(excerpt(each.text, MAX_OUTPUT_LINES, 1000)), 50))
            for each in islice(outputs, MAX_OUTPUTS)
        ]
        return parts + [Part()] * (len(outputs) > MAX_OUTPUTS or self._saved.is_too_large)

    def _picture(self, stored: str) -> Part:
        return Part(picture=self._pictures.address(stored))

    def _text(self, text: str) -> str:
        """Empty once the page is full. Names are hidden before it is cut, so that no half of one is left."""
        if self._room <= 0:
            return ""
        shown = self._mask.text(text[: 2 * _LONGEST_TEXT])
        self._room -= len(shown)
        return shown if len(shown) <= _LONGEST_TEXT else f"{shown[:_LONGEST_TEXT]}…"
