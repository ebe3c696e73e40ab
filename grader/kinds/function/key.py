"""What a plan stores about a function or a class."""

from grader.compare.case_set import CaseSet
from grader.kinds.judging import Mistake


class Key(CaseSet, frozen=True):
    mistakes: list[Mistake] = []  # each `answer` has a result for each case, or None where it raises
    traced: bool = False  # the call is a plain one, and gives one array
    right_trace: str = ""  # what a proof holds the student's trace against
    shared_mistakes: list[Mistake] = []  # of the functions that the reference builds this one on
    parts: tuple[str, ...] = ()  # the names of a tuple's items
