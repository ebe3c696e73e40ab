"""Edits of whole statements: what they assign, where they stand and how far they are indented."""

import ast
from collections.abc import Iterator
from typing import NamedTuple

from grader.locating.edits.sites import Topic, but, called_name
from grader.locating.edits.sorts import Seen

_Loop = ast.For | ast.While


class Rewrite(NamedTuple):
    rank: int
    topic: Topic
    blamed: ast.stmt
    new: list[ast.stmt]
    replaces: int = 1  # statements, from the one that it was asked about


def rewrites(node: ast.stmt, following: ast.stmt | None, seen: Seen) -> Iterator[Rewrite]:
    yield from (Rewrite(rank, topic, node, [new]) for rank, topic, new in _in_place(node, seen))
    yield from (Rewrite(3, "name", node, [new]) for new in _renamed(node, seen))
    if isinstance(node, _Loop | ast.If):
        yield from _moved_out(node)
    if following:
        yield from _moved_in(node, following)


def _loaded(target: ast.expr) -> ast.expr:
    return but(target, ctx=ast.Load())


def _in_place(node: ast.stmt, seen: Seen) -> Iterator[tuple[int, Topic, ast.stmt]]:
    match node:
        case ast.Assign([ast.Name() | ast.Subscript() | ast.Attribute() as target], value):
            for op in (ast.Add(), ast.Sub(), ast.Mult()):
                yield 1, "update", but(node, value=ast.BinOp(_loaded(target), op, value))
            if isinstance(value, ast.Call):
                yield 2, "update", ast.Expr(value)
            for piece in seen.pieces(node.lineno) if isinstance(target, ast.Name) else ():
                if piece.source.isidentifier() and piece.sort.family == seen.sort(value).family:
                    yield 3, "name", but(node, targets=[but(target, id=piece.source)])
            if isinstance(value, ast.Name | ast.Subscript):
                yield 2, "order", ast.Assign([but(value, ctx=ast.Store())], _loaded(target))
        case ast.AugAssign(target, op, value):
            yield 1, "update", ast.Assign([target], value)
            yield 1, "copy", ast.Assign([target], ast.BinOp(_loaded(target), op, value))
        case ast.Expr(ast.Compare(ast.Name() | ast.Subscript() as target, [ast.Eq()], [value])):
            yield 1, "update", ast.Assign([but(target, ctx=ast.Store())], value)
        case ast.Expr(ast.Call(_, [value]) as call) if called_name(call) == "print":
            yield 1, "return", ast.Return(value)
        case ast.Expr(value) if not isinstance(value, ast.Constant):
            yield 1, "return", ast.Return(value)
            for name in sorted({part.id for part in ast.walk(value) if isinstance(part, ast.Name)}):
                yield 1, "update", ast.Assign([ast.Name(name, ast.Store())], value)
        case ast.Break():
            yield 1, "condition", ast.Continue()
        case ast.Continue() | ast.Pass():
            yield 2, "condition", ast.Break()
        case ast.If(test, body, []):
            yield 3, "condition", ast.While(test, body, [])
            yield 3, "missing", but(node, body=[*body, ast.Break()])


def _renamed(node: ast.stmt, seen: Seen) -> Iterator[ast.stmt]:
    """The same wrong name, several times in one statement."""
    if not isinstance(node, ast.Assign | ast.AugAssign | ast.Return) or not node.value:
        return
    reads = [part for part in ast.walk(node.value) if isinstance(part, ast.Name)]
    for name, read in {read.id: read for read in reads}.items():
        for piece in seen.pieces(node.lineno) if sum(other.id == name for other in reads) > 1 else ():
            if piece.rarity < 2 and seen.sort(read).family in (piece.sort.family, "unknown"):
                source = f"(lambda {name}: {ast.unparse(node.value)})({piece.source})"
                yield but(node, value=ast.parse(source, mode="eval").body)


def _moved_out(node: _Loop | ast.If) -> Iterator[Rewrite]:
    first, last = node.body[0], node.body[-1]
    for count in range(1, min(len(node.body), 4)):
        kept, moved = node.body[:-count], node.body[-count:]
        yield Rewrite(min(count, 2), "indentation", moved[0], [but(node, body=kept), *moved])
    if isinstance(node, ast.If):
        if node.orelse and isinstance(node.orelse[0], ast.If):
            yield Rewrite(2, "condition", node.orelse[0], [but(node, orelse=[]), *node.orelse])
        return
    for index, inner in enumerate(node.body):
        if isinstance(inner, ast.Assign) and len(node.body) > 1:
            rest = [*node.body[:index], *node.body[index + 1 :]]
            yield Rewrite(1 if inner is first else 3, "indentation", inner, [inner, but(node, body=rest)])
    if isinstance(last, ast.If) and last.orelse:  # the loop gives up at the first item that does not fit
        body = [*node.body[:-1], but(last, orelse=[])]
        yield Rewrite(2, "indentation", last.orelse[0], [but(node, body=body), *last.orelse])


def _moved_in(node: ast.stmt, following: ast.stmt) -> Iterator[Rewrite]:
    if isinstance(node, _Loop | ast.If):
        yield Rewrite(2, "indentation", following, [but(node, body=[*node.body, following])], 2)
    if isinstance(node, ast.If) and not node.orelse:
        yield Rewrite(2, "condition", following, [but(node, orelse=[following])], 2)
    if isinstance(node, ast.Assign) and isinstance(following, _Loop):
        yield Rewrite(2, "indentation", node, [but(following, body=[node, *following.body])], 2)
    for blamed in (node, following) if not isinstance(following, ast.Return) else ():
        yield Rewrite(2, "order", blamed, [following, node], 2)
