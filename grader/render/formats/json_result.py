"""A result as JSON."""

from typing import Any

import msgspec

from grader.records.notes import Note
from grader.records.results import Result
from grader.records.theme import Theme
from grader.render.words.plain_text import TextWriter
from grader.support.printable import printable


def to_data(result: Result, lang: str = "en", theme: Theme | None = None) -> dict[str, Any]:
    writer = TextWriter(lang, theme)
    return {
        "format": result.format,
        "exercise": result.exercise,
        "submission": printable(result.submission),
        "course": printable(result.course),
        "score": result.score,
        "max_score": result.max_score,
        "public": result.public,
        "confined": result.confined,
        "notes": [_note(note, writer) for note in result.notes],
        "questions": [
            {
                "id": question.id,
                "status": question.status,
                "score": question.score,
                "max_score": question.max_score,
                "bonus": question.bonus,
                "answer": printable(question.answer),
                "feedback": [_note(note, writer) for note in question.feedback],
            }
            for question in result.questions
        ],
        "output": printable(result.output),
    }


def to_json(result: Result, lang: str = "en", theme: Theme | None = None) -> str:
    return json_text(to_data(result, lang, theme))


def json_text(data: object) -> str:
    return msgspec.json.format(msgspec.json.encode(data), indent=2).decode()


def _note(note: Note, writer: TextWriter) -> dict[str, Any]:
    return {
        "code": note.code,
        "variant": note.variant,
        "text": "\n".join(writer.sentences(note)),
        "texts": writer.by_language(note),
        "params": {name: printable(v) if isinstance(v, str) else v for name, v in note.params.items()},
        **{name: note.params[name] for name in ("line", "cell") if name in note.params},
        "blocks": [
            {
                "kind": block.kind,
                "label": block.label and writer.label(block.label),
                "text": printable(block.text),
                "latex": printable(block.latex),
            }
            for block in note.blocks
        ],
    }
