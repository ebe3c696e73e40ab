"""True or false, one option of several, or all that apply."""

from grader.kinds.kind import Kind

KIND = Kind("choice", is_guessable=True)
