"""How a course makes the pages its own."""

from typing import Literal

from msgspec import Struct

from grader.records.notes import Language, Text


class Theme(Struct, frozen=True):
    name: Text = Text()
    logo: bytes = b""
    logo_type: str = ""  # "png", "jpeg" or "svg"
    overrides: dict[str, str] = {}  # the course's own templates and catalogues, by path under `templates/`
    lang: Literal["en", "he", "both"] = "both"

    @property
    def language(self) -> Language:
        """For what has room for only one."""
        return "he" if self.lang == "he" else "en"
