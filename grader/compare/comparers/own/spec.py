from contextlib import suppress
from typing import Any

from pydantic import model_validator

from grader.compare.comparers.building import CompareSetup, own_functions
from grader.compare.comparers.registry import OWN
from grader.compare.comparers.scripted_spec import ScriptedSpec
from grader.records.values import Value
from grader.reference.workshop import Workshop
from grader.spec.faults import BuildError, suggest
from grader.spec.fields import numbers


class Own(ScriptedSpec):
    """A function of the course's `comparers.py`. Its other options are in `arguments`."""

    arguments: dict[str, Any] = {}

    @model_validator(mode="before")
    @classmethod
    def _gather_arguments(cls, options: dict[str, Any]) -> dict[str, Any]:
        shared = {key: value for key, value in options.items() if key in ScriptedSpec.model_fields}
        return shared | {"arguments": {key: _argument(options[key]) for key in options if key not in shared}}

    def build(self, setup: CompareSetup, workshop: Workshop) -> CompareSetup:
        function = own_functions(workshop)[setup.by]
        names = [argument.arg for argument in (*function.args.args, *function.args.kwonlyargs)]
        for key in self.arguments:
            if key not in names:
                raise BuildError(
                    f"`{function.name}` has no such parameter. {suggest(key, names)}", "compare", key
                )
        # A parameter that it needs and cannot get shows when the reference is tried.
        known = {
            "result",
            "expected",
            "tolerance",
            *self.result,
            *self.arguments,
            *setup.cases[0].inputs,
        }
        options = {"function": function.name, "parameters": [name for name in names if name in known]}
        return super().build(setup._replace(by=OWN, options=setup.options | options), workshop)


def _argument(value: Value) -> Value:
    """YAML gives text: it is a number or a truth where it reads as one."""
    if isinstance(value, str) and value.lower() in ("true", "false"):
        return value.lower() == "true"
    with suppress(ValueError):
        read = numbers(value)
        return read if read.ndim else int(read) if value.lstrip("-").isdigit() else float(read)
    return value


SPEC = Own
