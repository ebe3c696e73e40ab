from grader.compare.comparers.building import ComparerSpec, CompareSetup
from grader.reference.scripts import mentions
from grader.reference.workshop import Workshop
from grader.spec.faults import BuildError, suggest
from grader.spec.fields import Fraction, Name


class Accuracy(ComparerSpec):
    """Predictions that agree well enough with labels that the answer never sees."""

    labels: Name
    """The input that holds the true labels."""
    at_least: Fraction | None = None
    within: Fraction | None = None
    """How far below the reference's accuracy still passes."""

    def build(self, setup: CompareSetup, workshop: Workshop) -> CompareSetup:
        if self.at_least is None and self.within is None:
            raise BuildError("say what passes, with `at_least` or `within`.", "compare")
        if self.labels in mentions(setup.call):
            raise BuildError(
                f"the call would hand `{self.labels}` to the student's code.", "compare", "labels"
            )
        for case in setup.cases:
            if self.labels not in case.inputs:
                problem = f"`{self.labels}` is not an input. {suggest(self.labels, case.inputs)}"
                raise BuildError(problem, "compare", "labels")
        return setup


SPEC = Accuracy
