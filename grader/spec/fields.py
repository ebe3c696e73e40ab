"""The kinds of value that a spec holds, each converted from text as people write it."""

import ast
import keyword
import re
from typing import Annotated, Any

import numpy as np
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainValidator,
    ValidationInfo,
    WithJsonSchema,
    model_validator,
)

from grader.formulas.read.numbers import read_numbers
from grader.formulas.tree import FormulaError
from grader.records.notes import Text
from grader.records.values import Array
from grader.spec.draws import RANGE
from grader.spec.faults import suggest

_HEBREW = re.compile("[א-ת]")
_CONSTANTS = {"True": True, "true": True, "False": False, "false": False, "None": None, "null": None}
_MATHS_OR_CODE = re.compile(r"\$\$.*?\$\$|\$.*?\$|`.*?`", re.DOTALL)


class Record(BaseModel):
    # A text under a field describes it in `grade schema`.
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    @model_validator(mode="wrap")
    @classmethod
    def _explain_unknown_keys(cls, data: Any, handler: Any, info: ValidationInfo) -> Any:
        # Pydantic's error does not say which keys would have been right, so leave them for the loader.
        if info.context is not None and isinstance(data, str):
            needed = [field.alias or name for name, field in cls.model_fields.items() if field.is_required()]
            info.context["keys"][cls.__name__] = needed
        elif info.context is not None and isinstance(data, dict):
            known = [field.alias or name for name, field in cls.model_fields.items()]
            info.context["keys"].update({(key, id(data[key])): known for key in data if key not in known})
        return handler(data)


def flow_text(value: Any) -> str:
    """A YAML list such as `[2/57, 0]`, as the text that was typed."""
    if isinstance(value, list):
        return f"[{', '.join(map(flow_text, value))}]"
    if not isinstance(value, str):
        raise ValueError("write a number, a list or a formula here, not `key: value` pairs.")
    return value


def numbers(value: Any) -> Array:
    if isinstance(value, list) and value:
        rows = [numbers(item) for item in value]
        if len({row.shape for row in rows}) > 1:
            raise ValueError("the rows differ in length. Give each the same number of entries.")
        return np.array(rows)
    try:
        return read_numbers(flow_text(value))
    except FormulaError as error:
        raise ValueError(f"{error}\nWrite numbers like 2.5, 1e-6, 2/57 or 1/38·[88,−11].") from None


def _number(value: Any) -> float:
    if isinstance(value, str) and value.endswith("%"):
        return _number(value[:-1]) / 100
    read = numbers(value)
    if read.ndim:
        raise ValueError("write one number here, with a decimal point rather than a comma.")
    return float(read)


def _name(text: str) -> str:
    if not (text.isidentifier() and text.isascii()) or keyword.iskeyword(text):
        raise ValueError(
            f"`{text}` cannot be a Python name. Use English letters, digits and _, a letter first."
        )
    return text


def _python(source: str) -> str:
    try:
        ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise ValueError(
            f"this is not Python ({getattr(error, 'msg', error)}). Check `{source[:60]}`."
        ) from None
    return source


def _is_array(value: Any) -> bool:
    """A number, or lists of numbers that make a block and are not empty."""
    rows = [value]
    while all(type(row) is list for row in rows) and len(set(map(len, rows))) == 1:
        rows = [item for row in rows for item in row]
    return bool(rows) and all(type(entry) in (int, float) for entry in rows)


def _is_python(text: str) -> bool:
    if re.search(r"[A-Za-z'\"]", re.sub(r"\d[eE]", "", text)):
        return True
    try:
        nodes = ast.walk(ast.parse(text.strip(), mode="eval"))
        if any(isinstance(node, ast.Tuple | ast.Set | ast.Dict) for node in nodes):
            return text.lstrip()[0] in "([{"  # `2,5` is left to the reader of numbers
        return not _is_array(ast.literal_eval(text))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False


