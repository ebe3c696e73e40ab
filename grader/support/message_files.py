"""Reads the files of messages. Errors that carry a note take their English words from here too."""

import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path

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
def _read(path: Path) -> dict[str, Message]:
    return parse_messages(path.read_text(encoding="utf-8"), path.relative_to(TEMPLATES).as_posix())


@cache
def _files(language: str) -> list[Path]:
    paths = (TEMPLATES / "messages" / language).glob("*.toml")
    return sorted(paths, key=lambda path: (path.stem != "report", path.stem))


def built_in(language: str) -> Iterator[dict[str, Message]]:
    """One area after another, read on demand: a check that passes needs the first alone."""
    return map(_read, _files(language))


def built_in_message(language: str, key: str) -> Message | None:
    return next((area[key] for area in built_in(language) if key in area), None)
