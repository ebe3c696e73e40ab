"""Reads the files of messages. Errors that carry a note take their English words from here too."""

import tomllib
from functools import cache

from grader.support.errors import InputError
from grader.support.resources import TEMPLATES

Message = str | dict[str, str]  # a table holds plural forms
_PLURAL_FORMS = {"one", "two", "other"}


def parse_messages(source: str, name: str) -> dict[str, Message]:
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
def _areas(language: str) -> list[str]:
    paths = sorted((TEMPLATES / "messages" / language).glob("*.toml"))
    return ["\n" + path.read_text(encoding="utf-8") for path in paths]


def built_in_starting(language: str, *starts: str) -> dict[str, Message]:
    """The messages whose keys start with one of these."""
    quoted = tuple(f'"{start}' for start in starts)
    lines = (line for area in _areas(language) for line in area.split("\n") if line.startswith(quoted))
    return tomllib.loads("\n".join(lines))


@cache
def built_in_message(language: str, key: str) -> Message | None:
    """Each has a line of its own, and only that is parsed: all of them would take a tenth of a check's time."""
    for area in _areas(language):
        if (start := area.find(f'\n"{key}" = ')) >= 0:
            message: Message = tomllib.loads(area[start + 1 :].partition("\n")[0])[key]
            return message
    return None
