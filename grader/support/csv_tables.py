"""CSV files as people save them: data sets, rosters and worksheets."""

import _csv
import csv
import io
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from grader.support.errors import InputError

MAX_TABLE_BYTES = 100 << 20
_DELIMITERS = "\t;,|"  # among equally good readings the first wins: a comma may be a decimal one
_SAMPLE_ROWS = 60  # the header is looked for among these
_PIECE_CELLS = 100_000
_SEP_LINE = re.compile(r'"?sep=([^\r\n"])"?[,;\t]*(?:\r\n|\r|\n)', re.IGNORECASE)
_PLAIN_SIGNS = str.maketrans({"−": "-", "\xa0": " ", "\u202f": " ", "\u200e": None, "\u200f": None})


def _number_pattern(decimal: str, grouping: str) -> re.Pattern[str]:
    whole = rf"(?:[1-9]\d{{0,2}}(?:[{grouping} ']\d{{3}})+|\d+)"
    return re.compile(rf"[-+]?(?:{whole}(?:[{decimal}]\d*)?|[{decimal}]\d+)(?:[eE][-+]?\d+)?")


# By decimal mark: what a number looks like, and how to spell it for `float`.
_NUMBER = {".": _number_pattern(".", ","), ",": _number_pattern(",", ".")}
_RESPELL = {".": str.maketrans("", "", ", '"), ",": str.maketrans(",", ".", ". '")}


class Dialect(Struct, frozen=True):
    """The defaults open rightly in Excel, whatever the alphabet."""

    delimiter: str = ","
    newline: str = "\r\n"
    bom: bool = True


class Table(Struct, frozen=True):
    """Cells are text, as saved. Every row is as long as the header, and none is empty."""

    name: str
    header: list[str]
    rows: list[list[str]]
    lines: list[int]  # where each row starts in the file, counted from 1
    dialect: Dialect
    header_line: int = 1

    def find(self, *names: str) -> int | None:
        """The place of the first of `names` that is a column, whatever its letter case and spacing."""
        labels = [label(title) for title in self.header]
        for name in names:
            if labels.count(label(name)) > 1:
                raise InputError(
                    f"{self.name} has more than one column called {name!r}. Rename or remove one."
                )
            if label(name) in labels:
                return labels.index(label(name))
        return None

    def column(self, *names: str) -> int:
        """Like `find`, for a column that must be there."""
        place = self.find(*names)
        if place is None:
            wanted, present = " or ".join(map(repr, names)), ", ".join(self.header[:30])
            raise InputError(f"{self.name} has no column {wanted}. Its columns are: {present[:600]}.")
        return place

    def texts(self, column: str | int) -> list[str]:
        place = self.column(column) if isinstance(column, str) else column
        return [row[place].strip() for row in self.rows]

    def numbers(self, column: str | int) -> list[float]:
        """A column of finite numbers, written with a decimal point or a decimal comma."""
        place = self.column(column) if isinstance(column, str) else column
        cells = [row[place] for row in self.rows]
        if self.dialect.delimiter == "," and "_" not in "".join(cells):
            try:
                values = list(map(float, cells))
                if math.isfinite(sum(values)):
                    return values
            except ValueError:
                pass  # the slow way reads more spellings, and says where one is wrong
        cells = [_plain(cell) for cell in cells]
        respell = _RESPELL[self._decimal_mark(place, cells)]
        values = [float(cell.translate(respell)) for cell in cells]
        for index, value in enumerate(values):
            if math.isinf(value):
                raise self.fault(index, place, "is too large. Correct it or remove the row.")
        return values

    def number(self, index: int, place: int) -> float:
        """One cell, in a column whose other cells need not be numbers."""
        return replace(self, rows=[self.rows[index]], lines=[self.lines[index]]).numbers(place)[0]

    def fault(self, index: int, place: int, problem: str) -> InputError:
        """The error for the cell in row `index` and column `place`."""
        cell = self.rows[index][place].strip()
        shown = repr(cell[:60]) if cell else "an empty cell"
        where = f"{self.name}, line {self.lines[index]}, column {self.header[place]!r}"
        return InputError(f"{where}: {shown} {problem}")

    def _decimal_mark(self, place: int, cells: list[str]) -> str:
        misfits = {
            mark: next((index for index, cell in enumerate(cells) if not pattern.fullmatch(cell)), None)
            for mark, pattern in _NUMBER.items()
        }
        fitting = [mark for mark, misfit in misfits.items() if misfit is None]
        if not fitting:
            index = max(misfit or 0 for misfit in misfits.values())
            if _marks_of(cells[index]):
                raise self.fault(
                    index, place, "has another decimal mark than the rows above. Use one for all."
                )
            raise self.fault(index, place, "is not a number. Write a plain number there, or remove the row.")
        if len(fitting) == 1 or not any("," in cell or "." in cell for cell in cells):
            return fitting[0]
        # Every number here is like 1,234 or 1.234, so the other columns decide.
        others = (_marks_of(_plain(cell)) for cell in chain.from_iterable(self.rows[:1000]))
        evidence = {marks[0] for marks in others if len(marks) == 1}
        if len(evidence) == 1:
            return evidence.pop()
        with_comma = next((index for index, cell in enumerate(cells) if "," in cell), None)
        if with_comma is None:
            return "."
        if self.dialect.delimiter == ";" and not evidence:
            return ","
        problem = "may have a decimal comma or a thousands separator. Save it with a decimal point alone."
        raise self.fault(with_comma, place, problem)


