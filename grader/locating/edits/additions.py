"""Edits that bring in what an expression lacks: another name, a step, a factor or a term."""

import ast
from collections.abc import Iterator

from grader.locating.edits.expressions import Change
from grader.locating.edits.sites import Site, called_name
from grader.locating.edits.sorts import UNKNOWN, WHOLE, Piece, Seen, Sort

_PRODUCTS = (ast.Mult, ast.Div, ast.MatMult)
_STEPS = ("_np.log(_)", "_np.sqrt(_)", "_ ** 2", "abs(_)")
_RARER_STEPS = ("_np.exp(_)", "_np.sign(_)", "_np.maximum(_, 0)", "1 - _", "1 / _")


def additions(node: ast.expr, site: Site, seen: Seen) -> Iterator[Change]:
    sort, parent, pieces = seen.sort(node), site.parent, seen.pieces(node.lineno)
    yield from _others(node, sort, site, pieces)
    if sort.family in ("truth", "mask"):
        yield 2, "condition", "not _" if sort.family == "truth" else "~_"
    if sort.family == "callable" and site.field != "func":
        yield 1, "missing", "_()"
    if sort.family == "items":
        yield from _for_lists(site, pieces)
    if sort.shape and sort.family != "items":
        yield from _for_arrays(sort, site, pieces)
        if isinstance(node, ast.Name) or isinstance(parent, ast.stmt):
            yield from ((4, "missing", f"{function}(_)") for function in seen.functions)
    is_index = site.field in ("slice", "lower", "upper") or called_name(parent) in ("range", "arange")
    if sort == WHOLE and not isinstance(node, ast.Constant):
        yield from ((1 if is_index else 2, "index", new) for new in ("_ + 1", "_ - 1"))
    if sort.is_numeric and not is_index and not isinstance(parent, ast.keyword | ast.Attribute):
        yield from _for_numbers(node, sort, site, pieces)
    elif sort.family == "array":
        yield from ((4, "missing", new) for new in ("-_", *_STEPS))


def _others(node: ast.expr, sort: Sort, site: Site, pieces: list[Piece]) -> Iterator[Change]:
    if sort.family == "module" or isinstance(site.parent, ast.Expr):
        return
    is_name = isinstance(node, ast.Name) or ast.unparse(node).removeprefix("self.").isidentifier()
    for piece in pieces:
        is_akin = piece.sort.family == sort.family or (sort.family == "real" and piece.sort == WHOLE)
        if is_name and sort == UNKNOWN:
            if piece.rarity < 2 and site.field != "func":
                yield 1 + piece.rarity, "name", piece.source
        elif site.field == "slice" and piece.rarity < 2 and piece.sort.shape and not sort.shape:
            yield 3, "index", piece.source
        elif is_name and is_akin:
            is_alike = len(piece.sort.shape) == len(sort.shape)
            yield max(1, piece.rarity + (piece.sort != sort) + (not is_alike)), "name", piece.source
        elif is_akin and (piece.sort == sort or not sort.shape):
            is_small = isinstance(node, ast.Constant | ast.Subscript) or called_name(node) == "len"
            yield piece.rarity + (2 if is_small else 3), "name", piece.source
        elif is_name and (piece.rarity < 2 or piece.source.startswith(f"{ast.unparse(node)}[")):
            yield 3 if piece.rarity == 2 else 4, "name", piece.source


def _for_lists(site: Site, pieces: list[Piece]) -> Iterator[Change]:
    yield from ((2, "order", "_[::-1]"), (3, "missing", "sorted(_)"))
    yield from ((3, "index", new) for new in ("_[1:]", "_[:-1]", "_[0]", "_[1]", "_[-1]"))
    yield from ((3, "type", new) for new in ("list(_)", "tuple(_)", "_np.array(_)", "[_]", "(_,)"))
    yield from ((3, "missing", new) for new in ("len(_)", "range(len(_))"))
    if site.field in ("iter", "value"):
        yield 2, "copy", "_[:]"
        yield from ((3, "index", f"_[:{piece.source}]") for piece in pieces if piece.sort == WHOLE)


