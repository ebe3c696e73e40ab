"""Shows a formula as it was read: in LaTeX, or in text that reads back as the same formula."""

import re
from enum import IntEnum
from typing import ClassVar

from grader.formulas.functions import COMPARISONS, GREEK, WRITTEN
from grader.formulas.tree import Formula, number
from grader.records.notes import Block

_RAISED = str.maketrans("0123456789−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")


class _Binds(IntEnum):
    """How tightly a printed part holds together."""

    SUM = 0
    OPERATOR = 1  # Σ and ∇ take in all that follows them
    PRODUCT = 2
    POWER = 3
    ATOM = 4


_Part = tuple[str, _Binds]


def _without_minus(formula: Formula) -> Formula | None:
    """The rest of a formula that opens with a minus sign, which is then printed before all of it."""
    if formula.op == "neg":
        return formula.args[0]
    if formula.op == "number" and formula.text.startswith("-"):
        return number(formula.text[1:])
    if formula.op in ("mul", "matmul", "div") and (first := _without_minus(formula.args[0])):
        return Formula(formula.op, (first, *formula.args[1:]), formula.text)
    return None


class _Text:
    minus, entrywise, nabla, top = "−", " ⊙ ", "∇", "⊤"
    signs: ClassVar = {"sum": "Σ", "product": "∏"}

    def bracket(self, text: str) -> str:
        return f"({text})"

    def name(self, text: str) -> str:
        head, *subscripts = text.split("_")
        return "_".join([GREEK.get("lambda" if head == "lam" else head, head), *subscripts])

    def number(self, text: str) -> _Part:
        return text, _Binds.ATOM

    def function(self, name: str, arguments: list[str]) -> str:
        return (
            f"|{arguments[0]}|" if name == "abs" and "|" not in arguments[0] else self.call(name, arguments)
        )

    def call(self, name: str, arguments: list[str]) -> str:
        return f"{name}({', '.join(arguments)})"

    def norm(self, inner: str) -> str:
        return f"‖({inner})‖" if "‖" in inner else f"‖{inner}‖"

    def below(self, text: str) -> str:
        return f"_{text}" if len(text) == 1 else f"_{{{text}}}"

    def above(self, text: str) -> str:
        if re.fullmatch("−?[0-9]+", text):
            return text.translate(_RAISED)
        return "ᵀ" if text == self.top else f"^{text}" if len(text) == 1 else f"^({text})"

    def fraction(self, top: Formula, bottom: Formula) -> _Part:
        return f"{self.at(top, _Binds.PRODUCT)}/{self.at(bottom, _Binds.POWER)}", _Binds.PRODUCT

    def times(self, left: str, right: str, matrices: bool) -> str:
        if not matrices:
            return f"{left}·{right}"
        return f"{left} {right}" if re.search(r"(\w\w|[\^/].)$", left, re.A) else left + right

    def array(self, formula: Formula) -> str:
        return f"[{', '.join(self.at(entry) for entry in formula.args)}{',' * (len(formula.args) == 1)}]"

    def at(self, formula: Formula, least: _Binds = _Binds.SUM) -> str:
        text, binds = self.part(formula)
        return text if binds >= least else self.bracket(text)

    def part(self, formula: Formula) -> _Part:
        if positive := _without_minus(formula):
            return self.minus + self.at(positive, _Binds.OPERATOR), _Binds.SUM
        args, text = formula.args, formula.text
        match formula.op:
            case "number" if "/" in text:
                return self.fraction(*map(number, text.split("/")))
            case "number":
                return self.number(text)
            case "constant" | "name" | "size":
                return self.name(text or "n"), _Binds.ATOM
            case "list":
                return self.array(formula), _Binds.ATOM
            case "index":
                array = self.name(text) if text else self.at(args[0], _Binds.ATOM)
                return array + self.below(",".join(self.at(position) for position in args[1:])), _Binds.ATOM
            case "add":
                return self._terms(args), _Binds.SUM
            case "mul" | "matmul":
                return self._factors(formula)
            case "div":
                return self.fraction(*args)
            case "pow":
                return self._marked(args[0], self.at(args[1]))
            case "transpose":
                return self._marked(args[0], self.top)
            case "call":
                return self._call(text, args)
            case "relation":
                return f" {self.signs.get(text, text)} ".join(map(self.at, args)), _Binds.SUM
            case "cases":
                conditions = [self._condition(arg) for arg in args[1::2]]
                return self.cases([self.at(arg) for arg in args[::2]], conditions), _Binds.ATOM
            case "sum" | "product":
                limits = self.below(f"{text}={self.at(args[1])}") + self.above(self.at(args[2]))
                return (
                    f"{self.signs[formula.op]}{limits} {self.at(args[0], _Binds.OPERATOR)}",
                    _Binds.OPERATOR,
                )
            case "each":
                return self.part(args[0])
            case "gradient":
                return self.nabla + self.below(self.name(text)) + self.bracket(
                    self.at(args[0])
                ), _Binds.OPERATOR
        variable = self.below(self.name(text)) if text else ""
        return f"{self.name('argmin')}{variable} {self.at(args[0])}", _Binds.SUM

    def _condition(self, formula: Formula) -> str:
        if formula.text in COMPARISONS:
            return self.at(Formula("relation", formula.args, COMPARISONS[formula.text]))
        word = "or" if formula.text == "max" else "and"
        parts = (
            self.bracket(self._condition(a)) if a.text == "max" else self._condition(a) for a in formula.args
        )
        return f" {self.signs.get(word, word)} ".join(parts)

    def cases(self, values: list[str], conditions: list[str]) -> str:
        ends = [*(f"if {condition}" for condition in conditions), "otherwise"]
        return self.bracket("; ".join(f"{value} {end}" for value, end in zip(values, ends, strict=False)))

    def _marked(self, base: Formula, mark: str) -> _Part:
        return self.at(base, _Binds.ATOM) + self.above(mark), _Binds.POWER

    def _terms(self, terms: tuple[Formula, ...]) -> str:
        first, *rest = (self.at(term) for term in terms)
        signed = (
            f"{self.minus} {t[len(self.minus) :]}" if t.startswith(self.minus) else f"+ {t}" for t in rest
        )
        return " ".join([first, *signed])

    def _factors(self, formula: Formula) -> _Part:
        first, *rest = formula.args
        text, binds = self.at(first, _Binds.PRODUCT), _Binds.PRODUCT
        for count, factor in enumerate(rest, 1):
            written, inner = self.part(factor)
            if inner == _Binds.OPERATOR and count == len(rest):
                binds = inner
            elif inner <= _Binds.PRODUCT:
                written = self.bracket(written)
            text = (
                text + self.entrywise + written
                if formula.text
                else self.times(text, written, formula.op != "mul")
            )
        return text, binds

    def _call(self, name: str, args: tuple[Formula, ...]) -> _Part:
        match name:
            case "inv":
                return self._marked(args[0], f"{self.minus}1")
            case "identity":
                return "I" + (self.below(self.at(args[0])) if args[0].text else ""), _Binds.ATOM
            case "outer":
                return self._factors(Formula("matmul", (args[0], Formula("transpose", args[1:]))))
            case "less" | "less_equal" | "equal" | "not_equal":
                return f"[{self._condition(Formula('call', args, name))}]", _Binds.ATOM
            case "largest" | "smallest" if args[0].op == "each":
                body = self.at(args[0], _Binds.OPERATOR)
                return f"{self.name(WRITTEN[name])}{self.below(args[0].text)} {body}", _Binds.OPERATOR
            case "factorial":
                return self.at(args[0], _Binds.ATOM) + "!", _Binds.POWER
            case "norm":
                order = "" if args[1] == number(2) else self.below(self.at(args[1]))
                return self.norm(self.at(args[0])) + order, _Binds.ATOM
        arguments = [self.at(arg) for arg in args]
        if name in ("largest", "smallest") and args[1:]:
            arguments[1] = f"{self.name('axis')}={arguments[1]}"
        return self.function(WRITTEN.get(name, name), arguments), _Binds.ATOM