def label(title: str) -> str:
    """What is left of a column's title without letter case, spaces, underscores and direction marks."""
    return re.sub(r"[\s_\-\u200e\u200f\ufeff]", "", unicodedata.normalize("NFKC", title)).casefold()


def read_table(path: Path, wanted: Iterable[str] = ()) -> Table:
    try:
        with path.open("rb") as file:
            return parse_table(file.read(MAX_TABLE_BYTES + 1), str(path), wanted)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error


def parse_table(data: bytes, name: str, wanted: Iterable[str] = ()) -> Table:
    """`wanted` are titles that the header may hold. They help to tell it from the lines above it."""
    first, *rest = table_pieces(data, name, wanted)
    for piece in rest:
        first.rows.extend(piece.rows)
        first.lines.extend(piece.lines)
    return first


def table_pieces(data: bytes, name: str, wanted: Iterable[str] = ()) -> Iterator[Table]:
    """Like `parse_table`, some rows at a time: all the cells at once take thirty times the file's size."""
    sample = _decode(data, name)[: 1 << 18]
    text = io.TextIOWrapper(io.BytesIO(data), "utf-8-sig", newline="")
    if declared := _SEP_LINE.match(sample):
        sample = sample[declared.end() :]
        text.readline()
    labels = {label(title) for title in wanted}
    readings = {
        mark: _find_header(sample, mark, labels) for mark in (declared[1] if declared else _DELIMITERS)
    }
    delimiter = max(readings, key=lambda mark: readings[mark][0])
    records = _records(chain(["\n"] if declared else [], text), name, delimiter)
    header_line, titles = next(islice(records, readings[delimiter][1], None), (0, []))
    if not titles:
        raise InputError(f"{name} is empty. It needs a row of column names, and the rows under it.")
    header = [title.strip() for title in _trimmed(titles)]
    newline = "\r\n" if data[: data.find(b"\n")].endswith(b"\r") else "\n"
    dialect = Dialect(delimiter, newline, data.startswith(b"\xef\xbb\xbf"))
    piece = Table(name, header, [], [], dialect, header_line)
    for count, (line, row) in enumerate(records, 1):
        if count * len(header) > MAX_TABLE_BYTES:
            raise InputError(f"{name} has more than {MAX_TABLE_BYTES:,} cells, the limit for a table.")
        if len(row) != len(header):
            if extra := "".join(row[len(header) :]).strip():
                raise InputError(
                    f"{name}, line {line}: {extra[:60]!r} is outside the {len(header)} named columns. "
                    f"Name its column, or put quotes around a value that holds {delimiter!r}."
                )
            row = (row + [""] * len(header))[: len(header)]
        if len(piece.rows) * len(header) >= _PIECE_CELLS:
            yield piece
            piece = replace(piece, rows=[], lines=[])
        piece.rows.append(row)
        piece.lines.append(line)
    yield piece


