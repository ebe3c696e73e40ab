"""Free text, which awaits a person."""

from grader.kinds.kind import Kind

KIND = Kind("text", is_prose=True)
