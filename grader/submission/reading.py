"""A file's bytes into cells of code."""

import hashlib
import io
import re
import tokenize
from pathlib import PurePosixPath
from typing import TypeVar

import msgspec
from msgspec import Struct

from grader.records.homework import Cell
from grader.records.notes import Param
from grader.submission.pictures import attached, picture_id
from grader.submission.records import (
    MAX_CELLS,
    MAX_CODE_CHARACTERS,
    MAX_FILE_BYTES,
    Submission,
    UnreadableSubmission,
)
from grader.submission.siblings import Fetch, Listing, find_modules

T = TypeVar("T")
_OTHER_FORMATS = {
    "PDF": rb"%PDF-",
    "ZIP": rb"PK\x03\x04",
    "RAR": rb"Rar!\x1a",
    "RTF": rb"\{\\rtf",
    "HTML": rb"(?i)(?:\xef\xbb\xbf)?\s*<(?:!doctype html|html)",
}
_NOTEBOOK = re.compile(rb'\s*\{\s*"(?:cells|metadata|nbformat|nbformat_minor|worksheets)"\s*:')


class _NotebookCell(Struct):
    """Outputs are not listed, so the decoder steps over them without building anything."""

    cell_type: str = ""
    id: object = ""
    source: str | list[str] | None = None
    input: str | list[str] | None = None  # nbformat 3
    attachments: object = None


class _Worksheet(Struct):
    cells: list[_NotebookCell]


class _Notebook(Struct):
    cells: list[_NotebookCell] | None = None
    worksheets: list[_Worksheet] | None = None  # nbformat 3


def from_source(source: str, name: str = "submission.py") -> Submission:
    return _assemble(name, (Cell(None, _normalised(source)),), lambda path: None)


def from_bytes(data: bytes, name: str, fetch: Fetch, listed: Listing = lambda _: ()) -> Submission:
    return _assemble(name, read_cells(data, name), fetch, listed)


def refusal(reason: str, file: str, /, **params: Param) -> UnreadableSubmission:
    return UnreadableSubmission(reason, {"file": file, **params})


def check_size(size: int, name: str) -> None:
    if size > MAX_FILE_BYTES:
        raise refusal("too_large", name, limit=MAX_FILE_BYTES // 1_000_000)


def read_cells(data: bytes, name: str) -> tuple[Cell, ...]:
    """What the file holds decides how it is read: browsers and phones change extensions."""
    check_size(len(data), name)
    for kind, signature in _OTHER_FORMATS.items():
        if re.match(signature, data[:100]):
            raise refusal("format", name, format=kind)
    unmarked = data.removeprefix(b"\xef\xbb\xbf")
    if _NOTEBOOK.match(unmarked):
        return notebook_cells(unmarked, name)
    text = read_text(data, name)
    if not text.strip():
        raise refusal("empty", name)
    if name.lower().endswith(".ipynb"):
        if text.lstrip().startswith("{"):
            return notebook_cells(text.encode(), name)
        if "```" in text or not re.search(r"(?m)^(?:def|class|import|from) \w|^\w+ = ", text):
            raise refusal("not_notebook", name)
    return (Cell(None, text),)


def read_text(data: bytes, name: str) -> str:
    _check_length(len(data) // 4, name)
    text = data.decode(_declared_encoding(data), "replace")
    if "\0" in text:
        raise refusal("binary", name)
    return _normalised(text)


def _declared_encoding(data: bytes) -> str:
    """As Python reads a source file: UTF-8, unless it opens with a comment such as `# coding: cp1255`."""
    try:
        encoding = tokenize.detect_encoding(io.BytesIO(data).readline)[0]
        b"#".decode(encoding, "replace")  # a codec need not give text
    except (SyntaxError, LookupError, UnicodeError):
        return "utf-8"
    return encoding


def _normalised(source: str) -> str:
    text = source.removeprefix("\ufeff").encode(errors="replace").decode()  # without half characters
    return re.sub(r"\r\r?\n|\r", "\n", text)


def decode_notebook(data: bytes, kind: type[T]) -> T:
    data = data.removeprefix(b"\xef\xbb\xbf")
    try:
        return msgspec.json.decode(data, type=kind)
    except ValueError as error:
        if "truncated" in str(error):
            raise
    import json

    # Jupyter itself reads with `json`, which allows the NaN and the half characters found in outputs.
    return msgspec.convert(json.loads(data.decode(errors="replace"), strict=False), kind)


def notebook_cells(data: bytes, name: str) -> tuple[Cell, ...]:
    """All of them: Markdown and empty ones too."""
    check_size(len(data), name)
    try:
        notebook = decode_notebook(data, _Notebook)
    except RecursionError:
        raise refusal("too_deep", name) from None
    except ValueError as error:
        if "truncated" in str(error):
            raise refusal("cut_short", name) from None
        raise refusal("damaged", name, reason=str(error)) from None
    if notebook.cells is None and notebook.worksheets is None:
        raise refusal("not_notebook", name)
    stored = notebook.cells or [cell for sheet in notebook.worksheets or () for cell in sheet.cells]
    if len(stored) > MAX_CELLS:
        raise refusal("too_many_cells", name, limit=MAX_CELLS)
    return tuple(
        Cell(
            number,
            _normalised("".join(cell.source or cell.input or "")),
            str(cell.id or "")[:100],
            cell.cell_type != "code",
            tuple((name, picture_id(each)) for name, each in attached(cell.attachments).items()),
        )
        for number, cell in enumerate(stored, 1)
    )


def _check_length(characters: int, name: str) -> None:
    if characters > MAX_CODE_CHARACTERS:
        raise refusal("too_much_code", name, limit=MAX_CODE_CHARACTERS)


def _assemble(name: str, read: tuple[Cell, ...], fetch: Fetch, listed: Listing = lambda _: ()) -> Submission:
    cells = tuple(cell for cell in read if not cell.is_prose and (cell.source.strip() or cell.number is None))
    if not any(cell.source.strip() or cell.number is None for cell in read):
        raise refusal("no_code", name)
    characters = sum(len(cell.source) for cell in cells)
    _check_length(characters, name)

    def fetch_within_limit(path: PurePosixPath) -> str | None:
        nonlocal characters
        source = fetch(path)
        characters += len(source or "")
        _check_length(characters, name)
        return source

    modules = find_modules(cells, fetch_within_limit, listed)
    code = ascii(([cell.source for cell in cells], modules))
    return Submission(
        name,
        cells,
        modules,
        hashlib.sha256(code.encode()).hexdigest(),
        tuple(cell for cell in read if cell.is_prose),
    )
