"""Finding the Markdown cells of a blank that ask for a written answer."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from grader.homework.matching import match_cells
from grader.homework.written import PLACEHOLDER, is_placeholder, own_part
from grader.records.homework import Cell, Homework
from grader.submission.markdown import readable
from grader.submission.pictures import NAMED

_LABEL = re.compile(
    r"(?im)(?:your (?:answer|explanation)|^\W*answer|תשובתכם|התשובה שלכם|^\W*תשובה)\W*:[^\w\n]*$"
)
_ASKS = re.compile(
    r"(?i)\?[^\w\n]*(?:\n|$)|\b(?:explain|describe|discuss|justify|prove)\b|הסבירו|נמקו|תארו|הוכיחו"
)
_IDENTITY = re.compile(
    r"(?i)\W*(?:collaborators?|(?:student |full )?names?|ids?|date|שם|שמות|מגישים|ת\W?ז)\b"
)
_LONGEST_BLANK = 60  # characters of a cell whose words are not known to be a placeholder


class WrittenTask(NamedTuple):
    cell: int
    question: str  # empty where the cells above ask it
    solution: str


def written_tasks(homework: Homework) -> Iterator[WrittenTask]:
    """A place for an answer is a task even if the solution leaves it empty."""
    solved = homework.solved_cells
    places = match_cells(homework.cells, solved)
    taken = set(places.values())
    for row, cell in enumerate(homework.cells):
        if not cell.is_prose or _IDENTITY.match(cell.source):
            continue
        at = places.get(row, len(solved))
        changed = own_part(solved[at], cell.source) if row in places else ""
        added, after = [], at + 1
        while after < len(solved) and after not in taken and solved[after].is_prose:
            added.append(readable(solved[after].source, solved[after]))
            after += 1
        question = _question_in(cell)
        is_short = len(cell.source) < _LONGEST_BLANK and not cell.source.lstrip().startswith("#")
        next_has_place = any(map(_has_place, homework.cells[row + 1 : row + 2]))
        is_answered = (changed and is_short) or (added and _ASKS.search(cell.source))
        if _has_place(cell) or (is_answered and not next_has_place):
            solution = NAMED.sub("", "\n\n".join([changed, *added])).strip()
            yield WrittenTask(row + 1, question if _ASKS.search(question) or not is_short else "", solution)


def _lines_for_an_answer(cell: Cell) -> list[str]:
    """A sentence that only speaks of "your answer here" is none."""
    return [
        line
        for line in readable(cell.source, cell).split("\n")
        if _LABEL.search(PLACEHOLDER.sub("", line)) or (PLACEHOLDER.search(line) and is_placeholder(line))
    ]


def _has_place(cell: Cell) -> bool:
    return cell.is_prose and bool(_lines_for_an_answer(cell))


def _question_in(cell: Cell) -> str:
    places = {line for line in _lines_for_an_answer(cell) if not _ASKS.search(line) and "?" not in line}
    lines = (line for line in readable(cell.source, cell).split("\n") if line not in places)
    return NAMED.sub("", "\n".join(lines)).strip()