def refuse_large_table(size: int, name: str) -> None:
    if size > MAX_TABLE_BYTES:
        raise InputError(f"{name} is larger than {MAX_TABLE_BYTES >> 20} MB, the limit for a table.")


def is_number(cell: str) -> bool:
    return bool(_marks_of(_plain(cell)))


def table_bytes(rows: Iterable[Sequence[str]], dialect: Dialect) -> bytes:
    """The file for `rows`, the first of which is the header."""
    # The writer quotes only the line breaks in its own terminator, so rows end in both until they are joined.
    lines: list[str] = []
    for row in rows:
        line = io.StringIO()
        csv.writer(line, delimiter=dialect.delimiter).writerow(row)
        lines.append(line.getvalue().removesuffix("\r\n") + dialect.newline)
    return "".join(lines).encode("utf-8-sig" if dialect.bom else "utf-8", errors="replace")


def _decode(data: bytes, name: str) -> str:
    refuse_large_table(len(data), name)
    fix = 'In the spreadsheet, choose Save As and then "CSV UTF-8".'
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(
            f"{name}, line {line}: the text is not in the UTF-8 encoding, or the file is a workbook. {fix}"
        ) from None
    if "\0" in text:
        raise InputError(f"{name} holds a NUL character, so it is not plain text. {fix}")
    return text


def _reader(lines: Iterable[str], delimiter: str, *, strict: bool) -> "_csv.Reader":
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)


def _records(lines: Iterable[str], name: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Each row that is not empty, after the line on which it starts."""
    reader, line = _reader(lines, delimiter, strict=True), 1
    try:
        for row in reader:
            if any(map(str.strip, row)):
                yield line, row
            line = reader.line_num + 1
    except csv.Error as error:
        fix = 'Close each quotation mark at the end of its cell, and write one inside a cell as "".'
        raise InputError(f"{name}, line {line}: the row cannot be read ({error}). {fix}") from None


def _find_header(sample: str, delimiter: str, wanted: set[str]) -> tuple[tuple[int, int], int]:
    """How well `delimiter` reads the sample, and the header's place among the rows that are not empty."""
    try:
        reader = _reader(io.StringIO(sample, newline=""), delimiter, strict=False)
        filled = (row for row in reader if any(map(str.strip, row)))
        rows = list(islice(filled, _SAMPLE_ROWS))
    except csv.Error:
        rows = []
    if not rows:
        return (0, -1), 0
    hits = [len(wanted.intersection(map(label, row))) if wanted else 0 for row in rows]
    start = hits.index(max(hits))
    if not any(hits):
        # A title is narrower than the table, and a header is not all numbers.
        widths = Counter(len(_trimmed(row)) for row in rows)
        usual = max(widths, key=lambda width: (widths[width] * min(width, 2), width))
        start = next(index for index, row in enumerate(rows) if len(_trimmed(row)) >= usual)
        if all(map(is_number, _trimmed(rows[start]))):
            start = 0
    width = len(rows[start])
    alike = sum(1 < len(row) <= width for row in rows[start:]) if width > 1 else 0
    return (max(hits), alike), start


def _trimmed(row: list[str]) -> list[str]:
    end = len(row)
    while end and not row[end - 1].strip():
        end -= 1
    return row[:end]


def _plain(cell: str) -> str:
    return (cell if cell.isascii() else cell.translate(_PLAIN_SIGNS)).strip()


def _marks_of(cell: str) -> list[str]:
    """The decimal marks under which `cell` is a number."""
    return [mark for mark, pattern in _NUMBER.items() if pattern.fullmatch(cell)]
