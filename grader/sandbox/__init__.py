"""Runs student code in confined children. `protocol` is the contract; docs/security.md has the promises."""

from grader.sandbox.parent.runner import Sandbox

__all__ = ["Sandbox"]