class _Latex(_Text):
    minus, entrywise, nabla, top = "-", r" \odot ", r"\nabla", r"\top"
    signs: ClassVar = {"sum": r"\sum", "product": r"\prod", "≤": r"\le", "≠": r"\ne"}
    signs |= {word: rf"\text{{ {word} }}" for word in ("and", "or")}

    def bracket(self, text: str) -> str:
        return rf"\left({text}\right)"

    def name(self, text: str) -> str:
        # The child's trees may hold any text, and only letters and digits may reach LaTeX.
        head, *subscripts = re.sub(r"\W", "", text, flags=re.A).split("_")
        head = {"lam": "lambda", "inf": "infty"}.get(head, head)
        written = (
            f"\\{head}" if head in (*GREEK, "infty") else head if len(head) == 1 else rf"\mathrm{{{head}}}"
        )
        if subscripts and subscripts[0] in ("hat", "bar", "tilde"):
            written = f"\\{subscripts.pop(0)}{{{written}}}"
        return f"{{{written}{self.below(','.join(map(self.name, subscripts)))}}}" if subscripts else written

    def number(self, text: str) -> _Part:
        digits, _, exponent = text.lower().partition("e")
        return (
            (rf"{digits} \cdot 10^{{{int(exponent)}}}", _Binds.PRODUCT) if exponent else (text, _Binds.ATOM)
        )

    def function(self, name: str, arguments: list[str]) -> str:
        match name:
            case "abs":
                return rf"\left|{arguments[0]}\right|"
            case "sqrt":
                return rf"\sqrt{{{arguments[0]}}}"
            case "binomial":
                return rf"\binom{{{arguments[0]}}}{{{arguments[1]}}}"
        return rf"\operatorname{{{name}}}{self.bracket(', '.join(arguments))}"

    def cases(self, values: list[str], conditions: list[str]) -> str:
        ends = [*conditions, r"\text{otherwise}"]
        body = r" \\ ".join(f"{value} & {end}" for value, end in zip(values, ends, strict=False))
        return rf"\begin{{cases}}{body}\end{{cases}}"

    def norm(self, inner: str) -> str:
        return rf"\left\lVert {inner}\right\rVert"

    def below(self, text: str) -> str:
        return f"_{{{text}}}"

    def above(self, text: str) -> str:
        return f"^{{{text}}}"

    def fraction(self, top: Formula, bottom: Formula) -> _Part:
        return rf"\frac{{{self.at(top)}}}{{{self.at(bottom)}}}", _Binds.POWER

    def times(self, left: str, right: str, matrices: bool) -> str:
        return rf"{left} \cdot {right}" if re.match(r"[\d.]|\\frac", right) else f"{left} {right}"

    def array(self, formula: Formula) -> str:
        rows = (row.args if row.op == "list" else (row,) for row in formula.args)
        body = r" \\ ".join(" & ".join(map(self.at, row)) for row in rows)
        return rf"\begin{{bmatrix}}{body}\end{{bmatrix}}"


def to_text(formula: Formula) -> str:
    return _Text().at(formula)


def to_latex(formula: Formula) -> str:
    return _Latex().at(formula)


def to_block(formula: Formula, label: str = "") -> Block:
    return Block("math", to_text(formula), label, to_latex(formula))
