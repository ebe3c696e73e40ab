"""Cuts a test in two: what must run beside the student's code, and the comparisons, which need not.

`assert abs(area(2) - 12.57) < 0.01` becomes `_send_compared(0, False, area(2))` for the student's child, and
`assert abs(_0 - 12.57) < 0.01` for a child that holds no student code. The first never learns the number 12.57.
"""

import ast
import re
from collections.abc import Collection, Iterable, Iterator
from copy import deepcopy

from grader.homework.child.asserting import SEND
from grader.kinds.asserts.key import Comparison, Trial
from grader.submission.syntax import bound_names

_LIBRARIES = ("math", "cmath", "numpy", "pandas", "torch", "nose")
_BUILTINS = re.compile(
    "abs|all|any|bool|complex|dict|float|frozenset|int|len|list|max|min|range|round|set|sorted|str|sum|tuple|zip"
)
_IMPURE = re.compile(r"rand|seed|read_|load|raises|warns|is_instance|assert_is\b|assert_is_not\b|^is_?in")
_ASSERTING = re.compile(r"assert_\w+|eq_|ok_")
_COMPARING = re.compile(r"isclose|allclose|array_equal|array_equiv|equals?|eq_|assert_(?!true$|false$)\w+")
_NOSE_EQUALITY = re.compile(r"eq_|assert_(not_)?equals?")


class Libraries:
    """The names that mean the same in a child without the notebook."""

    def __init__(self, statements: Iterable[ast.stmt]) -> None:
        self._lines: dict[str, str] = {}
        self._shadowed: set[str] = set()
        self._starred: list[str] = []
        for node in (node for statement in statements for node in ast.walk(statement)):
            if isinstance(node, ast.Import | ast.ImportFrom):
                self._read_import(node)
            elif isinstance(node, ast.FunctionDef | ast.ClassDef):
                self._shadowed.add(node.name)
            elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                self._shadowed.add(node.id)

    def _read_import(self, node: ast.Import | ast.ImportFrom) -> None:
        for alias in node.names:
            one = deepcopy(node)
            one.names = [alias]
            module = (node.module or "") if isinstance(node, ast.ImportFrom) else alias.name
            if module.partition(".")[0] not in _LIBRARIES or _IMPURE.search(module):
                self._shadowed.update(bound_names(one))
            elif alias.name == "*":
                self._starred.append(ast.unparse(one))
            else:
                self._lines[alias.asname or alias.name.partition(".")[0]] = ast.unparse(one)

    def has(self, name: str) -> bool:
        is_starred = self._starred and _ASSERTING.fullmatch(name)
        is_known = name in self._lines or _BUILTINS.fullmatch(name) or is_starred
        return bool(is_known) and name not in self._shadowed

    def imports(self, node: ast.AST) -> list[str]:
        names = [each.id for each in ast.walk(node) if isinstance(each, ast.Name)]
        starred = self._starred if any(map(_ASSERTING.fullmatch, names)) else []
        return [*starred, *(self._lines[name] for name in names if name in self._lines)]

    def is_constant(self, node: ast.expr) -> bool:
        """Whether it has the same value for every student."""
        nodes = list(ast.walk(node))
        own = {each.id for each in nodes if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Store)}
        return not any(
            isinstance(each, ast.NamedExpr)
            or (isinstance(each, ast.Name) and each.id not in own and not self.has(each.id))
            or _IMPURE.search(_last_name(each))
            for each in nodes
        )


def _last_name(node: ast.AST) -> str:
    return node.id if isinstance(node, ast.Name) else node.attr if isinstance(node, ast.Attribute) else ""


def _is_asserting(node: ast.AST) -> bool:
    return isinstance(node, ast.Call) and bool(re.match(r"assert|eq_$|ok_$|raises$", _last_name(node.func)))


