"""One statement of Python with each of the small mistakes that people make."""

import ast
from typing import NamedTuple

from grader.locating.edits.sites import Site, replaced, sites
from grader.locating.edits.slips import slips


class Mutant(NamedTuple):
    line: int  # counted from 1 in the statement
    change: str
    source: str
    tripwire: str  # the unchanged statement, but raising on reaching the changed part


def mutants_of(statement: str) -> list[Mutant]:
    tree = ast.parse(statement)
    found: dict[str, Mutant] = {}
    original = ast.unparse(tree)
    for site, node, enclosing in list(sites(tree, Site(tree, "body", 0))):
        changes = [new for _, new in slips(node, tree)]
        tripwire = _with(tree, enclosing, ast.Raise(ast.Name("RuntimeError"))) if changes else ""
        for new in changes:
            source = _with(tree, site, new)
            change = (
                f"without `{_brief(node)}`"
                if isinstance(new, ast.Pass)
                else _describe(node, new, site.parent)
            )
            if source != original:
                found.setdefault(source, Mutant(node.lineno, change, source, tripwire))
    return list(found.values())


def _with(tree: ast.AST, site: Site, new: ast.AST) -> str:
    with replaced(site, new):
        return ast.unparse(tree)


def _describe(old: ast.AST, new: ast.AST, parent: ast.AST) -> str:
    around = f" in `{_brief(parent)}`" if isinstance(old, ast.Constant) and ast.unparse(parent) else ""
    return f"`{_brief(old)}` → `{_brief(new)}`{around}"


def _brief(node: ast.AST) -> str:
    line = ast.unparse(node).strip().partition("\n")[0]
    return line if len(line) <= 100 else f"{line[:99]}…"
