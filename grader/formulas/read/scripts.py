"""What stands above and below a letter: entries, samples, powers, transposes and accents."""

from grader.formulas.read import conditions, indices, shapes
from grader.formulas.read.calls import INFINITY, bounded, called, constant_value
from grader.formulas.read.indices import ONE, Index
from grader.formulas.read.scope import Scope
from grader.formulas.read.shapes import Shaped, Unfit
from grader.formulas.read.spelling import BOLD_ONE
from grader.formulas.read.syntax import (
    Syntax,
    all_tokens,
    bare_name,
    base_of,
    branches,
    first_token,
    is_a,
    is_condition,
    items_of,
    own_tokens,
    ungrouped,
    whole_number,
)
from grader.formulas.read.tokens import INDEX_LETTERS, Token
from grader.formulas.tree import Formula, FormulaError, Symbol, apply, name, names_in, number

# θ_t in an update rule and θ* at the end of a derivation are just θ.
_ITERATES = ("t", "old")
_OPTIMA = ("star", "opt", "hat", "D", "*")


def is_indicator_sign(scope: Scope, syntax: Syntax) -> bool:
    letter = bare_name(syntax)
    return whole_number(syntax) == "1" or (letter in (BOLD_ONE, "I") and letter not in scope.symbols)


def _is_data(scope: Scope, symbol: Symbol) -> bool:
    """An array that no step of learning changes. Where no unknown is named, it has a row for each sample."""
    firsts = [other.shape[0] for other in scope.symbols.values() if other.shape]
    has_samples = symbol.shape[:1] == ("N",) and len(set(firsts)) > 1
    return bool(symbol.shape) and (bool(scope.setting.unknown) or has_samples)


def _is_idle(scope: Scope, base: Syntax, mark: str) -> bool:
    """Whether the mark leaves its letter as it is."""
    owner, unknown = bare_name(base_of(ungrouped(base))), scope.setting.unknown
    if mark in scope.bound or scope.is_taken(mark) or not owner:
        return False
    is_unknown = owner == unknown or (owner in scope.rows and scope.rows[owner].name == unknown)
    if mark in _ITERATES:
        return is_unknown or (owner in scope.symbols and not _is_data(scope, scope.symbols[owner]))
    return mark in _OPTIMA and is_unknown


def _is_array(scope: Scope, base: Syntax) -> bool:
    owner = bare_name(base)
    return owner in scope.rows or (owner in scope.symbols and bool(scope.symbols[owner].shape))


def _sample(scope: Scope, exponent: Syntax) -> tuple[Syntax, Syntax | None] | None:
    """The `i` of `^{(i)}` or `^(i)`, and what follows it, as the `T` of `^{(i)T}` does."""
    inner, rest = ungrouped(exponent, "{"), None
    if is_a(inner, "power") or (is_a(inner, "product") and len(inner.children) == 2):
        inner, rest = branches(inner)
    elif is_a(inner, "postfix"):
        inner, rest = branches(inner)[0], Syntax("mark", inner.children[1:])
    letter, is_doubled = bare_name(inner), sum(token.kind == "OPEN" for token in all_tokens(exponent)) > 1
    is_index = letter in (*INDEX_LETTERS, *_ITERATES, *scope.bound) and not scope.is_taken(letter)
    if (
        is_a(inner, "group")
        and first_token(inner).text == "("
        and (is_index or (whole_number(inner) and is_doubled))
    ):
        return inner, rest
    return None


def is_sample(scope: Scope, syntax: Syntax) -> bool:
    return is_a(syntax, "power") and _sample(scope, branches(syntax)[1]) is not None


def _of_sample(scope: Scope, base: Syntax, sample: Syntax) -> Shaped | None:
    """`x_j^{(i)}` picks the sample first, and then the component."""
    if _is_idle(scope, base, bare_name(sample)):
        return scope.read(base)
    if _is_array(scope, base):
        return picked(scope, base, [sample], first=1)
    if is_a(base, "subscript") and _is_array(scope, array := branches(base)[0]):
        symbol = scope.rows.get(bare_name(array)) or scope.symbols[bare_name(array)]
        return picked(scope, array, [sample, branches(base)[1]], first=1) if symbol.shape[1:] else None
    return None


