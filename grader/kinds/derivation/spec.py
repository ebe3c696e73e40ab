"""How a spec asks a derivation question."""

from typing import Annotated

from pydantic import Field

from grader.spec.fields import OneOrMore, Record, Typed
from grader.spec.question import SymbolicSpec


class Route(Record):
    start: Typed = Field(alias="from")
    """The equation or expression that the derivation opens with."""
    through: Annotated[list[Typed], OneOrMore] = []
    """Steps that it may not skip. An equation may be rearranged or scaled."""
    to: Typed
    """The result: `unknown = formula` if the steps are equations."""


class DerivationSpec(SymbolicSpec):
    kind = "derivation"
    selected_by = ("derivation",)

    derivation: Route


SPECS = (DerivationSpec,)
