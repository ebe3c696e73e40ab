"""Names that students bring in themselves: `r = Xθ − y`, and the `k` of `θ_{k+1} = θ_k − …`."""

from collections.abc import Container, Iterator, Mapping
from itertools import accumulate, islice
from typing import NamedTuple

from grader.formulas.read.brackets import Tokens, bracketed, units, unwrapped
from grader.formulas.read.labels import counter_in, label_of, take_word
from grader.formulas.read.statements import Statement
from grader.formulas.read.tokens import INDEX_LETTERS, MAX_LENGTH, MAX_NESTING, Token
from grader.formulas.tree import FormulaError

Name = tuple[str, ...]  # the texts of its tokens


class Meaning(NamedTuple):
    body: Tokens
    letter: str = ""  # the `i` of `r_i = …`
    parameter: str = ""  # the `z` of `f(z) = …`


def _script(ahead: Tokens, is_step: bool = False) -> tuple[Tokens, int]:
    """What a subscript or an upper `(i)` at the start holds, and how many tokens it takes."""
    if len(ahead) < 2 or ahead[0].kind not in ("UNDER", "POWER"):
        return [], 0
    script = take_word(list(units(ahead[1:])))
    if ahead[0].kind == "POWER" and unwrapped(script)[0].text != "(" and not is_step:
        return [], 0
    return unwrapped(script, ("{}", "()")), 1 + len(script)


def _is_index(script: Tokens) -> bool:
    return len(script) == 1 and script[0].text in (*INDEX_LETTERS, "c")


def gradient_name(tokens: Tokens) -> Iterator[tuple[Name, int]]:
    """`∇_θ R(θ)` as one name, if the tokens open with such a one, and where it ends."""
    ends = list(accumulate(len(unit) for unit in islice(units(tokens), 12)))
    for end in reversed(ends[1:]):
        label = label_of(tokens[:end], ())
        words = [
            token.word
            for token in tokens[:end]
            if token.kind == "NAME" and token.text != (label and label.by)
        ]
        if label and words:
            yield ("∇", words[0]), end
            return


def _names(tokens: Tokens) -> Iterator[tuple[Name, int]]:
    """Each name that the tokens may open with, such as `y` and then `y_hat`, and where it ends."""
    if tokens[0].text == "{":  # as Wikipedia writes an accented letter
        unit = next(units(tokens))
        yield from (
            (name, len(unit))
            for name, end in _names(unit[1:] or [unit[0]._replace(text="")])
            if end == len(unit) - 2
        )
        return
    if tokens[0].kind == "NABLA":
        yield from gradient_name(tokens)
    if tokens[0].kind not in ("NAME", "CALL", "FUNCTION"):
        return
    end = len(take_word([[token] for token in tokens]))
    yield (tokens[0].text,), 1
    name = tuple(token.text for token in tokens[:end])
    yield name, end
    while tokens[end : end + 1] and tokens[end].kind == "UNDER":
        script, length = _script(tokens[end:])
        if not script or _is_index(script):
            return
        name, end = (*name, "_", *(token.text for token in script)), end + length
        yield name, end


def definition(statement: Statement, taken: Container[str]) -> tuple[Name, Meaning] | None:
    """What an equation such as `A = XᵀX`, `ŷ_i = …` or `f(z) = …` gives a meaning to, if anything."""
    left = statement.sides[0]
    if not (left and statement.signs and statement.is_equation and statement.sides[1]):
        return None
    name, end = max(_names(left), key=lambda found: found[1], default=((), 0))
    word = name[: name.index("_")] if "_" in name else name
    is_marked = len(word) == 1 and len(name) > 1 and not name[-1].isdigit()
    if not name or name in (("I",), ("T",)) or (all(text in taken for text in word) and not is_marked):
        return None
    if len(word) == 2 and any(text in taken for text in word):  # `Aθ = b`
        return None
    rest, body = left[end:], statement.sides[1]
    script, length = _script(rest)
    if not rest or (length == len(rest) and _is_index(script)):
        return name, Meaning(body, letter=script[0].text if rest else "")
    if [token.kind for token in rest] == ["OPEN", "NAME", "CLOSE"]:
        return name, Meaning(body, parameter=rest[1].text)
    return None


def _use(ahead: Tokens, meanings: Mapping[Name, Meaning]) -> tuple[Name, Tokens, int] | None:
    """The defined name that the tokens open with, what it stands for there, and where it ends."""
    for name, end in reversed(list(_names(ahead[:MAX_NESTING]))):
        if name not in meanings:
            continue
        body, index, parameter = meanings[name]
        if index:
            given, length = _script(ahead[end:])
            is_captured = given and given[0].text != index and any(t.text == given[0].text for t in body)
            if len(given) != 1 or is_captured:
                continue
            return name, [given[0] if token.text == index else token for token in body], end + length
        if parameter and ahead[end:] and ahead[end].kind == "OPEN":
            given = next(units(ahead[end:]))
            filled = (given if token.text == parameter else [token] for token in body)
            return name, [token for part in filled for token in part], end + len(given)
        if ahead[0].kind in ("NAME", "OPEN", "NABLA"):
            return name, body, end
    return None


def expanded(side: Tokens, meanings: Mapping[Name, Meaning], used: set[Name] | None = None) -> Tokens:
    """With each defined name written out once. Those that were found are added to `used`."""
    tokens: Tokens = []
    place = 0
    while meanings and place < len(side):
        token = side[place]
        if token.kind == "UNDER" and side[place + 1 :] and side[place + 1].word:  # the `e` of `θ_new`
            word = [token, *take_word([[part] for part in side[place + 1 :]])]
            tokens, place = tokens + word, place + len(word)
        elif use := _use(side[place:], meanings):
            name, body, length = use
            tokens += bracketed([part._replace(at=token.at) for part in body], token.at)
            place += length
            if used is not None:
                used.add(name)
        else:
            tokens.append(token)
            place += 1
        if len(tokens) > MAX_LENGTH:
            raise FormulaError("too_long", limit=MAX_LENGTH)
    return tokens if meanings else side


def with_usual_counter(side: Tokens, letter: str, counter: tuple[str, int]) -> Tokens:
    """The right of an update rule, with `t` for the step before the one that its left names."""
    tokens: Tokens = []
    place = 0
    while place < len(side):
        _, length = _script(side[place:], is_step=True) if tokens else ([], 0)
        step = counter_in(side[place + 1 : place + length])
        owners = [token.text for token in tokens[-5:]]
        is_own = owners[-1:] == [letter] or (side[place].kind == "POWER" and letter in owners)
        if step and is_own and step == (counter[0], counter[1] - 1):
            at = side[place].at
            tokens += [Token("UNDER", "_", at), Token("NAME", "t", at)]
            place += length
        else:
            tokens.append(side[place])
            place += 1
    return tokens
