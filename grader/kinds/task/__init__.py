"""A blank in an instructor's own notebook, judged against what the solved notebook does there."""

from grader.kinds.kind import Kind

KIND = Kind("task", takes_mistakes=False)
