"""How a spec asks a formula question."""

from collections.abc import Mapping
from typing import Any

from pydantic import model_validator

from grader.spec.fields import Record, Typed
from grader.spec.question import SymbolicSpec


class GradientOf(Record):
    of: Typed
    """The loss: a formula, or the name of an earlier formula question."""
    wrt: str
    """The symbol to differentiate by."""


class FormulaSpec(SymbolicSpec):
    kind = "formula"

    formula: Typed = ""
    """The right answer. It may use the names of earlier formula questions, whose mistakes then cost once."""
    gradient: GradientOf | None = None

    @model_validator(mode="after")
    def _has_one_key(self) -> "FormulaSpec":
        if bool(self.formula) == bool(self.gradient):
            raise ValueError("give the right answer either as `formula` or as `gradient`.")
        return self

    @classmethod
    def claims(cls, keys: Mapping[str, Any]) -> bool:
        return "formula" in keys or "gradient" in keys


SPECS = (FormulaSpec,)