class Splitter:
    def __init__(
        self, body: list[ast.stmt], libraries: Libraries, kept: Collection[int], is_on_a_copy: bool
    ) -> None:
        """The comparisons with the numbers in `kept` stay in the student's child."""
        self._body, self._libraries, self._kept = deepcopy(body), libraries, kept
        self._comparisons: dict[int, Comparison] = {}
        self._imports: list[str] = []
        self._count = 0
        self._weakness = ""
        nodes = [node for statement in body for node in ast.walk(statement)]
        # Where an error may be caught, by this test or by a later one, an assertion has to raise.
        self._enters_functions = is_on_a_copy and not any(isinstance(n, ast.Try | ast.With) for n in nodes)
        last = body[-1] if body else None
        is_call = isinstance(last, ast.Expr) and isinstance(last.value, ast.Call)
        self._called_last = ast.unparse(body[-1]).partition("(")[0] if is_call else ""

    def trial(self, truth: bool | None) -> Trial:
        """With a `truth`, the last line has to show it."""
        written, statements, echoes = [], [], False
        for statement in self._body:
            text = ast.unparse(statement)
            parts = None
            if statement is self._body[-1] and isinstance(statement, ast.Expr) and truth is not None:
                parts = self._sending(statement.value, text, True, truth)
            for part in parts or self._rewritten(statement, True):
                written.append(text)
                statements.append(part)
                echoes = part is statement and isinstance(part, ast.Expr)
        left = (node for statement in statements for node in ast.walk(statement))
        if any(isinstance(node, ast.Assert | ast.Raise) or _is_asserting(node) for node in left) or (
            echoes and truth is not None and not self._is_students_own(statements[-1])
        ):
            self._weakness = "it decides inside the student's process"
        return Trial(
            [ast.unparse(each) for each in statements],
            written,
            self._comparisons,
            list(dict.fromkeys(self._imports)),
            echoes,
            weakness=self._weakness,
        )

    def _is_students_own(self, statement: ast.stmt) -> bool:
        """As `is_prime(7)`, whose truth is an answer, and not a verdict on one."""
        match statement:
            case ast.Expr(ast.Name(name) | ast.Call(ast.Name(name))):
                return not self._libraries.has(name) and name not in ("isinstance", "hasattr", "callable")
        return False

    def _rewritten(self, node: ast.stmt, is_certain: bool) -> list[ast.stmt]:
        if isinstance(node, ast.Assert):
            test = node.test
            tests = test.values if isinstance(test, ast.BoolOp) and isinstance(test.op, ast.And) else [test]
            return [
                part
                for each in tests
                for part in self._sending(each, f"assert {ast.unparse(each)}", is_certain, None)
                or [ast.Assert(each, node.msg)]
            ]
        if isinstance(node, ast.Expr) and _is_asserting(node.value):
            return self._sending(node.value, ast.unparse(node), is_certain, None) or [node]
        if isinstance(node, ast.FunctionDef) and self._enters_functions:
            returns = any(isinstance(each, ast.Return) for each in ast.walk(node))
            node.body = self._all(node.body, is_certain and node.name == self._called_last and not returns)
        elif isinstance(node, ast.For | ast.If):
            node.body, node.orelse = self._all(node.body, False), self._all(node.orelse, False)
        return [node]

    def _all(self, body: list[ast.stmt], is_certain: bool) -> list[ast.stmt]:
        return [part for statement in body for part in self._rewritten(statement, is_certain)]

    def _sending(
        self, node: ast.expr, written: str, is_certain: bool, truth: bool | None
    ) -> list[ast.stmt] | None:
        number, self._count = self._count, self._count + 1
        if number in self._kept or not self._compares(node):
            return None
        sent: list[ast.expr] = []
        outside = self._with_holes(deepcopy(node), sent)
        source = ast.unparse(outside)
        if truth is not None:
            source = f"assert str({source}) == '{truth}'"
        elif not _is_asserting(node):
            source = f"assert {source}"
        self._comparisons[number] = Comparison(source, written, is_certain)
        imports = self._libraries.imports(outside)
        self._imports += imports
        if len(sent) > 1:
            self._weakness = "both of the values that it compares come from the student's process"
        elif not is_certain:
            self._weakness = self._weakness or "it compares inside a loop, a branch or a function"
        is_equality = (isinstance(node, ast.Compare) and isinstance(node.ops[0], ast.Eq | ast.NotEq)) or (
            isinstance(node, ast.Call)
            and bool(_NOSE_EQUALITY.fullmatch(_last_name(node.func)))
            and "nose" in str(imports)
        )
        arguments = [ast.Constant(number), ast.Constant(is_equality), *sent]
        return [ast.Expr(ast.Call(ast.Name(SEND), arguments, []))]

    def _operands(self, node: ast.expr) -> Iterator[ast.expr]:
        """Of an operation that any child can do. None for another."""
        match node:
            case ast.Compare(left, operators, others):
                if not any(isinstance(each, ast.Is | ast.IsNot) for each in operators) or ast.unparse(
                    others[-1]
                ) in ("True", "False"):
                    yield from (left, *others)
            case ast.BinOp(left, _, right):
                yield from (left, right)
            case ast.UnaryOp(_, operand):
                yield operand
            case ast.Call(function, arguments, keywords):
                if any(isinstance(each, ast.Starred) for each in arguments):
                    return
                if self._libraries.is_constant(function):
                    yield from (*arguments, *(each.value for each in keywords))
                elif isinstance(function, ast.Attribute) and (
                    function.attr == "equals"
                    or (function.attr in ("all", "any") and self._compares(function.value))
                ):
                    yield from (function.value, *arguments, *(each.value for each in keywords))

    def _compares(self, node: ast.expr) -> bool:
        """Whether it compares a student's value, or works on one with a constant."""
        operands = list(self._operands(node))
        if not operands or self._libraries.is_constant(node):
            return False
        return (
            isinstance(node, ast.Compare)
            or (isinstance(node, ast.Call) and bool(_COMPARING.fullmatch(_last_name(node.func))))
            or (isinstance(node, ast.BinOp) and any(map(self._libraries.is_constant, operands)))
            or any(map(self._compares, operands))
        )

    def _with_holes(self, node: ast.expr, sent: list[ast.expr]) -> ast.expr:
        if self._libraries.is_constant(node):
            return node
        if not self._compares(node):
            sent.append(node)
            return ast.Name(f"_{len(sent) - 1}")
        holes = {id(each): self._with_holes(each, sent) for each in list(self._operands(node))}
        return _Replacer(holes).generic_visit(node)  # type: ignore[return-value]


class _Replacer(ast.NodeTransformer):
    def __init__(self, by_id: dict[int, ast.expr]) -> None:
        self._by_id = by_id

    def visit(self, node: ast.AST) -> ast.AST:
        return self._by_id.get(id(node)) or self.generic_visit(node)