def power(scope: Scope, base: Syntax, mark: Token, exponent: Syntax) -> Shaped:
    if (sample := _sample(scope, exponent)) and (value := _of_sample(scope, base, sample[0])):
        return value if sample[1] is None else _raised(scope, value, mark, sample[1])
    if scope.symbols and is_a(exponent, "subscript") and _transposes(scope, branches(exponent)[0]):  # `x^T_i`
        return shapes.transposed(subscript(scope, base, own_tokens(exponent)[0], branches(exponent)[1]))
    if bare_name(exponent) in ("*", "old", "star", "opt") and _is_idle(scope, base, bare_name(exponent)):
        return scope.read(base)
    if bare_name(exponent) == "+" and is_a(base, "named", "number") and not _is_array(scope, base):
        raise Unfit("unexpected")  # `e^+x`
    if is_a(base, "call"):
        _refuse_unclear_power(scope, base)
    if whole_number(base) == "1" and _transposes(scope, exponent) and scope.symbols:
        return shapes.transposed(scope.named(first_token(base)._replace(text=BOLD_ONE)))
    return _raised(scope, scope.read(base), mark, exponent)


def _refuse_unclear_power(scope: Scope, call: Syntax) -> None:
    """LaTeX shows `\\log{x}^2` as log x², and `sum(x_i)^2` may be a sum of squares."""
    (head, opener, _), (first, *rest) = own_tokens(call), items_of(call)
    if opener.text == "{" and head.text not in ("sqrt", "cbrt") and not rest and not is_a(first, "group"):
        raise Unfit("which_argument", function=head.text)
    if head.text == "sum" and not rest and not is_a(ungrouped(first, "["), "generator"):
        tokens = list(all_tokens(first))
        has_index = any(
            t.text in INDEX_LETTERS - scope.bound.keys() and not scope.is_taken(t.text) for t in tokens
        )
        if has_index and scope.symbols and is_a(first, "terms"):
            raise Unfit("which_terms")


def _transposes(scope: Scope, exponent: Syntax) -> bool:
    return bare_name(exponent) in ("⊤", "'") or (bare_name(exponent) == "T" and "T" not in scope.symbols)


def _raised(scope: Scope, base: Shaped, mark: Token, exponent: Syntax) -> Shaped:
    inner, letter = ungrouped(exponent), bare_name(exponent)
    if base.shape and is_a(exponent, "power") and _transposes(scope, branches(exponent)[0]):
        return _raised(scope, shapes.transposed(base), mark, branches(exponent)[1])
    if base.shape and is_a(inner, "signed") and _transposes(scope, branches(inner)[0]):
        return shapes.transposed(shapes.inverse(base) if first_token(inner).text == "-" else base)
    if (letter in ("T", "⊤") and base.shape) or (scope.symbols and _transposes(scope, exponent)):
        return shapes.transposed(base)
    if letter == "t" and len(base.shape) == 2 and "t" not in (*scope.symbols, *scope.bound):
        return shapes.transposed(base)
    if letter in ("+", "†"):
        return called("pinv" if letter == "†" or len(base.shape) == 2 else "relu", [base])
    value = bounded(scope.read(exponent))
    if len(base.shape) < 2 or mark.text == ".^" or (mark.text == "**" and scope.numpy_style):
        if base.shape[1:] == base.shape[:1] != () and constant_value(value) == -1 and mark.text == "**":
            raise shapes.unfit("which_power", base)
        return shapes.entrywise_power(base, value)
    return shapes.matrix_power(base, constant_value(value) or 0)


