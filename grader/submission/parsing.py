"""Cells into top-level statements. A statement that does not parse costs no other."""

import ast
import re
from collections.abc import Iterable, Iterator
from copy import copy
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from grader.records.homework import Cell
from grader.records.notes import Block, Note, Param
from grader.records.program import Statement
from grader.submission import magics
from grader.submission.layout import logical_lines, without_pasted_marks
from grader.submission.records import Location
from grader.submission.syntax import bound_names, is_main_guard, parse
from grader.support.printable import printable

_SHOWN_COLUMNS = 100
_CLAUSE = r"(?:else|elif|except|finally)\b|[)\]}]"
_DEFINES = r"\s*+(?:async\s+)?(?:def|class)\s+(\w+)"
_ASSIGNS = r"\s*+(\w++(?>(?:\s*+,\s*+\w++)*))\s*+(?::[^=\n]*+)?[-+*/@]?=(?!=)"
_IMPORTS = r"\s*+(?:from\s+\S+\s+)?import\s(.*)"


class Unit(Struct, frozen=True):
    """A top-level statement. One with a `fault` stands as a statement that raises SyntaxError."""

    node: ast.stmt
    source: str
    line: int  # of the first line of `source`
    cell: int | None
    binds: tuple[str, ...]
    shift: int = 0  # from the node's line numbers to the cell's
    in_main: bool = False  # under `if __name__ == "__main__":`
    fault: Note | None = None
    echoes: bool = False  # the expression that ends a cell, whose value becomes `_`

    @property
    def location(self) -> Location:
        return Location(self.cell, self.node.lineno + self.shift)

    @property
    def statement(self) -> Statement:
        return Statement(self.source, self.line, self.cell, self.binds, self.echoes)


def located(location: Location) -> dict[str, Param]:
    """A note's parameters for a place; its variant is `cell` where there is one."""
    return {"line": location.line} | ({} if location.cell is None else {"cell": location.cell})


@lru_cache(maxsize=8)  # reading looks for imports in the same statements that the analysis then needs
def parse_cells(cells: tuple[Cell, ...]) -> tuple[Unit, ...]:
    return tuple(unit for cell in cells for unit in _with_echo(cell))


def _with_echo(cell: Cell) -> list[Unit]:
    units = list(_parse_cell(cell.source, cell.number, 0))
    if units and cell.number is not None and not cell.source.rstrip().endswith(";"):
        last = units[-1]
        if isinstance(last.node, ast.Expr) and not isinstance(last.node.value, ast.Starred):
            units[-1] = replace(last, echoes=not last.in_main)
    return units


def parse_module(source: str) -> tuple[Unit, ...]:
    return parse_cells((Cell(None, source),))


def _parse_cell(source: str, cell: int | None, shift: int) -> Iterator[Unit]:
    source = magics.restore_exported(source)
    body = parse(source)
    for mend in (str, without_pasted_marks):  # the second would also touch strings, so it is the last resort
        if isinstance(body, SyntaxError):
            source = magics.as_python(mend(source), is_cell=cell is not None)
            body = parse(source)
    if not isinstance(body, SyntaxError):
        yield from _units(body, source.split("\n"), cell, shift)
        return
    for block in _blocks(logical_lines(source)):
        text = "\n".join(block)
        body = parse(text)
        if isinstance(body, SyntaxError):
            yield _broken(block, body, cell, shift)
        else:
            yield from _units(body, text.split("\n"), cell, shift)
        shift += text.count("\n") + 1


def _blocks(lines: Iterable[str]) -> Iterator[list[str]]:
    """Logical lines grouped into top-level statements, by their indentation alone."""
    block: list[str] = []
    head, body_indent = "", 0
    for line in lines:
        code = line.lstrip()
        indent = len(line) - len(code)
        if code and not code.startswith("#"):
            if head.startswith("@"):
                starts = False
            elif indent:  # a stray indent is a fault of its own line, not of the statement above
                is_stray = not body_indent and not isinstance(parse(head), SyntaxError)
                starts = is_stray or (indent < body_indent and bool(re.match(_DEFINES, code)))
            else:
                starts = not re.match(_CLAUSE, code)
            if starts and block:
                yield block
                block = []
            if starts or not head or head.startswith("@"):
                head, body_indent = line, 0
            elif indent:
                body_indent = body_indent or indent
        block.append(line)
    yield block


