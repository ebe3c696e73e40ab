"""A function that is the gradient of a stated loss."""

from grader.spec.called import FunctionSpec
from grader.spec.symbolic import GradientOf


class GradientFunctionSpec(FunctionSpec):
    """Its `inputs` follow from the symbols, and its expected results from the loss."""

    kind = "gradient"

    gradient: GradientOf
    symbols: dict[str, str] = {}
    """Names that this question may use beyond the exercise's `symbols`."""
