"""A list of steps, each of which must follow from the one before."""

from grader.kinds.kind import Kind
from grader.records.results import QuestionResult


def _wrong_step(result: QuestionResult) -> str:
    steps = result.answer.split("\n")
    named = next((note.params["step"] for note in result.feedback if "step" in note.params), len(steps))
    return steps[min(int(named), len(steps)) - 1]


KIND = Kind("derivation", as_mistake=_wrong_step)
