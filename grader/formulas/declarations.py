"""How a spec declares the names that formulas may use."""

import re
from collections.abc import Iterable

from grader.formulas.tree import Size, Symbol
from grader.support.errors import InputError

_NUMBER = r"[-+]?(?:\d+(?:\.\d+)?|\.\d+)(?:e[-+]?\d+)?"
_SIZE = r"\s*([A-Za-z]+|[1-9]\d?)\s*"
_DECLARATION = re.compile(
    rf"(?:vector\({_SIZE}\)|matrix\({_SIZE},{_SIZE}\))?\s*(?P<kind>real|positive definite|positive|one-hot)?\s*"
    rf"(?P<integer>integer)?\s*(?:(?P<low>{_NUMBER})\.\.(?:(?P<high>{_NUMBER})|(?P<classes>[A-Za-z]+))"
    rf"|in \{{(?P<among>\s*{_NUMBER}\s*(?:,\s*{_NUMBER}\s*)*)\}})?"
)


def declare(name: str, text: str) -> Symbol:
    """Reads a shape, a domain or both, such as `matrix(N, d)`, `positive` or `vector(N) in {-1, 1}`."""
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9]*(_[A-Za-z0-9]+)*", name):
        raise InputError(f"{name!r} cannot name a symbol: use Latin letters, as in theta, x_1 or y_hat")
    found = _DECLARATION.fullmatch(text.strip())
    if not found:
        raise InputError(
            f"{name}: {text!r} is not a declaration. Write a shape, vector(N) or matrix(N, d), a domain (real, "
            "positive, integer, positive integer, 0..1, integer 1..9, integer 1..K, in {-1, 1}, one-hot, "
            "positive definite), or both"
        )
    shape = tuple[Size, ...](int(s) if s.isdigit() else s for s in found.group(1, 2, 3) if s)
    integer, definite = bool(found["integer"]), found["kind"] == "positive definite"
    low, high = (float(found[end]) if found[end] else None for end in ("low", "high"))
    classes, one_hot = found["classes"] or "", found["kind"] == "one-hot"
    if classes and not (integer and low == 1):
        raise InputError(f"{name}: a range that ends at a size must be written `integer 1..{classes}`")
    if one_hot and not shape:
        raise InputError(f"{name}: only a vector or a matrix can be one-hot")
    if low is not None and high is not None and (low >= high or (integer and (low % 1 or high % 1))):
        raise InputError(f"{name}: {found['low']}..{found['high']} is not a range of such numbers")
    if found["kind"] == "positive" and low is None:
        low = float(integer)
    if definite and (len(shape) != 2 or shape[0] != shape[1]):
        raise InputError(f"{name}: only a square matrix can be positive definite")
    among = tuple(map(float, found["among"].split(","))) if found["among"] else ()
    return Symbol(
        name, shape, low, high, integer, (0.0, 1.0) if one_hot else among, definite, classes, one_hot
    )


def size_names(symbols: Iterable[Symbol]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(size for symbol in symbols for size in symbol.shape if isinstance(size, str)))


def row_names(symbols: tuple[Symbol, ...]) -> dict[str, Symbol]:
    """`x`, as in `x_i`, names the rows of `X` unless it is declared as something else."""
    taken = {*(symbol.name for symbol in symbols), *size_names(symbols)}
    return {s.name.lower(): s for s in symbols if len(s.shape) == 2 and s.name.lower() not in taken}
