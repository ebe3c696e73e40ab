from grader.compare.comparers.scripted_spec import NotNegative, ScriptedSpec
from grader.spec.fields import Python


class Objective(ScriptedSpec):
    """Any result that keeps the constraints and does about as well as the reference's."""

    minimise: Python = ""
    maximise: Python = ""
    gap: NotNegative = 1e-3
    """How much worse than the reference's the objective may be, relative to it."""
    absolute_gap: NotNegative = 1e-9
    slack: NotNegative = 1e-3

    def sources(self) -> list[str]:
        self.require_one("minimise", "maximise")
        return [*super().sources(), self.minimise or self.maximise]


SPEC = Objective
