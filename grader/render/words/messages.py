"""The message catalogues, which turn codes and parameters into words."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path

from grader.records.notes import LANGUAGES, Language, Note, Param
from grader.records.theme import Theme
from grader.render.words.spans import Span, plain_markdown, plain_spans, split_spans
from grader.support.errors import InputError
from grader.support.printable import printable
from grader.support.resources import TEMPLATES

Message = str | dict[str, str]  # a table holds plural forms
_PLACEHOLDER = re.compile(r"\{([A-Za-z_]\w*)\}")
_PLURAL_FORMS = {"one", "two", "other"}


def languages_of(lang: str) -> tuple[Language, ...]:
    """The languages that `--lang` stands for, the leading one first."""
    if lang == "both":
        return LANGUAGES
    if lang not in LANGUAGES:
        raise InputError(f"the language is en, he or both, not {lang!r}")
    return (lang,)


def short(value: Param) -> str:
    """A value as people write it: 2 for 2.0, and six significant digits at most."""
    return f"{value + 0.0:.6g}" if isinstance(value, float) else printable(str(value))


def placeholders(message: Message) -> set[str]:
    forms = [message] if isinstance(message, str) else [*message.values(), "{count}"]
    spans = (span for form in forms for span in split_spans(form) if span.kind != "math")
    return {name for span in spans for name in _PLACEHOLDER.findall(span.text)}


def _parse(source: str, name: str) -> dict[str, Message]:
    try:
        messages = tomllib.loads(source)
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"templates/{name}: {error}") from error
    for key, message in messages.items():
        forms = message if isinstance(message, dict) else {"other": message}
        if not (
            "other" in forms and forms.keys() <= _PLURAL_FORMS and set(map(type, forms.values())) == {str}
        ):
            raise InputError(
                f'templates/{name}: {key} must be a text, or {{ one = "…", other = "…" }}; '
                "a key with a dot in it goes in quotes"
            )
    return messages


@cache
def _read(path: Path) -> dict[str, Message]:
    return _parse(path.read_text(encoding="utf-8"), path.relative_to(TEMPLATES).as_posix())


@cache
def _files(language: Language) -> list[Path]:
    paths = (TEMPLATES / "messages" / language).glob("*.toml")
    return sorted(paths, key=lambda path: (path.stem != "report", path.stem))


def built_in(language: Language) -> Iterator[dict[str, Message]]:
    """One area after another, read on demand: a check that passes needs the first alone."""
    return map(_read, _files(language))


def _built_in_message(language: Language, key: str) -> Message | None:
    return next((area[key] for area in built_in(language) if key in area), None)


@cache
def _overrides(language: Language, name: str, source: str) -> dict[str, Message]:
    messages = _parse(source, name)
    for key, message in messages.items():
        original = _built_in_message(language, key)
        if original is not None and (unknown := placeholders(message) - placeholders(original)):
            offered = ", ".join(f"{{{each}}}" for each in sorted(placeholders(original))) or "no placeholder"
            raise InputError(f'templates/{name}: "{key}" has no {{{min(unknown)}}}; it has {offered}')
    return messages


class Catalogue:
    """The messages of one language, with the course's own laid over them key by key."""

    def __init__(self, language: Language, theme: Theme | None = None) -> None:
        self.language = language
        self._own: dict[str, Message] = {}
        for name, source in sorted(theme.overrides.items() if theme else ()):
            if name.startswith(f"messages/{language}/") and name.endswith(".toml"):
                self._own |= _overrides(language, name, source)

    def __contains__(self, key: str) -> bool:
        return self._find(key) is not None

    def _find(self, key: str) -> Message | None:
        return self._own[key] if key in self._own else _built_in_message(self.language, key)

    def spans(self, what: Note | str, /, **params: Param) -> list[Span]:
        """A message with its values in place, and without a note's hint."""
        note = Note(what) if isinstance(what, str) else what
        values = note.params | params
        for key in (note.key, note.code):
            if (message := self._find(key)) is not None:
                return list(_fill(_form(message, values.get("count")), values))
        # A gap in a catalogue must not cost a student the rest of the feedback.
        details = "".join(f" {name}={short(value)}" for name, value in values.items())
        return [] if note.hint else [Span("value", printable(note.key) + details)]

    def say(self, what: Note | str, /, **params: Param) -> str:
        """A message as plain text, followed by a note's hint."""
        parts = [plain_spans(self.spans(what, **params), self.language)]
        if isinstance(what, Note) and what.hint:
            parts.append(plain_markdown(what.hint.get(self.language), self.language))
        return " ".join(filter(None, parts))


def _form(message: Message, count: Param | None) -> str:
    if isinstance(message, str):
        return message
    return message.get("one" if count == 1 else "two" if count == 2 else "other", message["other"])


def _fill(message: str, values: Mapping[str, Param]) -> Iterator[Span]:
    def value_of(found: re.Match[str]) -> str:
        return short(values.get(found[1], found[0]))

    for span in split_spans(message):
        if span.kind == "code":
            yield Span("code", _PLACEHOLDER.sub(value_of, span.text), span.bold)
        elif span.kind == "text":
            for index, part in enumerate(_PLACEHOLDER.split(span.text)):
                if index % 2:
                    yield Span("value", short(values.get(part, f"{{{part}}}")), span.bold)
                elif part:
                    yield Span("text", part, span.bold)
        else:
            yield span