def postfix(scope: Scope, operand: Syntax, mark: Token) -> Shaped:
    if mark.text == "*" and _is_idle(scope, operand, "*"):
        return scope.read(operand)
    value = scope.read(operand)
    if mark.text == "!" and not (is_a(operand, "postfix") and own_tokens(operand)[0].text == "!"):
        return called("factorial", [value])
    if mark.text in ("†", "size"):
        return called("pinv" if mark.text == "†" else "size", [value])
    # On a number, a prime is more likely a derivative or another name than a transpose.
    is_entry = scope.symbols and (mark.text == "⊤" or value.formula.op in ("index", "matmul"))
    if mark.text in ("'", "⊤") and (value.shape or is_entry):
        return shapes.transposed(value)
    raise FormulaError("prime" if mark.text == "'" else "unexpected", scope.source, mark.at)


def bars(scope: Scope, opener: Token, inner: Syntax, order: Syntax | None = None) -> Shaped:
    doubled = opener.text != "‖" and is_a(inner, "bars") and first_token(inner).text != "‖"
    operand = scope.read(branches(inner)[0] if doubled else inner)
    if order is not None and bare_name(order) != "F":
        return called("norm", [operand, norm_order(scope, order)])
    is_length = scope.setting.has_lengths and len(operand.shape) == 1 and operand.formula.op == "name"
    if doubled or opener.text == "‖" or order is not None or is_length:
        return called("norm", [operand])
    is_square = len(operand.shape) == 2 and operand.shape[0] == operand.shape[1]
    is_determinant = is_square and scope.setting.has_determinants and not scope.is_reducing
    return called("det" if is_determinant else "abs", [operand])


def norm_order(scope: Scope, syntax: Syntax) -> Shaped:
    return Shaped(INFINITY) if bare_name(syntax) == "inf" else scope.read(syntax)


def _parts(script: Syntax) -> list[Syntax]:
    """Of `_{i,j}`, `_{ij}` or `_{d×d}`."""
    inner = ungrouped(script)
    if is_a(inner, "group"):
        return items_of(inner)
    is_run = is_a(inner, "product") and all(token.text == "×" for token in own_tokens(inner))
    return branches(inner) if is_run else [inner]


def _identity(scope: Scope, script: Syntax) -> Shaped:
    size, *others = (scope.read(part) for part in _parts(script))
    if others not in ([], [size]):
        raise Unfit("unsized_identity")
    return called("identity", [size])


def subscript(scope: Scope, base: Syntax, under: Token, script: Syntax) -> Shaped:
    letter, owner = bare_name(script) or whole_number(script), bare_name(base)
    if is_a(base, "bars"):
        return bars(scope, first_token(base), branches(base)[0], script)
    if is_a(base, "power") and (below := _under_power(scope, base, under, script)):
        return below
    if f"{owner}_{letter}" in scope.symbols:
        return scope.named(first_token(base)._replace(text=f"{owner}_{letter}"))
    if letter == "+":
        return called("relu", [scope.read(base)])
    if is_indicator_sign(scope, base):
        if is_condition(script):
            return conditions.condition(scope, script)
        return _identity(scope, script) if owner == "I" else called("ones", [scope.read(script)])
    if _is_idle(scope, base, letter):
        return scope.read(base)
    if letter == "bar" and _is_array(scope, base):
        symbol = scope.rows.get(owner) or scope.symbols[owner]
        axis = [Shaped(number(0))] * (len(symbol.shape) == 2)
        return called("mean", [Shaped(name(symbol.name), symbol.shape), *axis])
    first = first_token(ungrouped(script))
    is_word = (
        len(first.word) > 1
        and not set(first.word) <= {*INDEX_LETTERS, *scope.bound}
        and not scope.knows(first.text)
    )
    if owner and scope.symbols and (is_word or not _is_array(scope, base)) and (letter or is_word):
        raise scope.unknown_name(f"{first_token(ungrouped(base)).word or owner}_{first.word or letter}")
    return picked(scope, base, _parts(script), first=1)