def _broken(block: list[str], error: SyntaxError, cell: int | None, shift: int) -> Unit:
    lines = "\n".join(block).split("\n")
    number = min(max(error.lineno or 1, 1), len(lines))
    while number > 1 and not lines[number - 1].strip():
        number -= 1
    line = lines[number - 1]
    column = min(max((error.offset or 1) - 1, 0), len(line)) if number == error.lineno else len(line)
    start = max(0, column - _SHOWN_COLUMNS + 20)
    before = printable(line[start:column]).expandtabs(4)
    shown = printable(line[start : start + _SHOWN_COLUMNS]).expandtabs(4)
    reason = re.sub(r"(?<=line )\d+", lambda found: str(int(found.group()) + shift), error.msg[:200])
    note = Note(
        "syntax",
        {"reason": reason} | located(Location(cell, number + shift)),
        "" if cell is None else "cell",
        (Block("code", f"{shown}\n{' ' * len(before)}^"),),
    )
    source = f"raise SyntaxError({reason!r})"
    in_main = bool(re.match(r"if\W+__name__\W+__main__", block[0]))
    node = ast.Pass(lineno=1, col_offset=0, end_lineno=len(lines))
    return Unit(node, source, number + shift, cell, _meant_to_bind(block), shift, in_main, note)


def _meant_to_bind(block: list[str]) -> tuple[str, ...]:
    names: list[str] = []
    for line in block:
        if defines := re.match(_DEFINES, line):
            return (*names, defines[1])
        if assigns := re.match(_ASSIGNS, line):
            names += re.findall(r"\w+", assigns[1])
        elif imports := re.match(_IMPORTS, line):
            names += [words[-1] for part in imports[1].split(",") if (words := re.findall(r"\w+", part))]
        elif not names and (header := re.match(r"(?:\w+\s+)?(\w+)\([\w\s,=]*+\)\s*+:\s*+$", line)):
            return (header[1],)  # `def` is misspelt or left out
    return tuple(dict.fromkeys(names))


def _units(
    body: list[ast.stmt], lines: list[str], cell: int | None, shift: int, in_main: bool = False
) -> Iterator[Unit]:
    encoded: dict[int, bytes] = {}

    def cut(number: int, start: int, end: int | None) -> str:
        if number not in encoded:
            encoded[number] = lines[number - 1].encode()  # the parser counts columns in bytes
        return encoded[number][start:end].decode()

    for node in body:
        if isinstance(node, ast.If) and is_main_guard(node.test):
            yield from _units(node.body, lines, cell, shift, True)
        elif isinstance(node, ast.Import | ast.ImportFrom):
            for alias in node.names:  # one by one, so that a missing module takes no other with it
                one = copy(node)
                one.names = [alias]
                yield Unit(one, ast.unparse(one), node.lineno + shift, cell, bound_names(one), shift, in_main)
        elif exported := magics.exported_code(node):
            yield from _parse_cell(exported, cell, shift + node.lineno - 1)
        elif not isinstance(node, ast.Pass):
            first, last = node.lineno, node.end_lineno or node.lineno
            if hasattr(node, "body") or isinstance(node, ast.Match):
                if decorators := getattr(node, "decorator_list", None):
                    first = decorators[0].lineno
                    while not lines[first - 1].lstrip().startswith("@") and first > 1:
                        first -= 1
                parts = lines[first - 1 : last]
                if in_main:  # taking the indent off would change multi-line strings
                    parts, first = ["if True:", *parts], first - 1
            elif first == last:
                parts = [cut(first, node.col_offset, node.end_col_offset)]
            else:
                ends = cut(first, node.col_offset, None), cut(last, 0, node.end_col_offset)
                parts = [ends[0], *lines[first : last - 1], ends[1]]
            yield Unit(node, "\n".join(parts), first + shift, cell, bound_names(node), shift, in_main)
