"""A function that must compute the features that the spec gives as formulas."""

from grader.kinds.kind import Kind

KIND = Kind("feature_map")
