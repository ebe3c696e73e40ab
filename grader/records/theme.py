"""How a course makes the pages its own."""

from msgspec import Struct

from grader.records.notes import Text


class Theme(Struct, frozen=True):
    name: Text = Text()
    logo: bytes = b""
    logo_type: str = ""  # "png", "jpeg" or "svg"
    overrides: dict[str, str] = {}  # the course's own templates and catalogues, by path under `templates/`
