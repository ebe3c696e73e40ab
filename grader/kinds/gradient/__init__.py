"""A function that must compute the gradient of a stated loss."""

from grader.kinds.kind import Kind

KIND = Kind("gradient")
