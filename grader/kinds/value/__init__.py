"""A variable: numbers, text, a collection or a table."""

import re

from grader.kinds.kind import Kind
from grader.records.results import QuestionResult


def _bare(result: QuestionResult) -> str:
    return re.sub(r"(?s)\Anp\.array\((.*)\)\Z", r"\1", result.answer)


KIND = Kind("value", is_numeric=True, as_mistake=_bare)