def _typed_in_yaml(value: Any) -> Any:
    """YAML's own lists and mappings. An entry is a number, True, False or None if it reads as one, or else text."""
    if isinstance(value, list):
        return list(map(_typed_in_yaml, value))
    if isinstance(value, dict):
        return {_typed_in_yaml(key): _typed_in_yaml(item) for key, item in value.items()}
    if value in _CONSTANTS:
        return _CONSTANTS[value]
    if value.count("(") != value.count(")"):
        raise ValueError("YAML splits this at each comma. Put single quotes around the whole value.")
    try:
        read = numbers(value)
    except ValueError:
        if re.match(r"[-−+.\d]", value):
            raise
        return value
    return int(read) if re.fullmatch(r"[-−]?\d+", value) else read.tolist()


def _definition(value: Any) -> str | Array:
    """Typed numbers, or else a range or a Python expression for the reference's child to evaluate."""
    if isinstance(value, str) and RANGE.fullmatch(value):
        return value
    if not isinstance(value, str) and not _is_array(typed := _typed_in_yaml(value)):
        return repr(typed)
    if isinstance(value, str) and _is_python(value):
        if any(isinstance(node, ast.BitXor) for node in ast.walk(ast.parse(_python(value)))):
            raise ValueError("this is Python, where `^` is not a power. Write `**`.")
        return value
    read = numbers(value)
    return str(int(read)) if isinstance(value, str) and re.fullmatch(r"[-−]?\d+", value) else read


def _text(value: Any) -> Text:
    if isinstance(value, str):
        words = _MATHS_OR_CODE.sub("", value)
        if _HEBREW.search(words):
            return Text(he=value.strip())
        # Bare mathematics or code is the same in both languages.
        return Text(value.strip(), "" if re.search(r"[A-Za-z]{2}", words) else value.strip())
    if not isinstance(value, dict) or not all(isinstance(text, str) for text in value.values()):
        raise ValueError("write text, or `{en: …, he: …}`. Put quotes around text that starts with [ or {.")
    if stray := [key for key in value if key not in ("en", "he")]:
        raise ValueError(
            f"`{stray[0]}` is not a language; use `en` and `he`. Inside braces, put quotes around text with a comma."
        )
    return Text(value.get("en", "").strip(), value.get("he", "").strip())


def declared_in(section: str) -> AfterValidator:
    """The value must be a key of the exercise's `section`."""

    def check(name: str, info: ValidationInfo) -> str:
        declared = (info.context or {}).get("document", {}).get(section, {})
        if isinstance(declared, dict) and name not in declared:
            raise ValueError(f"`{name}` is not among the `{section}`. {suggest(name, declared)}")
        return name

    return AfterValidator(check)


_STRING = {"type": "string"}
_TYPED = WithJsonSchema({"type": ["string", "number", "array", "boolean"]})
_BILINGUAL = {"type": "object", "properties": {"en": _STRING, "he": _STRING}, "additionalProperties": False}

# Lets one item stand for a list of one.
OneOrMore = BeforeValidator(lambda value: value if isinstance(value, list) else [value])
Number = Annotated[float, BeforeValidator(_number), WithJsonSchema({"type": ["number", "string"]})]
Fraction = Annotated[Number, Field(ge=0, le=1)]
Count = Annotated[int, BeforeValidator(_number), Field(ge=0, le=1000)]
Numbers = Annotated[Any, PlainValidator(numbers), _TYPED]
Typed = Annotated[str, BeforeValidator(flow_text), _TYPED]
Name = Annotated[str, AfterValidator(_name)]
Python = Annotated[Typed, AfterValidator(_python)]
Definition = Annotated[
    Any,
    PlainValidator(_definition),
    WithJsonSchema({"type": ["string", "number", "array", "boolean", "object"]}),
]
Words = Annotated[Any, PlainValidator(_text), WithJsonSchema({"anyOf": [_STRING, _BILINGUAL]})]