def _under_power(scope: Scope, base: Syntax, under: Token, script: Syntax) -> Shaped | None:
    """In `‖r‖^2_2`, `Σ^{-1}_0` and `x^T_i` the subscript belongs to the base."""
    (inner, exponent), mark = branches(base), own_tokens(base)[0]
    is_own = is_a(inner, "bars") or bare_name(inner) in (*scope.stems, *scope.rows)
    if not is_own or _sample(scope, exponent):
        return None
    return _raised(scope, subscript(scope, inner, under, script), mark, exponent)


def index(scope: Scope, base: Syntax, positions: list[Syntax]) -> Shaped:
    """Square brackets, which count from 0."""
    texts = [first_token(position).text for position in positions]
    if is_a(base, "postfix") and own_tokens(base)[0].text == "shape":
        array = scope.read(branches(base)[0])
        if len(positions) > 1 or whole_number(positions[0]) not in ("0", "1")[: len(array.shape)]:
            raise shapes.unfit("no_such_entry", array)
        return Shaped(shapes.size_formula(array.shape[int(texts[0])]))
    if is_a(base, "call") and first_token(base).text == "lstsq" and texts == ["0"]:
        matrix, target, *rest = items_of(base) if items_of(base)[1:] else [*items_of(base)] * 3
        if all([token.text for token in all_tokens(item)] == ["rcond", "None"] for item in rest):
            return shapes.numpy_product(called("pinv", [scope.read(matrix)]), scope.read(target))
    if texts in ([":", "None"], [":", "newaxis"]):
        return called("column", [scope.read(base)])
    return picked(scope, base, positions, first=0)


def _computed(scope: Scope, position: Syntax, first: int) -> Formula:
    """A position such as `i+1`, or the label `y_i`."""
    token = first_token(position)
    known = all(
        t.kind != "NAME" or scope.knows(t.text) or t.text in scope.bound for t in all_tokens(position)
    )
    value = (
        scope.read(position) if known and not is_a(position, "everything", "signed", "such_that") else None
    )
    if value is not None and not value.shape and not is_condition(position):
        used = names_in(value.formula)
        symbols = [scope.symbols[text] for text in used if text in scope.symbols]
        is_counted = not first and any(indices.counts(letter, value.formula) for letter in scope.bound)
        if (used or value.formula.op == "size") and all(s.integer for s in symbols) and not is_counted:
            is_label = bool(symbols) and value.formula.op in ("name", "index") and symbols[0].classes
            return value.formula if first or is_label else apply("add", value.formula, ONE)
    raise FormulaError("subscript", scope.source, token.at)


def picked(scope: Scope, base: Syntax, positions: list[Syntax], first: int) -> Shaped:
    rows = bare_name(base) if bare_name(base) in scope.rows else ""
    array = Shaped(name(scope.rows[rows].name), scope.rows[rows].shape) if rows else scope.read(base)
    if len(array.shape) == 1 and not first and [whole_number(p) for p in positions[1:]] == ["0"]:
        positions = positions[:1]  # to sympy, a vector is a matrix of one column
    if len(array.shape) == len(positions) == 2 and is_a(positions[1], "everything"):
        positions = positions[:1]
    elif len(array.shape) == len(positions) == 2 and is_a(positions[0], "everything"):
        column = picked_once(scope, shapes.transposed(array), positions[1], first, "")
        return column._replace(row=False)
    for position in positions:
        array = picked_once(scope, array, position, first, rows)
    return array


def picked_once(scope: Scope, array: Shaped, position: Syntax, first: int, rows: str) -> Shaped:
    letter, digits = bare_name(position), whole_number(position)
    if not array.shape:
        raise shapes.unfit("no_such_entry", array)
    if 0 < len(digits) < 4:
        return indices.picked(array, number(int(digits) + 1 - first), rows)
    if letter in scope.bound or (letter in INDEX_LETTERS and not scope.is_taken(letter)):
        found = scope.bound.get(letter) or scope.free.setdefault(letter, Index())
        found.pick_from(array.shape[0], letter)
        found.in_brackets |= not first
        return indices.picked(array, name(letter), rows)
    return indices.picked(array, _computed(scope, position, first), rows)
