from grader.compare.comparers.scripted_spec import ScriptedSpec
from grader.spec.faults import BuildError


class Property(ScriptedSpec):
    """Any result for which the conditions hold."""

    def sources(self) -> list[str]:
        if not self.holds:
            raise BuildError("`holds` is missing. Add the conditions.", "compare")
        return super().sources()


SPEC = Property
