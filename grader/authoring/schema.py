"""The JSON Schema of an exercise, made from the model, for specs as an ordinary YAML reader types them."""

import ast
import inspect
import json
from functools import cache
from itertools import pairwise
from typing import Any

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue, models_json_schema

from grader.compare.comparers.registry import BUILT_IN, spec_named
from grader.kinds.exercise_spec import ExerciseSpec
from grader.kinds.registry import specs
from grader.spec.fields import OneOrMore, Record

_COMPARERS = {name: spec_named(name) for name in BUILT_IN}
_SCALAR = ["string", "number", "boolean"]  # the grader reads each of these as text
# The models that a bare value may stand for, and the key that it then gives.
_SHORT_FORMS = {"CompareSpec": "by", "FeaturesSpec": "formula", "Condition": "that"}
_BOUNDS = {"ge": "minimum", "gt": "exclusiveMinimum", "le": "maximum", "lt": "exclusiveMaximum"}


@cache
def _field_texts(model: type) -> dict[str, str]:
    lines = next(ast.iter_child_nodes(ast.parse(inspect.getsource(model))))
    return {
        ast.unparse(field.target): str(text.value.value)
        for field, text in pairwise(ast.iter_child_nodes(lines))
        if isinstance(field, ast.AnnAssign)
        and isinstance(text, ast.Expr)
        and isinstance(text.value, ast.Constant)
    }


class _Generator(GenerateJsonSchema):
    def function_before_schema(self, schema: Any) -> JsonSchemaValue:
        generated = super().function_before_schema(schema)
        if schema["function"]["function"] is OneOrMore.func:
            return {"anyOf": [generated, generated["items"]]}
        return generated

    def model_schema(self, schema: Any) -> JsonSchemaValue:
        """pydantic can read the texts under the fields too, but only on import, which slows every check."""
        generated, model = super().model_schema(schema), schema["cls"]
        for owner in reversed(model.__mro__[: model.__mro__.index(Record)]):
            for name, text in _field_texts(owner).items():
                generated["properties"][model.model_fields[name].alias or name]["description"] = text
        return generated

    def default_schema(self, schema: Any) -> JsonSchemaValue:
        if isinstance(schema.get("default"), str | int | float) and schema["default"] != "":
            return super().default_schema(schema)
        return self.generate_inner(schema["schema"])

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def schema() -> dict[str, Any]:
    models = [(model, "validation") for model in (ExerciseSpec, *specs(), *_COMPARERS.values())]
    kinds = models_json_schema(models, schema_generator=_Generator)[1]["$defs"]  # type: ignore[arg-type]
    any_question = {"anyOf": [{"$ref": f"#/$defs/{spec.__name__}"} for spec in specs()]}
    kinds["ExerciseSpec"]["properties"]["questions"]["additionalProperties"] = any_question
    compare = kinds["CompareSpec"]
    compare["properties"]["by"]["examples"] = list(BUILT_IN)
    compare["allOf"] = []
    for name, model in _COMPARERS.items():
        options = kinds.pop(model.__name__)
        options["properties"]["by"] = {}
        compare["allOf"].append(
            {"if": {"properties": {"by": {"const": name}}, "required": ["by"]}, "then": options}
        )
    for title, key in _SHORT_FORMS.items():
        kinds[title] = {"anyOf": [kinds[title]["properties"][key], kinds[title]]}
    dataset = kinds["DatasetSpec"]
    dataset["additionalProperties"] = dataset["properties"]["values"]["additionalProperties"]
    whole = {"$schema": _Generator.schema_dialect, **kinds.pop("ExerciseSpec"), "$defs": kinds}
    return dict(_as_typed(whole))


def schema_text() -> str:
    return json.dumps(schema(), indent=1) + "\n"


def _as_typed(part: Any) -> Any:
    """Text may look like a number, and pydantic leaves its own names on bounds that follow a validator."""
    if isinstance(part, list):
        return list(map(_as_typed, part))
    if not isinstance(part, dict):
        return part
    typed = {_BOUNDS.get(key, key): _as_typed(value) for key, value in part.items()}
    return typed | {"type": _SCALAR} if part.get("type") == "string" else typed
