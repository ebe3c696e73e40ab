"""What the comparers that run the instructor's Python share when they are compiled."""

import ast
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from grader.compare.comparers.building import ComparerSpec, CompareSetup
from grader.records.notes import Text
from grader.reference.scripts import mentions
from grader.reference.workshop import Workshop
from grader.spec.faults import BuildError
from grader.spec.fields import Name, Number, OneOrMore, Python, Record, Words

NotNegative = Annotated[Number, Field(ge=0)]


class Condition(Record):
    that: Python
    hint: Words = Text()


class ScriptedSpec(ComparerSpec):
    """What the comparers that run Python on the result share."""

    result: Annotated[list[Name], OneOrMore] = []
    """A name for the result, or one for each of its items."""
    holds: Annotated[
        list[Annotated[Condition, BeforeValidator(lambda v: v if isinstance(v, dict) else {"that": v})]],
        OneOrMore,
    ] = []
    """Conditions on the result."""
    slack: NotNegative = 1e-6
    """By how much a condition's `==`, `<=` or `>=` may be missed."""
    sizes: Literal["same", "free"] = "same"
    """With `free`, lists and arrays may differ in length from the reference's."""
    public: bool = False
    """Put this Python in the pack of a course that is not practice, where students can read it."""

    def sources(self) -> list[str]:
        """All the Python that will run on a result."""
        return [condition.that for condition in self.holds]

    def build(self, setup: CompareSetup, workshop: Workshop) -> CompareSetup:
        for source in self.sources():
            if not any(isinstance(last, ast.Expr) for last in ast.parse(source).body[-1:]):
                raise BuildError(f"the last line of `{source[:60]}` must be an expression.", "compare")
        named = mentions(" ".join([*self.sources(), setup.options.get("function", "")]))
        return setup._replace(options=setup.options | {"library": _needed(workshop.own_comparers, named)})


def _needed(source: str, names: set[str]) -> str:
    """The statements that `names` rest on, without comments: a pack must not carry other exercises' comparers."""
    statements = ast.parse(source).body
    kept: set[int] = set()
    while found := {
        n for n, node in enumerate(statements) if n not in kept and _touched(node) & (names | {"*"})
    }:
        kept |= found
        names = names | {
            node.id for n in found for node in ast.walk(statements[n]) if isinstance(node, ast.Name)
        }
    return "\n".join(ast.unparse(statements[n]) for n in sorted(kept))


def _touched(statement: ast.stmt) -> set[str]:
    """The global names that it binds, or may change."""
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return {statement.name}
    if isinstance(statement, ast.Assign) and all(
        isinstance(target, ast.Name) for target in statement.targets
    ):
        return set(map(ast.unparse, statement.targets))
    nodes = list(ast.walk(statement))
    imported = {node.asname or node.name.split(".")[0] for node in nodes if isinstance(node, ast.alias)}
    defined = {node.name for node in nodes if isinstance(node, ast.FunctionDef | ast.ClassDef)}
    return imported | defined | {node.id for node in nodes if isinstance(node, ast.Name)} - {"np"}
