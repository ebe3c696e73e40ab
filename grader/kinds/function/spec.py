"""How a spec asks a function question."""

from typing import ClassVar

from pydantic import Field

from grader.spec.called import CalledSpec, Signature
from grader.spec.fields import Python


class FunctionSpec(CalledSpec):
    kind = "function"
    selected_by: ClassVar[tuple[str, ...]] = ("function",)

    function: Signature


class ClassSpec(CalledSpec):
    kind = "function"
    selected_by = ("methods",)

    methods: list[Signature] = Field(min_length=1)
    """Their signatures, without `self`."""
    run: Python


SPECS = (FunctionSpec, ClassSpec)
