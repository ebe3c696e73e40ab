"""How a spec asks a gradient question."""

from grader.kinds.formula.spec import FormulaSpec, GradientOf
from grader.kinds.function.spec import FunctionSpec
from grader.spec.question import QuestionSpec


class GradientFunctionSpec(FunctionSpec):
    """Its `inputs` follow from the symbols, and its expected results from the loss."""

    kind = "gradient"
    selected_by = ("gradient", "function")

    gradient: GradientOf
    symbols: dict[str, str] = {}
    """Names that this question may use beyond the exercise's `symbols`."""

    def may_read(self, other: QuestionSpec) -> bool:
        return isinstance(other, FormulaSpec)  # it may be the loss


SPECS = (GradientFunctionSpec,)