def _for_arrays(sort: Sort, site: Site, pieces: list[Piece]) -> Iterator[Change]:
    is_matrix = len(sort.shape) > 1
    yield 2, "shape", "_.T" if is_matrix else "_[:, None]"
    yield from ((3, "order", "_[::-1]"), (4, "index", "_[1:]"), (4, "index", "_[:-1]"))
    if isinstance(site.parent, ast.Assign):
        yield from ((2, "copy", "_.copy()"), (3, "type", "_.astype(float)"))
    yield from ((3, "missing", new) for new in ("_.sum()", "_.mean()"))
    if is_matrix:
        yield 4, "order", "_[:, ::-1]"
        yield from ((4, "missing", f"_.{how}(axis={axis})") for how in ("sum", "mean") for axis in (0, -1))
        yield from (
            (3, "missing", "_ - _.mean(axis=0)"),
            (4, "shape", "_.ravel()"),
            (4, "shape", "_[:, None]"),
        )
        yield from ((4, "missing", f"_ {how}(axis=1, keepdims=True)") for how in ("- _.max", "/ _.sum"))
        if sort.shape[-1] == sort.shape[-2]:
            yield from ((3, "missing", "_np.linalg.inv(_)"), (4, "missing", "_np.linalg.det(_)"))
    else:
        yield 3, "missing", "_ / _.sum()"
        for new in (
            "_np.sort(_)",
            "_np.unique(_)",
            "_np.cumsum(_)",
            "_ - _.mean()",
            "_ / _np.linalg.norm(_)",
        ):
            yield 4, "missing", new
    for piece in pieces:
        is_index = piece.sort.family == "mask" or (piece.sort.family == "array" and piece.rarity < 2)
        if is_index and len(piece.sort.shape) == 1:
            if piece.sort.family == "mask":
                yield from ((3, "index", f"_[{sign}{piece.source}]") for sign in ("", "~"))
            else:
                yield from (
                    (3 + piece.rarity, "index", new) for new in (f"{piece.source}[_]", f"_[{piece.source}]")
                )


def _for_numbers(node: ast.expr, sort: Sort, site: Site, pieces: list[Piece]) -> Iterator[Change]:
    parent = site.parent
    operator = getattr(parent, "op", None) if isinstance(parent, ast.BinOp | ast.UnaryOp) else None
    # A factor does the same anywhere in a product, and so does a term in a sum.
    is_factor = isinstance(operator, (*_PRODUCTS, ast.USub))
    is_term = isinstance(operator, ast.Add) or (isinstance(operator, ast.Sub) and site.field == "left")
    if isinstance(node, ast.Constant) and operator:
        return
    yield from ((3, "missing", new) for new in _STEPS)
    yield from ((4, "missing", new) for new in _RARER_STEPS)
    if not is_factor:
        yield 2, "sign", "-_"
        yield from ((3, "factor", new) for new in ("2 * _", "_ / 2"))
    if not is_term and sort != WHOLE:
        yield from ((4, "missing", new) for new in ("_ + 1", "_ - 1"))
    if not sort.shape and isinstance(operator, ast.Add):
        for piece in pieces:
            if len(piece.sort.shape) == 2 and piece.rarity < 2:
                yield 4, "missing", f"_ * _np.eye({piece.source}.shape[1])"
    for source, other, _, rarity in pieces:
        if not sort.absorbs(other) or (rarity == 3 and other.family != "mask"):
            continue
        rank = 2 if rarity == 0 else 3 + min(rarity, 2) if other.shape or rarity == 1 else 4
        if not is_factor:
            factor_rank = rank - (rarity > 0 and not other.shape and (other == WHOLE) + (rarity == 1) > 0)
            yield from ((factor_rank, "factor", f"_ {sign} {source}") for sign in "*/")
            if other.shape == sort.shape and other.family == "array":
                gate_rank = 3 if isinstance(parent, ast.stmt) else 5
                yield from (
                    (gate_rank, "factor", new) for new in (f"_ * ({source} > 0)", f"_ * _np.sign({source})")
                )
        if not is_term and other.family != "mask":
            yield from ((rank + is_factor * (rarity > 0), "missing", f"_ {sign} {source}") for sign in "+-")
        if rarity == 0 and not other.shape and isinstance(parent, ast.stmt):
            yield from _penalties(source, sort, pieces)


def _penalties(weight: str, sort: Sort, pieces: list[Piece]) -> Iterator[Change]:
    """A number that is never read is often the weight of a term that was forgotten."""
    for source, other, _, rarity in pieces:
        if rarity < 2 and other.family == "array":
            terms = [source, f"2 * {source}", f"_np.sign({source})"] if other == sort else []
            terms += [] if sort.shape else [f"({source} ** 2).sum()", f"abs({source}).sum()"]
            yield from ((3, "missing", f"_ + {weight} * {term}") for term in terms)
