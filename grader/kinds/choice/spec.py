"""How a spec asks a choice question."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import WithJsonSchema, model_validator

from grader.spec.faults import suggest
from grader.spec.fields import Words
from grader.spec.question import QuestionSpec


class ChoiceSpec(QuestionSpec):
    """True or false, one of the `options`, or, where `expect` is a list, all of them that apply."""

    kind = "choice"

    options: dict[str, Words] = {}
    expect: Annotated[str | list[str], WithJsonSchema({"type": ["string", "number", "array", "boolean"]})]

    @model_validator(mode="after")
    def _expects_an_option(self) -> "ChoiceSpec":
        if len({label.lower() for label in self.options}) < len(self.options):
            raise ValueError("two options differ only in letter case. Rename one.")
        for label in self.expect if isinstance(self.expect, list) else [self.expect]:
            if self.options and label not in self.options:
                raise ValueError(
                    f"`expect` names `{label}`, which is not an option. {suggest(label, self.options)}"
                )
        return self

    @classmethod
    def claims(cls, keys: Mapping[str, Any]) -> bool:
        return "options" in keys or str(keys.get("expect")).lower() in ("true", "false", "yes", "no")


SPECS = (ChoiceSpec,)
