"""A formula, held against a stated one or against the gradient of a stated loss."""

from grader.kinds.kind import Kind

KIND = Kind("formula")
