"""From a file's bytes to a typed spec, or to all of its faults."""

from typing import Any, TypeVar

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from grader.spec.document import Document, read_document
from grader.spec.faults import SpecError, suggest
from grader.spec.fields import Record

R = TypeVar("R", bound=Record)

_ADVICE = {
    "dict_type": "write `key: value` pairs here, indented under this key.",
    "model_type": "write `key: value` pairs here, indented under this key.",
    "list_type": "write a list here, as `[a, b]` or as lines that start with `- `.",
    "string_type": "write text here. Put quotes around text that starts with [ or {.",
    "bool_parsing": "write `true` or `false`.",
    "too_short": "this is empty. Add at least one entry.",
    "string_pattern_mismatch": "this is not a plain name. Use letters, digits, _ and dots.",
}


def load(model: type[R], data: bytes, file: str) -> tuple[R, Document]:
    document = read_document(data, file)
    context = {"document": document.data, "keys": {}}
    try:
        spec = model.model_validate(document.data, context=context)
    except ValidationError as invalid:
        faults = [
            document.fault(error["loc"], problem_of(error, context["keys"])) for error in invalid.errors()
        ]
        raise SpecError([*document.faults, *faults]) from None
    if document.faults:
        raise SpecError(document.faults)
    return spec, document


def problem_of(error: ErrorDetails, right_keys: dict[tuple[Any, int] | str, list[str]]) -> str:
    key = error["loc"][-1] if error["loc"] else ""
    match error["type"]:
        case "missing":
            return f"`{key}` is missing. Add it."
        case "extra_forbidden":
            return f"unknown key. {suggest(str(key), right_keys.get((key, id(error['input'])), []))}"
        case "model_type" if needed := right_keys.get(error["ctx"]["class_name"]):
            return f"write keys here, as in `{{{', '.join(f'{name}: …' for name in needed)}}}`."
        case "value_error":
            return str(error["ctx"]["error"])
        case kind:
            return _ADVICE.get(kind) or f"{error['msg'].replace('Input', 'this')}."
