"""A question's comparer must pass the reference's own result."""

from grader.compare.case_set import CaseSet
from grader.compare.referee import ComparerError
from grader.reference.workshop import Workshop
from grader.spec.faults import BuildError


def try_reference(key: CaseSet, workshop: Workshop) -> None:
    try:
        fault = key.first_fault(
            [case.expected for case in key.cases], key.cases, lambda _: workshop.reference()
        )
    except ComparerError as error:
        advice = "This Python sees `np`, the inputs, the result and comparers.py, but not the reference."
        raise BuildError(
            f"on the reference's result this {error.what_happened}. {advice}", "compare"
        ) from None
    if fault:
        what = fault.hint.get("en") if fault.hint else fault.key
        raise BuildError(
            f"the reference fails this comparison ({what}). Make it less strict, or fix the reference.",
            "compare",
        )
