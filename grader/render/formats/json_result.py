"""A result as JSON."""

from collections.abc import Sequence
from typing import Any

import msgspec

from grader.records.notes import Note
from grader.records.results import Result
from grader.records.theme import Theme
from grader.render.words.messages import Catalogue, languages_of
from grader.support.printable import printable


def to_data(result: Result, lang: str = "en", theme: Theme | None = None) -> dict[str, Any]:
    catalogues = [Catalogue(language, theme) for language in languages_of(lang)]
    return {
        "format": result.format,
        "exercise": result.exercise,
        "submission": printable(result.submission),
        "score": result.score,
        "max_score": result.max_score,
        "public": result.public,
        "confined": result.confined,
        "notes": [_note(note, catalogues) for note in result.notes],
        "questions": [
            {
                "id": question.id,
                "status": question.status,
                "score": question.score,
                "max_score": question.max_score,
                "answer": printable(question.answer),
                "feedback": [_note(note, catalogues) for note in question.feedback],
            }
            for question in result.questions
        ],
        "output": printable(result.output),
    }


def to_json(result: Result, lang: str = "en", theme: Theme | None = None) -> str:
    return msgspec.json.format(msgspec.json.encode(to_data(result, lang, theme)), indent=2).decode()


def _note(note: Note, catalogues: Sequence[Catalogue]) -> dict[str, Any]:
    texts = {catalogue.language: catalogue.say(note) for catalogue in catalogues}
    return {
        "code": note.code,
        "variant": note.variant,
        "text": "\n".join(dict.fromkeys(texts.values())),
        "texts": texts,
        "params": {name: printable(v) if isinstance(v, str) else v for name, v in note.params.items()},
        "blocks": [
            {
                "kind": block.kind,
                "label": block.label and " · ".join(catalogue.say(block.label) for catalogue in catalogues),
                "text": printable(block.text),
                "latex": printable(block.latex),
            }
            for block in note.blocks
        ],
    }
