"""What checks say: codes and parameters. The message catalogues make the words."""

from typing import Literal

from msgspec import Struct

Language = Literal["en", "he"]
LANGUAGES: tuple[Language, ...] = ("en", "he")
Param = str | int | float
LINE_MARK = ">"  # opens the marked row of a block, so that plain text shows it too


class Text(Struct, frozen=True):
    """An instructor's Markdown, with `$LaTeX$`, in each language."""

    en: str = ""
    he: str = ""

    def __bool__(self) -> bool:
        return bool(self.en or self.he)

    def get(self, language: Language) -> str:
        """The text in `language`, or in the other one where that is all there is."""
        return (self.he if language == "he" else self.en) or self.en or self.he


class Block(Struct, frozen=True, omit_defaults=True):
    """Something shown under a note, always left to right. `text` may come from a student."""

    kind: Literal["code", "output", "math"]
    text: str
    label: str = ""  # a catalogue key
    latex: str = ""  # for "math"; `text` is then the same formula for a terminal
    marked_row: int = 0  # of `text`, counted from 1: the line that the note is about


class Note(Struct, frozen=True, omit_defaults=True):
    """One piece of feedback. Its words are the catalogue's `code`, or `code.variant`."""

    code: str
    params: dict[str, Param] = {}
    variant: str = ""
    blocks: tuple[Block, ...] = ()
    hint: Text | None = None  # the instructor's words; a note with a hint needs no catalogue entry

    @property
    def key(self) -> str:
        return f"{self.code}.{self.variant}" if self.variant else self.code
