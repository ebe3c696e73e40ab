"""Letters that students bring in themselves: `r = Xθ − y`, and the `k` of `θ_{k+1} = θ_k − …`."""

from collections.abc import Mapping

from grader.formulas.declarations import row_names, size_names
from grader.formulas.read.tokens import MAX_LENGTH, MAX_NESTING, Token
from grader.formulas.tree import FormulaError, Symbol

Side = list[Token]


def _is_own(token: Token, symbols: tuple[Symbol, ...]) -> bool:
    taken = (*(symbol.name for symbol in symbols), *size_names(symbols), *row_names(symbols), "I", "T")
    return bool(symbols) and token.kind == "NAME" and token.text not in taken


def _indexed_name(ahead: Side) -> tuple[str, int]:
    """`r_i` for the tokens of `r_i` or `r_{i}`, and how many they are. Any other token stands for itself."""
    match [token.text for token in ahead]:
        case [letter, "_", "{", index, "}", *_]:
            return f"{letter}_{index}", 5
        case [letter, "_", index, *_] if index != "{":
            return f"{letter}_{index}", 3
    return ahead[0].text, 1


def defined_letter(sides: list[Side], symbols: tuple[Symbol, ...]) -> str:
    """The letter that an equation such as `A = XᵀX` or `r_i = …` gives a meaning to, if any."""
    if len(sides) < 2 or not sides[0] or not _is_own(sides[0][0], symbols):
        return ""
    letter, length = _indexed_name(sides[0][:5])
    return letter if length == len(sides[0]) else ""


def bracketed(side: Side, at: int) -> Side:
    return [Token("OPEN", "(", at), *side, Token("CLOSE", ")", at)]


def expanded(side: Side, meanings: Mapping[str, Side]) -> Side:
    tokens: Side = []
    place = 0
    while place < len(side):
        token, (letter, length) = side[place], _indexed_name(side[place : place + 5])
        if letter not in meanings:
            letter, length = token.text, 1
        place += length
        if token.kind == "NAME" and letter in meanings:
            tokens += bracketed([part._replace(at=token.at) for part in meanings[letter]], token.at)
        else:
            tokens.append(token)
        if len(tokens) > MAX_LENGTH:
            raise FormulaError("too_long", limit=MAX_LENGTH)
    return tokens


def main_equation(equations: list[list[Side]], symbols: tuple[Symbol, ...]) -> list[Side]:
    """The last one that does not just define a letter for another, with those letters written out."""
    used = {token.text for sides in equations for token in sides[-1]}
    meanings: dict[str, Side] = {}
    main = equations[-1]
    for sides in equations:
        letter = defined_letter(sides, symbols)
        if letter and sides[0][0].text in used and len(equations) > 1:
            meanings[letter] = sides[-1]
        else:
            main = sides
    side = main[-1]
    for _ in range(min(len(meanings), MAX_NESTING)):  # one letter may be defined by another
        side = expanded(side, meanings)
    return [*main[:-1], side]


def with_usual_counter(left: Side, right: Side, symbols: tuple[Symbol, ...]) -> Side:
    """The right of an update rule, with `t` for whatever counts the steps: `k` after `k+1`, or `t−1`."""

    def places(side: Side, sign: str) -> list[int]:
        follows = ([token.text for token in side[place + 1 : place + 3]] for place in range(len(side)))
        return [n for n, texts in enumerate(follows) if texts == [sign, "1"] and _is_own(side[n], symbols)]

    counters = {left[place].text for place in places(left, "+")}
    right = [token._replace(text="t") if token.text in counters else token for token in right]
    steps = [place for place, token in enumerate(right) if token.text == "t"]
    if not set(steps) <= set(places(right, "-")):
        return right
    return [token for place, token in enumerate(right) if place - 1 not in steps and place - 2 not in steps]
