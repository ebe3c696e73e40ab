"""Names that people give to their answers: `θ*`, `∇L(θ)`, `Var[f]`. `−θ`, `2θ` and `θ²` are no names."""

import re
from collections.abc import Container
from typing import NamedTuple

from grader.formulas.functions import FUNCTIONS, GREEK
from grader.formulas.read.brackets import Tokens, units, unwrapped
from grader.formulas.read.tokens import MAX_NESTING

_BRACKETS = ("{}", "()", "[]")
_WORDS = ("NAME", "FUNCTION", "CALL", "STRANGE", "SUM", "IF", "IN", "AND", "OR", "WHERE")
_EXTREMES = ("min", "max", "argmin", "argmax", "dim", "\\dim", "\\#")
_LIKELIHOODS = ("L", "l", "p", "P", "f", "\\Pr", "Pr", "likelihood")
_EVERYDAY = ("mean", "size", "norm", "total", "sum", "diff", "ratio", "root", "min", "max")


class Label(NamedTuple):
    letter: str  # without its marks
    is_marked: bool = False  # it has an accent or a script
    is_called: bool = False
    inside: str = ""  # what its brackets hold
    is_entry: bool = False  # a script is a number
    counter: tuple[str, int] | None = None  # ("k", 1) for `θ_{k+1}`
    by: str | None = None  # for a derivative: its variable, or "" if it names none
    is_minimiser: bool = False


def _text(tokens: Tokens) -> str:
    return "".join(token.text for token in tokens)


def counter_in(script: Tokens) -> tuple[str, int] | None:
    """The step that a script such as `(t+1)` or `k` names."""
    found = re.fullmatch(r"([a-z])([-+]\d{1,3})?", _text(unwrapped(script, _BRACKETS)))
    return (found[1], int(found[2] or 0)) if found else None


def take_word(parts: list[Tokens]) -> Tokens:
    """Removes the first unit, and the rest of its word."""
    word = parts.pop(0)
    while parts and parts[0][0].goes_on:
        word = word + parts.pop(0)
    return word


def _spelling(word: Tokens) -> str:
    return word[0].word if len(word) > 1 or word[0].text == "∑" else word[0].text


def _variable(script: Tokens) -> str:
    return next((token.text for token in script if token.kind == "NAME"), "")


def _derivative(side: Tokens) -> tuple[str, Tokens] | None:
    """The variable, and what is differentiated."""
    parts = list(units(side))
    texts = [unit[0].text for unit in parts]
    if texts[0] == "∇":
        has_script = texts[1:2] == ["_"] and len(parts) > 2
        rest = [token for unit in parts[3 if has_script else 1 :] for token in unit]
        return _variable(parts[2]) if has_script else "", rest
    if texts[0] == "frac" and len(parts) >= 3:
        top, bottom = unwrapped(parts[1]), unwrapped(parts[2])
        rest = [token for unit in parts[3:] for token in unit]
    elif texts.count("/") == 1:
        place = sum(map(len, parts[: texts.index("/")]))
        top, bottom, rest = unwrapped(side[:place], _BRACKETS), unwrapped(side[place + 1 :], _BRACKETS), []
    else:
        return None
    below = re.fullmatch(r"[∂d]([A-Za-z]\w*?)(?:_\{?[i-n]+\}?)?(?:\^\{?[T⊤]\}?)?", _text(bottom))
    if not (below and top and top[0].text[0] in "∂d"):
        return None
    head = [top[0]._replace(text=top[0].text[1:])] if top[0].text[1:] else []  # undeclared, `dy` is one name
    named = [token._replace(goes_on=False) for token in top[1:2]]
    return re.sub("[{}]", "", below[1]), [*head, *named, *top[2:], *rest]


def _head(parts: list[Tokens], taken: Container[str]) -> Label | None:
    """Removes one letter, or some words such as `number of features`."""
    if len(parts[0]) > 2:
        return label_of(unwrapped(parts.pop(0), _BRACKETS), taken) if _is_shallow(parts[0]) else None
    words = []
    while parts and parts[0][0].kind in _WORDS and len(parts[0]) == 1:
        words.append(take_word(parts))
    spellings = [_spelling(word) for word in words]
    if not words or not all(re.fullmatch(r"\\?[^\W\d]\w*", spelling) for spelling in spellings):
        return None
    if len(words) > 1:
        is_prose = all(len(s) > 1 and s not in taken and s not in GREEK for s in spellings)
        return (
            Label(" ".join(spellings))
            if is_prose and spellings[0] not in set(FUNCTIONS) - {*_EVERYDAY}
            else None
        )
    (word,), (letter,) = words, spellings
    known = [token.text in taken for token in word]
    if len(word) > 1 and (all(known) or (len(word) == 2 and any(known))):  # `Xy`
        return None
    is_function = len(word) == 1 and word[0].kind != "NAME" and letter in FUNCTIONS.values()
    if is_function and (parts or letter not in _EVERYDAY):
        return Label("sigma") if word[0].word == "sigma" else None
    stem, _, mark = letter.partition("_")
    return Label(letter) if letter in taken or not mark else Label(stem, is_marked=True)


