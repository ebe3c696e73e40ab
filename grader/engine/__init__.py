"""From a plan and a submission to a result. The student's check, the notebook call and the batch all use it."""

from grader.engine.files import grade
from grader.engine.grading import grade_work

__all__ = ["grade", "grade_work"]
