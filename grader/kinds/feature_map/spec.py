"""How a spec asks a feature map question."""

from typing import Annotated

from grader.spec.called import CalledSpec, Signature
from grader.spec.fields import declared_in


class FeatureMapSpec(CalledSpec):
    """A function from the samples to their features, one row for each."""

    kind = "feature_map"
    selected_by = ("feature_map",)

    feature_map: Annotated[str, declared_in("features")]
    function: Signature = ""

    def computes(self, features: str) -> bool:
        return self.feature_map == features


SPECS = (FeatureMapSpec,)
