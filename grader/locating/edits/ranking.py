"""All the edits that might repair a function, each with its rank."""

import ast
from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from grader.locating.edits.additions import additions
from grader.locating.edits.expressions import Change, changes
from grader.locating.edits.sites import Site, Topic, but, called_name, sites
from grader.locating.edits.slips import slips
from grader.locating.edits.sorts import UNKNOWN, Seen
from grader.locating.edits.statements import rewrites

_NUMPY = ast.parse("__import__('numpy')", mode="eval").body


class Edit(NamedTuple):
    rank: int
    topic: Topic
    line: int
    site: Site
    old: ast.AST
    new: ast.AST | list[ast.stmt] | str
    replaces: int = 1

    def built(self) -> Any:
        """Text becomes a tree only now, as most edits are never tried."""
        return _filled(_parsed(self.new) if isinstance(self.new, str) else self.new, self.old, self.new)


@lru_cache(maxsize=1024)
def _parsed(template: str) -> ast.expr:
    return ast.parse(template, mode="eval").body


def _filled(node: Any, old: Any, new: object) -> Any:
    """With the placeholders filled in, and with a position for each node that has none."""
    if isinstance(node, list):
        return [_filled(item, old, new) for item in node]
    if not isinstance(node, ast.AST) or not node._fields or (node is old and not isinstance(new, str)):
        return node
    if isinstance(node, ast.Name) and (node.id == "_np" or (node.id == "_" and isinstance(new, str))):
        return old if node.id == "_" else _NUMPY
    fields = {field: _filled(held, old, new) for field, held in ast.iter_fields(node)}
    return but(node, **fields, lineno=old.lineno, end_lineno=old.lineno, col_offset=0, end_col_offset=0)


def edits_of(seen: Seen, lines: Collection[int]) -> Iterator[Edit]:
    """Of the statements that ran, which `lines` are part of."""
    tree = seen.tree
    topics: dict[ast.AST, Topic] = {}
    printed: set[ast.AST] = set()
    for site, node, (holder, field, position) in list(sites(tree, Site(tree, "body", None))):
        statement = getattr(holder, field) if position is None else getattr(holder, field)[position]
        if node in printed or isinstance(statement, list) or not _has_run(statement, lines):
            continue
        if called_name(node) == "print":
            printed.update(ast.walk(node))
            continue
        if topic := _topic_of(site, topics):
            topics[node] = topic
        for rank, about, new in _changes(node, site, seen):
            about = topic if topic and about in ("constant", "sign", "order", "index", "surplus") else about
            # numpy loads its masked arrays for a median, which takes longer than most searches.
            is_slow = isinstance(new, ast.Call) and called_name(new) == "median" != called_name(node)
            yield Edit(3 if is_slow else rank, about, node.lineno, site, node, new)
        if isinstance(node, ast.stmt) and site.position is not None:
            following = getattr(site.parent, site.field)[site.position + 1 :]
            for rank, about, blamed, block, count in rewrites(node, next(iter(following), None), seen):
                yield Edit(rank, about, blamed.lineno, site, node, block, count)


def _has_run(statement: ast.stmt, lines: Collection[int]) -> bool:
    return any(line in lines for line in range(statement.lineno, (statement.end_lineno or 0) + 1))


def _topic_of(site: Site, topics: dict[ast.AST, Topic]) -> Topic | None:
    """A number that is an axis or an index is spoken of as one."""
    if isinstance(site.parent, ast.keyword):
        return "axis" if site.parent.arg in ("axis", "dim") else "arguments"
    if site.field == "slice" or called_name(site.parent) in ("range", "arange"):
        is_size = isinstance(site.parent, ast.Subscript) and getattr(site.parent.value, "attr", "") == "shape"
        return "axis" if is_size else "index"
    return topics.get(site.parent)


def _changes(node: ast.stmt | ast.expr, site: Site, seen: Seen) -> Iterator[Change]:
    """Each once, at the rank that it comes with first."""
    tried = {_outline(node)}
    plain = ((2 if topic == "surplus" else 1, topic, new) for topic, new in slips(node, seen.tree))
    is_value = isinstance(node, ast.expr) and (seen.sort(node) != UNKNOWN or isinstance(node, ast.Name))
    is_read = not isinstance(getattr(node, "ctx", None), ast.Store | ast.Del)
    added = additions(node, site, seen) if isinstance(node, ast.expr) and is_value and is_read else ()
    for change in (*plain, *changes(node, seen), *added):
        if (outline := _outline(change[2])) not in tried:
            tried.add(outline)
            yield change


def _outline(new: ast.AST | str) -> object:
    """Equal for most edits that are the same, and far quicker than writing them out."""
    if isinstance(new, str):
        return new
    if isinstance(new, ast.Constant | ast.Name):
        return ast.unparse(new)
    if isinstance(new, ast.Call):
        return called_name(new), getattr(new.func, "value", None), *new.args, None, *new.keywords
    parts = ast.iter_child_nodes(new)
    named = tuple(field for field, held in ast.iter_fields(new) if held is not None)
    return type(new), named, *(part if part._fields else type(part) for part in parts)
