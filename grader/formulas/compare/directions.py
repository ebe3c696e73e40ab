"""A gradient by a matrix is judged by the slope that it gives along random directions.

That takes two evaluations of the loss, not two for each entry. And a symmetric matrix moves only in symmetric
directions, so that for `aᵀSb` both `abᵀ` and `(abᵀ + baᵀ)/2` are right.
"""

from grader.formulas.tree import Formula, Symbol, apply, call, name, substitute

# No declared name has a space in it.
_DIRECTION, _DISTANCE = "the direction", "the distance"


def along_a_direction(
    answer: Formula, key: Formula, symbols: tuple[Symbol, ...]
) -> tuple[Formula, Formula, tuple[Symbol, ...]]:
    """Two numbers to compare in place of the matrices. Any other pair is left as it is."""
    matrix = next((s for s in symbols if s.name == key.text and len(s.shape) == 2), None)
    if key.op != "gradient" or matrix is None or 1 in matrix.shape:
        return answer, key, symbols
    direction = name(_DIRECTION)
    if matrix.definite:
        direction = apply("add", direction, apply("transpose", direction))
    moved = apply("add", name(matrix.name), apply("mul", name(_DISTANCE), direction))
    slope = Formula("gradient", (substitute(key.args[0], {matrix.name: moved}),), _DISTANCE)
    claimed = slope if answer == key else call("total", apply("mul", answer, direction))
    return claimed, slope, (*symbols, Symbol(_DIRECTION, matrix.shape), Symbol(_DISTANCE, among=(0.0,)))
