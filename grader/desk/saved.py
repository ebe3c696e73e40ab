"""The outputs and pictures that a student's notebook file holds. Nothing in them can be trusted."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from msgspec import Struct

from grader.submission import Submission, UnreadableSubmission
from grader.submission.pictures import attached, joined, pasted, picture_id
from grader.submission.reading import decode_notebook, read_cells

MAX_NOTEBOOK_BYTES = 50_000_000
_PICTURE_TYPES = ("image/png", "image/jpeg", "image/gif", "image/webp", "image/svg+xml", "png", "jpeg")
_COLOURS = re.compile(r"\x1b\[[\d;?]*[A-Za-z]")


class Output(Struct, frozen=True):
    text: str = ""
    picture: str = ""  # in base64, or SVG as it is


class SavedNotebook(Struct, frozen=True):
    outputs: dict[int, list[Output]] = {}  # by cell
    pictures: dict[str, str] = {}  # of the Markdown cells, by id
    is_too_large: bool = False


def saved_in(files: Mapping[str, bytes], submission: Submission) -> SavedNotebook:
    """Of the file, among an attempt's, that `submission` was read from."""
    paths = sorted(files, key=lambda path: not path.endswith(submission.name))
    wanted = {cell for cell in (*submission.cells, *submission.prose) if cell.number}
    for path in (path for path in paths if wanted and files[path]):
        with suppress(UnreadableSubmission):
            if wanted <= set(read_cells(files[path], path)):
                is_too_large = len(files[path]) > MAX_NOTEBOOK_BYTES
                return SavedNotebook(is_too_large=True) if is_too_large else _read(files[path])
    return SavedNotebook()


def _read(data: bytes) -> SavedNotebook:
    """The file's cells are known to be readable, but not what is in them."""
    try:
        notebook = decode_notebook(data, dict[str, Any])
    except (ValueError, RecursionError):
        return SavedNotebook()
    cells = notebook.get("cells") or [cell for sheet in notebook["worksheets"] for cell in sheet["cells"]]
    pictures = (
        picture
        for cell in cells
        for picture in (*attached(cell.get("attachments")).values(), *pasted(joined(cell.get("source"))))
    )
    return SavedNotebook(
        {number: list(_outputs(cell.get("outputs"))) for number, cell in enumerate(cells, 1)},
        {picture_id(picture): picture for picture in pictures},
    )


def _outputs(stored: object) -> Iterator[Output]:
    """An output in HTML or JavaScript, such as a table, gives the plain text that is saved with it."""
    for output in stored if isinstance(stored, list) else ():
        data = output.get("data", output) if isinstance(output, dict) else None
        if not isinstance(data, dict):
            continue
        if picture := next(filter(None, (joined(data.get(kind)) for kind in _PICTURE_TYPES)), ""):
            yield Output(picture=picture)
            continue
        error = ": ".join(filter(None, (joined(data.get(key)) for key in ("ename", "evalue"))))
        texts = (joined(data.get(key)) for key in ("text/markdown", "text/plain", "text"))
        lines = _COLOURS.sub("", next(filter(None, texts), error)).split("\n")
        # A progress bar writes over its own line.
        if text := "\n".join(line.rstrip("\r").rpartition("\r")[2] for line in lines).strip("\n"):
            yield Output(text)
