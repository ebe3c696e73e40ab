"""The YAML that `grade import` writes. Its first line tells whether it has been edited since."""

import hashlib
import html
import re
from collections.abc import Callable, Sequence
from typing import Any

import yaml

from grader.authoring.importing.tasks import Task
from grader.records.homework import Cell

_FIRST_LINE = "# Written by `grade import` ({}). Edit it freely: an edited spec is never overwritten.\n"
_LONGEST_PROMPT = 400
_TAG = re.compile(r"</?[A-Za-z!][^<>$]*>")
_POINTS = re.compile(r"(\d+(?:\.\d+)?) (?:points?|pts?|נקודות)\b")


class _Dumper(yaml.SafeDumper):
    def represent_str(self, data: str) -> yaml.ScalarNode:
        return self.represent_scalar("tag:yaml.org,2002:str", data, "|" if "\n" in data else None)

    def represent_list(self, data: Any) -> yaml.SequenceNode:
        return self.represent_sequence(
            "tag:yaml.org,2002:seq", data, all(isinstance(each, str) for each in data)
        )


_Dumper.add_representer(str, _Dumper.represent_str)
_Dumper.add_representer(list, _Dumper.represent_list)


def _dumped(data: Any) -> str:
    return yaml.dump(data, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=1000)


def _digest(body: str) -> str:
    return hashlib.sha256(body.encode()).hexdigest()[:8]


def is_unedited(text: str) -> bool:
    first, _, body = text.partition("\n")
    return f"{first}\n" == _FIRST_LINE.format(_digest(body))


def as_text(markdown: str) -> str:
    """In a spec, `<<…>>` would be computed, and control characters are refused."""
    lines = (
        re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u2029\ufeff]", " ", markdown)
        .replace("<<", "<< ")
        .split("\n")
    )
    return "\n".join(line.rstrip() for line in lines).strip()


def title_of(cells: Sequence[Cell]) -> str:
    """The first heading, unless it states points: then it belongs to a question."""
    prose = "\n".join(cell.source for cell in cells if cell.is_prose)
    found = re.search(r"(?mi)(?:^#+ +|<h[12]\b[^<>]*>\s*)(\S.*)", prose)
    title = as_text(html.unescape(_TAG.sub("", found[1]))) if found else ""
    return "" if _POINTS.search(title) else title


def _prompt(text: str) -> str:
    """The paragraph that sets the task, or else the heading above it."""
    text = re.sub(r"(?m)^-{3,}", "", _TAG.sub("", text))
    paragraphs = [each.strip() for each in re.split(r"\n\s*\n|\n(?=#)", text)]
    headings = [each.partition("\n")[0].lstrip("# ") for each in paragraphs if each.startswith("#")]
    body = [each for each in paragraphs if each and not each.startswith(("#", "|", "!", "$$", "```"))]
    chosen = [each for each in body if "✍" in each][-1:] + body[-1:] + headings[-1:]
    return as_text(next((each for each in chosen if len(each) <= _LONGEST_PROMPT), ""))


def spec_text(head: dict[str, Any], tasks: Sequence[Task], text_above: Callable[[int], str]) -> str:
    parts = [_dumped(head), "questions:\n"]
    for task in tasks:
        text = text_above(task.cell)
        stated = _POINTS.findall(task.prompt or text)
        is_alone = task.prompt or sum(text_above(other.cell) == text for other in tasks) == 1
        points = float(stated[-1]) if stated and is_alone else 1
        question: dict[str, Any] = {} if "module" in task.keys else {"cell": task.cell}
        if task.for_a_person:
            question |= {
                key: task.keys[key] for key in ("module", "function", "points") if key in task.keys
            } | {"rubric": []}
        else:
            question |= task.keys
        points = question.get("points", points)
        question["points"] = int(points) if points == int(points) else points
        question["prompt"] = (
            f"`{task.keys['function']}`" if "module" in task.keys else as_text(task.prompt) or _prompt(text)
        ) or f"`{task.name}`"
        if task.solution:
            question["solution"] = as_text(task.solution)
        comment = f"  # A person marks this, because {task.for_a_person}.\n" * bool(task.for_a_person)
        parts += ["\n", comment, re.sub(r"(?m)^(?=.)", "  ", _dumped({task.name: question}))]
    body = "".join(parts)
    return _FIRST_LINE.format(_digest(body)) + body
