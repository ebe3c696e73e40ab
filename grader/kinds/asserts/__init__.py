"""An instructor's own tests of a notebook, as Otter and nbgrader have them."""

from grader.kinds.kind import Kind

KIND = Kind("asserts")
