"""From a spec's `compare` to what a plan holds. Only compiling imports this."""

from typing import Any

from msgspec import to_builtins
from pydantic import ValidationError

from grader.compare.comparers.building import ComparerSpec, CompareSetup, own_functions
from grader.compare.comparers.judging import Options
from grader.compare.comparers.registry import BUILT_IN, spec_named
from grader.records.values import Value
from grader.reference.workshop import Workshop
from grader.spec.faults import BuildError, suggest
from grader.spec.fields import Record
from grader.spec.loading import problem_of


def _plain(value: Value) -> Value:
    if isinstance(value, Record):
        return {key: _plain(item) for key, item in value}
    if isinstance(value, list | tuple):
        return list(map(_plain, value))
    return value if isinstance(value, dict) else to_builtins(value)


def read_options(name: str, options: Options) -> ComparerSpec:
    context: dict[str, Any] = {"keys": {}}
    try:
        return spec_named(name).model_validate(dict(options), context=context)
    except ValidationError as invalid:
        error = min(invalid.errors(), key=lambda error: error["type"] != "extra_forbidden")
        raise BuildError(problem_of(error, context["keys"]), "compare", *error["loc"]) from None


def prepared(written: CompareSetup, workshop: Workshop) -> CompareSetup:
    if written.by not in (known := [*BUILT_IN, *own_functions(workshop)]):
        raise BuildError(f"there is no comparer `{written.by}`. {suggest(written.by, known)}", "compare")
    spec = read_options(written.by, written.options)
    return spec.build(written._replace(options=_plain(spec)), workshop)
