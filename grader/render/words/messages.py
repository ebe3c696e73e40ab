"""The message catalogues, which turn codes and parameters into words."""

import re
from collections.abc import Iterator, Mapping
from functools import cache

from grader.records.notes import LANGUAGES, Language, Note, Param
from grader.records.theme import Theme
from grader.render.words.spans import TextSpan, plain_markdown, plain_spans, split_spans
from grader.support.errors import InputError
from grader.support.message_files import Message, built_in_message, parse_messages
from grader.support.printable import printable

_PLACEHOLDER = re.compile(r"\{([A-Za-z_]\w*)\}")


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


@cache
def _overrides(language: Language, name: str, source: str) -> dict[str, Message]:
    messages = parse_messages(source, name)
    for key, message in messages.items():
        original = built_in_message(language, key)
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
        return self._own[key] if key in self._own else built_in_message(self.language, key)

    def spans(self, what: Note | str, /, **params: Param) -> list[TextSpan]:
        """A message with its values in place, and without a note's hint."""
        note = what if isinstance(what, Note) else Note(what)
        values = note.params | params
        for key in (note.key, note.code):
            if (message := self._find(key)) is not None:
                return list(_fill(_form(message, values.get("count")), values))
        # A gap in a catalogue must not cost a student the rest of the feedback.
        details = "".join(f" {name}={short(value)}" for name, value in values.items())
        return [] if note.hint else [TextSpan("value", printable(note.key) + details)]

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


def _fill(message: str, values: Mapping[str, Param]) -> Iterator[TextSpan]:
    def value_of(found: re.Match[str]) -> str:
        return short(values.get(found[1], found[0]))

    for span in split_spans(message):
        if span.kind == "code":
            yield TextSpan("code", _PLACEHOLDER.sub(value_of, span.text), span.bold)
        elif span.kind == "text":
            for index, part in enumerate(_PLACEHOLDER.split(span.text)):
                if index % 2:
                    yield TextSpan("value", short(values.get(part, f"{{{part}}}")), span.bold)
                elif part:
                    yield TextSpan("text", part, span.bold)
        else:
            yield span
