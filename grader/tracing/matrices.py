"""Writes a rolled, tidied trace with vectors and matrices, as on a blackboard."""

from collections.abc import Collection, Sequence

from grader.formulas.tree import Formula, apply, call, name, names_in, number, walk
from grader.tracing.products import joined

Axes = tuple[str, ...]  # the indices that are to become the axes of an array


class _NoArray(Exception):
    pass


def with_arrays(formula: Formula, taken: Collection[str]) -> Formula:
    """`taken` are the names of the inputs and the sizes."""
    letters = [letter for letter in "ijklmnpqrstuvw" if letter not in taken]
    return _lettered(_array(formula, ()), {}, letters, taken)


def _is_whole(loop: Formula) -> bool:
    return loop.args[1] == number(1) and loop.args[2].op == "name"


def _among(axes: Axes, node: Formula) -> Axes:
    return tuple(axis for axis in axes if axis in names_in(node))


def _array(node: Formula, axes: Axes) -> Formula:
    """The array whose entry at `axes` is `node`, which depends on each of them."""
    if node.op == "each":
        return _stacked(node)
    if node.op == "sum":
        return _contracted(node, axes)
    if node.op == "index":
        return _indexed(node, axes)
    if axes and node.op in ("name", "list"):
        raise _NoArray
    if node.op == "mul":
        return _product(node.args, axes)
    if node.op == "pow" and axes[1:]:  # a matrix's square is something else
        if node.args[1] != number(2):
            raise _NoArray
        return _product([node.args[0]] * 2, axes)
    if any(_among(axes, part) not in (axes, ()) for part in node.args):
        raise _NoArray
    return Formula(node.op, tuple(_array(part, _among(axes, part)) for part in node.args), node.text)


def _stacked(node: Formula) -> Formula:
    loops = [node, node.args[0]] if node.args[0].op == "each" else [node]
    try:
        if all(map(_is_whole, loops)):
            return _array(loops[-1].args[0], tuple(loop.text for loop in loops))
    except _NoArray:
        pass
    # A matrix stays entry by entry: written with its rows, a softmax down the columns would look like the usual one.
    body = _array(loops[-1].args[0], ())
    for loop in reversed(loops):
        body = Formula("each", (body, *loop.args[1:]), loop.text)
    return body


def _indexed(node: Formula, axes: Axes) -> Formula:
    array, places = _array(node.args[0], ()), node.args[1:]
    running = tuple(place.text for place in places if place.text in axes)
    if not axes:
        return apply("index", array, *places)
    if sorted(running) != sorted(axes) or len(places) > 2:
        raise _NoArray
    if len(places) == len(axes):
        return array if running == axes else apply("transpose", array)
    if places[1].text in axes:
        return Formula("index", (array, places[0]), array.text.lower() if array.op == "name" else "")
    return apply("index", apply("transpose", array), places[1])


def _product(factors: Sequence[Formula], axes: Axes) -> Formula:
    by_axes: dict[Axes, list[Formula]] = {(): []}
    for factor in factors:
        by_axes.setdefault(_among(axes, factor), []).append(factor)
    scalars = [_array(factor, ()) for factor in by_axes.pop(())]
    if not by_axes:
        return _scaled(scalars[:-1], scalars[-1])
    if by_axes.keys() == {axes}:
        arrays = [_array(factor, axes) for factor in by_axes[axes]]
        first = apply("add", arrays[0]) if arrays[0].op == "matmul" else arrays[0]
        return _scaled(scalars, Formula("mul", (first, *arrays[1:]), "⊙") if arrays[1:] else arrays[0])
    if axes in by_axes:
        raise _NoArray
    return _scaled(scalars, call("outer", *(_product(by_axes[axis,], (axis,)) for axis in axes)))


def _scaled(scalars: Sequence[Formula], array: Formula) -> Formula:
    """A number goes with the first matrix of a product, which saves a pair of brackets."""
    if scalars and array.op == "matmul":
        return apply("matmul", _scaled(scalars, array.args[0]), array.args[1])
    return joined([*scalars, array])


def _closed(matrix: Formula) -> Formula:
    """A sum of one term is printed in brackets."""
    return apply("add", matrix) if matrix.op == "div" or matrix.text == "⊙" else matrix


def _is_linear(node: Formula, index: str) -> bool:
    return not any(part.op in ("pow", "call") and index in names_in(part) for part in walk(node))


def _contracted(node: Formula, axes: Axes) -> Formula:
    """A product of matrices, unless the terms bend, as |rᵢ|³ does: those read better under a Σ."""
    body, index = node.args[0], node.text
    factors = body.args if body.op == "mul" else (body,)
    if body.op == "div":
        factors = (apply("div", number(1), body.args[1]), body.args[0])
    bends = any(not (_among(axes, factor) or _is_linear(factor, index)) for factor in factors)
    if _is_whole(node) and len(factors) == 2 and not bends and all(index in names_in(f) for f in factors):
        for left, right in (factors, factors[::-1]):
            if _among(axes, left) == axes[:1] and _among(axes, right) == axes[1:]:
                try:
                    first, second = _array(left, (*axes[:1], index)), _array(right, (index, *axes[1:]))
                except _NoArray:
                    break
                return apply("matmul", _closed(first) if axes else apply("transpose", first), second)
    return Formula("sum", (_array(body, axes), *node.args[1:]), index)


def _lettered(
    node: Formula, indices: dict[str, str], letters: Sequence[str], taken: Collection[str]
) -> Formula:
    if node.op == "name":
        return name(indices.get(node.text, node.text))
    text = "" if node.op == "index" and node.text in taken else node.text
    if node.op in ("sum", "each"):
        text, indices, letters = letters[0], indices | {node.text: letters[0]}, letters[1:]
    return Formula(node.op, tuple(_lettered(part, indices, letters, taken) for part in node.args), text)
