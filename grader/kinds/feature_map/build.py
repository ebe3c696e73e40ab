"""Compiles a feature map question."""

from grader.compare.cases import Case, parameters_of
from grader.formulas.printing import to_text
from grader.kinds.building import Builder, Built
from grader.kinds.feature_map.spec import FeatureMapSpec
from grader.kinds.features import feature_matrix
from grader.kinds.function.build import build_called, no_leaks
from grader.kinds.function.mistakes import mistaken
from grader.records.values import Array
from grader.reference.workshop import Workshop
from grader.spec.faults import BuildError
from grader.tracing.stated import OnTerms


def build(name: str, spec: FeatureMapSpec, workshop: Workshop) -> Built:

    features = workshop.spec.features[spec.feature_map]
    formula, width = features.parsed(), len(features.of)
    signature = spec.function or f"{name}({'x' if width == 1 else 'X'})"
    if len(parameters := parameters_of(signature)) != 1:
        raise BuildError(
            "a feature map takes one parameter, the samples. Use `function` alone for more.", "function"
        )
    # More samples than features, or a span would say nothing and a transposed result would fit.
    fewest = len(formula.args) * (2 if spec.compare.by == "span" else 1) + 1
    usual = {
        "N": f"{fewest}..{fewest + 8}",
        parameters[0]: "vector(N)" if width == 1 else f"matrix(N, {width})",
    }

    def expected_of(case: Case) -> Array:
        samples = case.inputs[parameters[0]]
        if getattr(samples, "shape", ())[1:] != ((width,) if width > 1 else ()) or not getattr(
            samples, "ndim", 0
        ):
            raise BuildError(f"the samples must be like `{usual[parameters[0]]}`.", "inputs")
        return feature_matrix(formula, samples)

    options = {"terms": [to_text(feature) for feature in formula.args]} if spec.compare.by == "span" else {}
    return build_called(
        name,
        spec,
        workshop,
        signature,
        inputs=usual | spec.inputs,
        expected_of=expected_of,
        compare_options=options,
        stated=lambda inputs: OnTerms().value(formula, {"x": inputs[parameters[0]].T}).T,
    )


BUILDER = Builder(build, no_leaks, mistaken)
