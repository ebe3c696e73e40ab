"""A function that is the gradient of a stated loss."""

from grader.spec.numeric import FunctionSpec


class GradientFunctionSpec(FunctionSpec):
    kind = "gradient"
