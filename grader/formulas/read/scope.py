"""What the names in a formula mean while it is being read."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from grader.formulas.declarations import row_names, size_names
from grader.formulas.read import shapes
from grader.formulas.read.indices import Index
from grader.formulas.read.shapes import UNSIZED, Shaped, Unfit
from grader.formulas.read.spelling import BOLD_ONE
from grader.formulas.read.syntax import Syntax
from grader.formulas.read.tokens import INDEX_LETTERS, Token, vocabulary
from grader.formulas.tree import Formula, Size, Symbol, call, name

_CONSTANTS = {"pi": "pi", "e": "e", "E": "e"}


class Setting(NamedTuple):
    symbols: tuple[Symbol, ...] = ()  # none: every name is a real scalar
    unknown: str = ""  # what a bare ∇ differentiates by, and what may carry a star or a step number
    has_determinants: bool = True  # `|A|` is det(A) for a square matrix
    has_lengths: bool = False  # `|v|` is ‖v‖ for a vector that is one name
    identity: Size = ""  # the size of an `I` that nothing else settles

    def beside(self, other: Shaped) -> "Setting":
        """For the other side of an equation."""
        return self._replace(identity=other.shape[0]) if len(other.shape) == 2 else self


class Scope(ABC):
    def __init__(self, source: str, setting: Setting, numpy_style: bool) -> None:
        self.source, self.setting, self.numpy_style = source, setting, numpy_style
        self.symbols = {symbol.name: symbol for symbol in setting.symbols}
        self.rows, self.sizes = row_names(setting.symbols), size_names(setting.symbols)
        self.stems = vocabulary(setting.symbols).stems
        self.bound: dict[str, Index] = {}
        self.free: dict[str, Index] = {}
        self.summed_over: set[str] = set()
        self.is_reducing = False  # inside `sum(…)` or `max(…)`, which need an array

    @abstractmethod
    def read(self, syntax: Syntax) -> Shaped: ...

    @contextmanager
    def placing(self, token: Token) -> Iterator[None]:
        try:
            yield
        except Unfit as error:
            raise error.at(self.source, token.at) from None

    def is_taken(self, text: str) -> bool:
        return text in self.symbols or text in self.sizes

    def knows(self, text: str) -> bool:
        others = (
            *self.rows,
            *self.stems,
            *_CONSTANTS,
            *INDEX_LETTERS,
            "I",
            "T",
            "inf",
            "None",
            "newaxis",
            "True",
        )
        return not self.symbols or self.is_taken(text) or text in others

    def unknown_name(self, word: str) -> Unfit:
        return Unfit("unknown_name", name=word[:40], known=", ".join([*self.symbols, *self.sizes]))

    def named(self, token: Token) -> Shaped:
        text = token.text
        if text in self.bound:
            return Shaped(name(text))
        if text in self.symbols:
            shape = self.symbols[text].shape
            return Shaped(name(text), shape, loose=self.numpy_style and len(shape) == 1)
        if text in self.sizes:
            return Shaped(shapes.size_formula(text))
        if text == BOLD_ONE:
            return Shaped(call("ones", UNSIZED), ("",))
        is_in_word = not all(self.knows(piece) for piece in self._pieces(token.word or text))
        if text in self.rows and not is_in_word:
            raise Unfit("bare_row", name=text, matrix=self.rows[text].name)
        if text in _CONSTANTS and (not self.symbols or token.word in (text, *self._words_with(text))):
            return Shaped(Formula("constant", (), _CONSTANTS[text]))
        if not self.symbols:
            return Shaped(name(text))
        if text == "I" and any(symbol.shape for symbol in self.symbols.values()):
            return Shaped(call("identity", UNSIZED), ("", ""))
        raise self.unknown_name(token.word or text)

    def _pieces(self, word: str) -> list[str]:
        return vocabulary(self.setting.symbols).pattern.findall(word)

    def _words_with(self, constant: str) -> list[str]:
        return [
            word for known in (*self.symbols, *self.sizes) for word in (known + constant, constant + known)
        ]