def _is_shallow(unit: Tokens) -> bool:
    return (
        unit[-1].kind in ("CLOSE", "END_LIST")
        and len(unwrapped(unit, _BRACKETS)) < len(unit) <= 8 * MAX_NESTING
    )


def _scripted(label: Label, is_above: bool, script: Tokens, taken: Container[str]) -> Label | None:
    text, counter = _text(unwrapped(script, _BRACKETS)), counter_in(script)
    if is_above and text == "2" and label.letter == "sigma":  # a variance
        return label
    if is_above and text in ("T", "⊤"):
        return label
    if is_above and len(text) == 1 and text not in "t*'" and "(" not in _text(script):  # a power
        return None
    if counter and counter[0] not in taken:
        is_next = counter[1] in (0, 1)
        return (
            label._replace(is_marked=True, counter=max(label.counter or counter, counter, key=_step))
            if is_next
            else None
        )
    is_sample = "(" in _text(script) and "{" in _text(script) and text.isdigit()
    if is_above and not is_sample and (text in taken or not re.fullmatch(r"[A-Za-z]+|[*']", text)):
        return None
    if re.fullmatch(r"[a-z][-+*/]\w+|\w+[-+*/][a-z]", text):
        return None
    return label._replace(is_marked=True, is_entry=label.is_entry or text.isdigit())


def _step(counter: tuple[str, int]) -> tuple[int, bool]:
    return counter[1], counter[0] == "t"


def _named(parts: list[Tokens], taken: Container[str]) -> Label | None:
    label = _head(parts, taken)
    while label and parts:
        first = parts[0][0]
        if (
            first.kind in ("UNDER", "POWER")
            and len(parts) > 1
            and not (label.is_called and first.kind == "POWER")
        ):
            parts.pop(0)
            label = _scripted(label, first.kind == "POWER", take_word(parts), taken)
        elif first.kind == "MARK" and first.text != "†":
            label = label._replace(is_marked=label.is_marked or parts[0][0].text != "⊤")
            parts.pop(0)
        elif first.text == "*" and parts[1:] and parts[1][0].text == "(" and not first.spaced:  # `h*(x)`
            label = label._replace(is_marked=True)
            parts.pop(0)
        elif len(parts[0]) > 2 and not label.is_called:
            inside = _text(parts.pop(0)[1:-1])
            label = label._replace(is_called=True, inside=inside, is_entry=inside.isdigit())
        else:
            return None
    return label


def label_of(side: Tokens, taken: Container[str]) -> Label | None:
    """`taken` holds the names that have a meaning in the question."""
    side = unwrapped(side)
    if not side or len(side) > 8 * MAX_NESTING:
        return None
    if derivative := _derivative(side):
        by, body = derivative
        inner = label_of(body, taken) if body else Label("")
        is_own = inner and inner.by is None and (inner.letter not in taken or inner.is_marked)
        return Label("", by=by) if is_own else None
    parts = list(units(side))
    first = _spelling(take_word(parts))
    if parts and first in (*_EXTREMES, "log"):
        rest = parts[2:] if parts[0][0].kind == "UNDER" and first != "log" else parts
        inner = label_of([token for unit in rest for token in unit], taken)
        if inner is None or inner.letter in taken or (first == "log" and inner.letter not in _LIKELIHOODS):
            return None
        return Label("", is_called=True, is_minimiser=first.startswith("arg"))
    return _named(list(units(side)), taken)


def differentiated_by(side: Tokens) -> str | None:
    """For the derivative of one bracket, such as `∇_w(ŷ − y)²`: the variable, or "" if it names none."""
    derivative = _derivative(unwrapped(side)) if side else None
    kinds = [unit[0].kind for unit in units(derivative[1])] if derivative else []
    is_bracket = kinds[:1] in (["OPEN"], ["LIST"]) and (
        len(kinds) == 1 or (len(kinds) == 3 and kinds[1] == "POWER")
    )
    return derivative[0] if derivative and is_bracket else None


def _numbers_inside(label: Label) -> dict[str | int, float]:
    """By their letters, as in `y=1`, or else by their places."""
    found = (
        re.fullmatch(r"(.+=)?([-+]?\d*\.?\d+)", part) for part in re.split("[,;|]", label.inside.lower())
    )
    return {each[1] or place: float(each[2]) for place, each in enumerate(found) if each}


def contradicts(label: Label, asked: Label) -> bool:
    """Whether it names something else, as `P(y=0|x)` and `P(x|y=1)` do where `P(y=1|x)` is asked for."""
    if len({re.sub(r"^\\?pr(ob)?$", "p", each.letter.lower()) for each in (label, asked)}) > 1:
        return False
    numbers, right = _numbers_inside(label), _numbers_inside(asked)
    sides, right_sides = (
        [re.findall(r"^[a-z]+", side) for side in each.inside.lower().split("|")] for each in (label, asked)
    )
    is_reversed = sides != right_sides and sides[::-1] == right_sides
    return is_reversed or any(numbers[key] != right[key] for key in numbers.keys() & right.keys())
