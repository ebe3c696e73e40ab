"""Finding what a student wrote for a person to read, by comparing their notebook with the blank."""

import ast
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from grader.homework.grouping import cells_of, is_added_by_release
from grader.homework.matching import match_cells
from grader.homework.placing import PlacedNotebook
from grader.homework.source_text import without_comments
from grader.records.homework import Cell
from grader.submission.markdown import fenced, readable
from grader.submission.syntax import parse

PLACEHOLDER = re.compile(
    r"(?:(?:type|write|put|enter) )?(?:your )?(?:answer|solution|response|explanation) (?:goes )?here"
    r"(?:, replacing this text)?|fill (?:this|me) in"
    r"|(?:כתבו|כיתבו|השלימו|הקלידו) (?:כאן(?: את)? (?:תשובתכם|התשובה(?: שלכם)?)"
    r"|(?:את )?(?:תשובתכם|התשובה(?: שלכם)?) כאן)"
    r"|(?:תשובתכם|התשובה שלכם) כאן",
    re.IGNORECASE,
)
# A line, or lines that mean nothing apart: code, a displayed formula or a table.
BLOCK = re.compile(r"```(?s:.{0,20000}?)```.*|\$\$[^$]+\$\$.*|(?:\|.*\n?)+|\S.*")
_REMARK = re.compile(r'#.*|"""(?s:.*?)"""')
_FEWEST_WORDS = 4  # of a comment that may be an answer


class Passage(NamedTuple):
    cell: int | None  # of the student's notebook
    text: str


class Writing(NamedTuple):
    """All the text that is the student's own."""

    answers: Mapping[str, Sequence[Passage]]  # by question
    everything: Sequence[Passage]
    # By question, the code that was added under it. It may print the answer, or show a scan of it.
    code_below: Mapping[str, Sequence[Passage]] = {}


def is_placeholder(text: str) -> bool:
    """Whether a text only shows where the answer goes."""
    return not re.search(r"[^\W_]", PLACEHOLDER.sub("", text))


def _squeezed(text: str) -> str:
    return "".join(text.split())


def _without_placeholder(block: str) -> str:
    return re.sub(r"[\s*_.]", "", PLACEHOLDER.sub("", block))


def _is_as_given(block: str, given: str) -> bool:
    if PLACEHOLDER.search(given):
        return _without_placeholder(block) == _without_placeholder(given)
    return _squeezed(block) == _squeezed(given)


def own_part(cell: Cell, given: str) -> str:
    """From the first line that differs from the blank's to the last. Where lines were only deleted, all of it."""
    blocks = [found for found in BLOCK.finditer(cell.source) if not _is_filler(found[0])]
    lacking = [block for block in BLOCK.findall(given) if not _is_filler(block)]
    for _ in ("from the end", "from the start"):
        while blocks and lacking and _is_as_given(blocks[-1][0], lacking[-1]):
            del blocks[-1], lacking[-1]
        blocks.reverse()
        lacking.reverse()
    if blocks:
        return readable(cell.source[blocks[0].start() : blocks[-1].end()], cell)
    return readable(cell.source, cell) if lacking and not is_placeholder(cell.source) else ""


def _is_filler(block: str) -> bool:
    return bool(PLACEHOLDER.search(block)) and is_placeholder(block)


def is_only_words(code: str) -> bool:
    """Whether a code cell holds comments and strings alone, or is plain text."""
    tree = parse(code)
    if isinstance(tree, SyntaxError):
        return bool(re.match(r"\s*(?:[^\W\d_]+[,.:]? +){3}", without_comments(code))) and "=" not in code
    return all(isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant) for node in tree)


def word_pairs(text: str) -> list[tuple[str, str]]:
    return list(pairwise(re.findall(r"[^\W_]+", text)))


def new_remarks(code: str, given: set[tuple[str, str]]) -> str:
    """The comments and long strings that are sentences, and are not made of the `given` pairs of words."""
    remarks = (remark.strip('#" \n').expandtabs(4) for remark in _REMARK.findall(code))
    return "\n".join(
        remark
        for remark in remarks
        if sum(pair not in given for pair in word_pairs(remark)) >= _FEWEST_WORDS - 1
    )


def writing_in(notebook: PlacedNotebook, questions: Iterable[str]) -> Writing:
    """`questions` are those that a person marks. An added cell goes to the one that it stands next to."""
    blank, names = notebook.blank_cells, list(questions)
    cells = [cell for cell in cells_of(notebook.submission) if not is_added_by_release(cell)]
    asked = {notebook.blanks[name].cell - 1 for name in names if not notebook.blanks[name].module}
    rows = {at: row for row, at in sorted(match_cells(blank, cells).items())}
    given = {pair for cell in blank for pair in word_pairs(cell.source)}
    by_row: dict[int | None, list[Passage]] = {}
    code_below: dict[int | None, list[Passage]] = {}
    everything = []
    for at, above, below in _between(rows, len(cells), len(blank)):
        cell, row = cells[at], rows.get(at)
        if row is None:  # text above a task in code is more often a heading, or another question's answer
            near = (each for each in range(above, below + 1) if each in asked)
            row = next((each for each in near if each == above or blank[each].is_prose), None)
        is_beside_text = at not in rows and row is not None and blank[row].is_prose
        if cell.is_prose:
            text = own_part(cell, blank[rows[at]].source if at in rows else "")
        elif is_beside_text and is_only_words(cell.source):
            text = own_part(cell, blank[row or 0].source) and fenced(cell.source)
        elif is_beside_text and row == above and _is_answered_below(blank, above, below):
            text = fenced(cell.source)
        else:
            if is_beside_text and row == above and cell.source.strip():
                code_below.setdefault(row, []).append(Passage(cell.number, fenced(cell.source)))
            text, row = new_remarks(cell.source, given), None
        if text:
            everything.append(Passage(cell.number, text))
            by_row.setdefault(row, []).append(everything[-1])
    answers = {}
    for name in names:
        place = notebook.blanks[name]
        answers[name] = [*_code_of(notebook, name), *([] if place.module else by_row.get(place.cell - 1, []))]
    below_each = {name: code_below.get(notebook.blanks[name].cell - 1, []) for name in names}
    return Writing(answers, everything, below_each)


def _between(rows: Mapping[int, int], cells: int, end: int) -> Iterator[tuple[int, int, int]]:
    """Each of the student's cells, with the places in the blank of the nearest known cells above and below."""
    for first, last in pairwise([-1, *sorted(rows), cells]):
        above = rows.get(first, -1)
        for at in range(max(first, 0), last):
            yield at, above, max(above, rows.get(last, end))


def _is_answered_below(blank: Sequence[Cell], row: int, below: int) -> bool:
    """Whether the blank has no place for this answer, so that the code under the question is part of it."""
    has_place = PLACEHOLDER.search(blank[row].source) or is_placeholder(blank[row].source)
    return not has_place and (below == len(blank) or blank[below].is_prose)


def _code_of(notebook: PlacedNotebook, name: str) -> list[Passage]:
    """A comment may be the whole answer."""
    if name not in notebook.asked_at:
        return []
    source = notebook.source_of(name)
    given = set(word_pairs(notebook.given_of(name)))
    if notebook.is_untouched(name) and not new_remarks(source, given):
        return []
    return [Passage(None, fenced(source))]
