"""Finding what a student wrote in the notebook of an ordinary exercise, which has no stored blank.

The handout is not made again, as that takes longer than a check, and its language is not known. Its lines are
told by their words.
"""

import html
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise

from msgspec import Struct, structs

from grader.homework.grouping import cells_of, is_added_by_release
from grader.homework.written import BLOCK, Passage, Writing, is_only_words, new_remarks, word_pairs
from grader.records.homework import Cell
from grader.records.notes import LANGUAGES, Text
from grader.records.plan import Plan
from grader.submission import Submission
from grader.submission.markdown import fenced, readable
from grader.support.message_files import built_in_starting

_HANDOUT_ID = re.compile(r"cell-\d+")
_HEADING = re.compile(r'### (?:<[^<>]*>)*\d+ · <code dir="ltr">(\w+)')
# What the handout's template makes: headings, a table of data, a figure, the logo, an option, and the points.
_MADE = re.compile(
    rf"{_HEADING.pattern}|<table dir=\"ltr\">|.*<img src=\"data:image/svg\+xml;[^\"]*\" alt=|<img .* width=\"120\">$"
    r"|(?:<[^<>]*>)*<code dir=\"ltr\">|.* · (?:<[^<>]*>)*[\d.]+(?:<[^<>]*>)* (?:points|נקודות)\b"
)
_MARKUP = re.compile(r"</?(?:div|span|strong|em|code|br)\b[^<>]*>|\]\(http[^()]*\)")
_DEFINED = re.compile(r"(?m)^(?:def |class )?(\w+) *[=(:]")
_MESSAGES = ("handout.", "report.points", "publish.request", "starter.")
_KNOWN_SHARE = 0.8  # of a given line's pairs of words. The instructor may have corrected it since


def _words(text: str) -> tuple[str, ...]:
    """Any number stands for all, as each student may have their own."""
    return tuple(re.findall(r"[^\W_]+", re.sub(r"\d+(?:\.\d+)?", "0", html.unescape(_MARKUP.sub("", text)))))


def _texts(record: object) -> Iterator[str]:
    if isinstance(record, Text):
        yield from (record.en, record.he, f"{record.en} {record.he}")
    elif isinstance(record, Struct | dict):
        fields = record.values() if isinstance(record, dict) else structs.astuple(record)
        yield from (text for each in fields for text in _texts(each))
    elif isinstance(record, tuple):
        yield from (text for item in record if isinstance(item, Struct) for text in _texts(item))


def _messages(plan: Plan) -> Iterator[str]:
    names = [", ".join(question.forbid) for question in plan.questions if question.forbid]
    names += [*plan.datasets, *plan.files, plan.student, plan.exercise, "0"]
    english, hebrew = (built_in_starting(lang, *_MESSAGES) for lang in LANGUAGES)
    for key in english:
        versions = [
            [*each.values()] if isinstance(each, dict) else [each] for each in (english[key], hebrew[key])
        ]
        forms = [*versions[0], *versions[1], f"{versions[0][-1]} {versions[1][-1]}"]
        yield from {name.join(re.split(r"\{\w+\}", form)) for form in forms for name in names}


def _given_texts(plan: Plan) -> tuple[str, ...]:
    asked = [structs.replace(each, solution=Text(), rubric=(), hint=Text()) for each in plan.questions]
    texts = [*_texts(structs.replace(plan, questions=tuple(asked), homework=None)), *_messages(plan)]
    return (*texts, plan.setup, *(each for q in asked for each in (q.starter, q.example, *q.options)))


@dataclass(frozen=True)
class _Sheet:
    """Equal for the plans whose handouts have the same words. Comparing their texts would be slow."""

    plan: Plan = field(compare=False)
    questions_id: int
    student: tuple[str, ...]


@lru_cache(maxsize=32)  # a whole class shares one, and making it takes as long as grading
class _Handout:
    def __init__(self, sheet: _Sheet) -> None:
        texts = _given_texts(sheet.plan)
        parts = (part for text in texts for part in (*BLOCK.findall(text), *re.split(r"\n\s*\n|\$\$", text)))
        self._lines = {_words(part) for part in parts}
        self._endings = {line[-2:] for line in self._lines}
        self._pairs = {pair for text in texts for pair in pairwise(_words(text))}
        self.typed_pairs = {pair for text in texts for pair in word_pairs(text)}

    def has(self, block: str) -> bool:
        words = _words(re.sub(r"^```\w*", "", block))
        if not words or words in self._lines or _MADE.match(block):
            return words != ("0",)
        known = sum(pair in self._pairs for pair in pairwise(words))
        return len(words) > 3 and known >= _KNOWN_SHARE * (len(words) - 1) and words[-2:] in self._endings

    def own_part(self, cell: Cell) -> str:
        blocks = BLOCK.finditer(cell.source)
        new = [each for each in blocks if not self.has(each[0])]
        return readable(cell.source[new[0].start() : new[-1].end()], cell) if new else ""


def writing_beside(plan: Plan, submission: Submission) -> Writing:
    """A cell goes to the question whose heading or code is the nearest above it. A plain script has no cells."""
    cells = cells_of(submission)
    if cells and cells[0].number is None:  # a script, with perhaps a notebook of text beside it
        cells = [*(cells if cells[1:] else ()), *submission.prose]
    if not cells:
        return Writing({}, ())
    handout = _Handout(_Sheet(plan, id(plan.questions), _words(plan.student)))
    has_ids = any(_HANDOUT_ID.fullmatch(cell.id) for cell in cells)
    answers: dict[str, list[Passage]] = {question.id: [] for question in plan.questions}
    undefined = [question.id for question in plan.questions]
    code_below: dict[str, list[Passage]] = {}
    everything, current = [], ""
    for cell in cells:
        if cell.is_prose:
            is_added = has_ids and not _HANDOUT_ID.fullmatch(cell.id) and not _HEADING.search(cell.source)
            text = handout.own_part(cell)
            text = readable(cell.source, cell) if is_added else text
            current = _question_of(cell.source, text, list(answers), current)
        elif defined := _defined_in(cell.source, undefined):
            undefined = [name for name in undefined if name not in defined]
            text, current = new_remarks(cell.source, handout.typed_pairs), defined[-1]
        else:
            text = new_remarks(cell.source, handout.typed_pairs)
            if handout.own_part(cell):
                if not is_added_by_release(cell):
                    code_below.setdefault(current, []).append(Passage(cell.number, fenced(cell.source)))
                text = fenced(cell.source) if is_only_words(cell.source) else text
        if text:
            everything.append(Passage(cell.number, text))
            if current in answers and (cell.is_prose or is_only_words(cell.source)):
                answers[current].append(everything[-1])
    return Writing(answers, everything, code_below)


def _defined_in(source: str, names: Sequence[str]) -> list[str]:
    found = _DEFINED.findall(source)
    return [name for name in names if name in found]


def _question_of(source: str, own: str, written: Sequence[str], current: str) -> str:
    """The question that is being answered from this Markdown cell on. Empty for none."""
    if heading := _HEADING.search(html.unescape(source)):
        return heading[1]
    if not own:
        return "" if re.search("(?m)^#", source) else current
    title = re.match(r"[#*`\d.)\s]*(\w+)[*`]* *(?::|·|\(|$)", own[:200], re.MULTILINE)
    return next((name for name in written if title and title[1].casefold() == name.casefold()), current)
