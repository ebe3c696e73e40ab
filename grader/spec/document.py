"""YAML as text, lists and mappings, with line numbers.

Every scalar stays text, for the model to convert: YAML's own typing reads `010` as 8 and `no` as false.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import yaml

from grader.spec.faults import Fault, Place, SpecError

MAX_BYTES = 1 << 20
MAX_DEPTH = 30
MAX_NODES = 200_000  # with every alias counted as what it stands for
MAX_CHARACTERS = 4 * MAX_BYTES  # likewise

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029]")
# In the source of a double-quoted scalar: LaTeX that YAML takes for a tab or a line break.
_EATEN_LATEX = re.compile(r"(?<!\\)(?:\\\\)*\\(?:t[a-z]|n(?:abla|eq?|u|ot|otin|orm|i|mid|eg|leq|geq)\b)")
_NO_BREAK_SPACE = re.compile(r"^[ -]*(?:\w+:)?\xa0", re.MULTILINE)
_USE_SINGLE_QUOTES = (
    "In double quotes a backslash is an escape; write LaTeX in single quotes or in a `|` block."
)
_ADVICE = {
    "escape": _USE_SINGLE_QUOTES,
    "mapping values": "Put quotes around text that holds a colon and a space.",
    "cannot start any token": "Indent with spaces, not tabs, and put quotes around text that starts with ` @ or %.",
    "": "Check the indentation, and put quotes around text that starts with [ { * or & or that holds `: `.",
}


@dataclass
class Document:
    file: str
    data: Any = None
    lines: dict[Place, int] = field(default_factory=dict)
    faults: list[Fault] = field(default_factory=list)

    def fault(self, place: Place, problem: str) -> Fault:
        """Steps of `place` that the file does not have, such as a missing key, are passed over."""
        found: Place = ()
        for step in place:
            if (*found, step) in self.lines:
                found = (*found, step)
        path = ".".join(map(str, found))
        return Fault(self.file, self.lines.get(found, 1), f"{path}: {problem}" if path else problem)


def read_document(data: bytes, file: str) -> Document:
    """Faults that leave the rest readable are collected in the document; others are raised."""
    if len(data) > MAX_BYTES:
        raise SpecError(
            [Fault(file, 1, "the file is over the limit of 1 MB. Move large data to a CSV file.")]
        )
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise SpecError([Fault(file, line, "the file is not UTF-8 text. Save it as UTF-8.")]) from None
    reader = _Reader(text, file)
    try:
        return reader.read()
    except yaml.MarkedYAMLError as error:
        if pasted := _NO_BREAK_SPACE.search(text):
            line = text.count("\n", 0, pasted.end()) + 1
            raise reader.refusal(line, "a no-break space is not a space to YAML. Type a plain one.") from None
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        advice = next(advice for sign, advice in _ADVICE.items() if sign in str(error.problem))
        began = f" ({error.context}, from line {error.context_mark.line + 1})" if error.context_mark else ""
        raise reader.refusal(line, f"{error.problem}{began}. {advice}") from None
    except yaml.YAMLError:
        found = _CONTROL.search(text)
        line = text.count("\n", 0, found.start()) + 1 if found else 1
        raise reader.refusal(line, "this line holds a control character. Delete it.") from None


class _Reader:
    def __init__(self, text: str, file: str) -> None:
        self.text = text
        self.document = Document(file)
        self.anchors: dict[str, tuple[Any, int, int]] = {}
        self.nodes = self.characters = 0

    def read(self) -> Document:
        self.events: Iterator[Any] = yaml.parse(self.text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
        for event in self.events:
            if isinstance(event, yaml.NodeEvent):
                if self.document.data is not None:
                    raise self.refusal(_line(event), "a second document starts here. Remove the `---` above.")
                self.document.data = self._node(event, ())
        if not isinstance(self.document.data, dict):
            raise self.refusal(1, "the file must hold `key: value` lines. `grade new` writes an example.")
        return self.document

    def refusal(self, line: int, problem: str) -> SpecError:
        return SpecError([*self.document.faults, Fault(self.document.file, line, problem)])

    def _complain(self, event: Any, problem: str) -> None:
        self.document.faults.append(Fault(self.document.file, _line(event), problem))

    def _count(self, event: Any, nodes: int, characters: int) -> None:
        self.nodes += nodes
        self.characters += characters
        if self.nodes > MAX_NODES or self.characters > MAX_CHARACTERS:
            limit = f"{MAX_NODES:,} values and {MAX_CHARACTERS >> 20} MB"
            raise self.refusal(
                _line(event), f"with its aliases the file is over the limit of {limit}. Use a CSV file."
            )

    def _node(self, event: Any, place: Place) -> Any:
        self.document.lines.setdefault(place, _line(event))
        if len(place) > MAX_DEPTH:
            raise self.refusal(_line(event), f"this is nested deeper than the limit of {MAX_DEPTH} levels.")
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise self.refusal(
                    _line(event), f"no anchor `&{event.anchor}` is above. If this is text, quote it."
                )
            value, nodes, characters = self.anchors[event.anchor]
            self._count(event, nodes, characters)
            return value
        if event.tag is not None:
            self._complain(event, "YAML tags (`!…`) are not read. Remove the tag, or put the text in quotes.")
        nodes, characters = self.nodes, self.characters
        self._count(event, 1, len(getattr(event, "value", "")))
        if isinstance(event, yaml.ScalarEvent):
            value = self._scalar(event)
        elif isinstance(event, yaml.SequenceStartEvent):
            value = [self._node(item, (*place, index)) for index, item in enumerate(self._children())]
        else:
            value = self._mapping(place)
        if event.anchor:
            self.anchors[event.anchor] = (value, self.nodes - nodes, self.characters - characters)
        return value

    def _children(self) -> Iterator[Any]:
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            yield event

    def _scalar(self, event: Any) -> str:
        if event.style == '"':
            source = self.text[event.start_mark.index : event.end_mark.index]
            if _CONTROL.search(event.value) or _EATEN_LATEX.search(source):
                self._complain(event, f"a backslash here became a control character. {_USE_SINGLE_QUOTES}")
        return str(event.value)

    def _mapping(self, place: Place) -> dict[str, Any]:
        own: dict[str, Any] = {}
        merged: dict[str, Any] = {}
        for event in self._children():
            if not isinstance(event, yaml.ScalarEvent):
                raise self.refusal(
                    _line(event), "a key must be plain text. Put quotes around this line's text."
                )
            key = self._scalar(event)
            first = self.document.lines.setdefault((*place, key), _line(event))
            value = self._node(next(self.events), (*place, key))
            if key in own:
                self._complain(
                    event, f"duplicate key `{key}`, first given on line {first}. Rename or remove one."
                )
            elif key == "<<" and isinstance(value, dict):
                merged |= value
            else:
                own[key] = value
        return merged | own


def _line(event: Any) -> int:
    return int(event.start_mark.line) + 1
