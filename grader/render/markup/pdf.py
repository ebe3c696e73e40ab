"""Typst source to PDF."""

import tempfile
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from grader.records.theme import Theme
from grader.support.errors import InputError

if TYPE_CHECKING:
    from typst import Fonts


class TypesettingError(InputError):
    """Typst refused a document, or warned of it."""


@cache
def _fonts() -> "Fonts":
    try:
        import fontpkg
        import typst

        folders = [fontpkg.path(family).parent for family in ("Heebo", "Frank Ruhl Libre")]
    except (ImportError, LookupError) as error:
        raise InputError(
            "a PDF needs the pdf extra. In the grader's checkout, run: pip install '.[pdf]'"
        ) from error
    return typst.Fonts(include_system_fonts=False, font_paths=[*folders])


def require_pdf() -> None:
    """Raises InputError where the pdf extra is not installed."""
    _fonts()


def compile_pdf(source: str, theme: Theme) -> tuple[bytes, list[str]]:
    """The PDF and Typst's warnings."""
    fonts = _fonts()
    import typst

    # A document may read the files in its folder, so only the logo lies beside it.
    with tempfile.TemporaryDirectory() as root:
        Path(root, "logo").write_bytes(theme.logo)
        main = Path(root, "main.typ")
        main.write_text(source, encoding="utf-8")
        try:
            pdf, warnings = typst.compile_with_warnings(main, font_paths=fonts, ignore_system_fonts=True)
        except typst.TypstError as error:
            culprit = " (the course's logo)" if theme.logo and "image" in error.message else ""
            raise TypesettingError(f"the PDF could not be typeset: {error.message}{culprit}") from error
    return pdf, [warning.message for warning in warnings]
