"""How a spec asks a gradient question."""

from grader.kinds.formula.spec import FormulaSpec, GradientOf
from grader.kinds.function.spec import FunctionSpec
from grader.spec.question import QuestionSpec, SymbolicSpec


class GradientFunctionSpec(FunctionSpec, SymbolicSpec):
    """Its `inputs` follow from the symbols, and its expected results from the loss."""

    kind = "gradient"
    selected_by = ("gradient", "function")

    gradient: GradientOf

    def may_read(self, other: QuestionSpec) -> bool:
        return isinstance(other, FormulaSpec)  # it may be the loss


SPECS = (GradientFunctionSpec,)
