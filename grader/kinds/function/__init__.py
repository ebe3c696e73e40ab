"""Functions and classes, run on given, drawn and edge cases."""

from grader.kinds.kind import Kind

KIND = Kind("function")
