"""Rewrites code so that a guard sees each function before it is called, and can leave a statement out.

`a = f(g, x)` becomes `with guard: a = guard.called(f, 7)(guard.passed(g, 7), guard.passed(x, 7))`, where 7 stands
for the line. The guard is in `sandbox/child/withholding.py`.
"""

import ast
from collections.abc import Callable
from typing import NamedTuple

from grader.submission.syntax import parse

GUARD = "_grader_guard"
# A `return` that fails is its caller's failure. The rest either cannot fail here or must stay where they are.
_NEVER_LEFT_OUT = (ast.Return, ast.Global, ast.Nonlocal, ast.Import, ast.ImportFrom, ast.Break, ast.Continue)


class Place(NamedTuple):
    line: int
    cell: int | None
    module: str
    text: str


class Guarded(ast.NodeTransformer):
    def __init__(self) -> None:
        self.places: list[Place] = []
        self._origin: tuple[list[str], int, int | None, str] | None = None
        self._answer = ""
        self._is_tried = False

    def source(
        self, source: str, line: int = 1, cell: int | None = None, module: str = "", is_kept: bool = False
    ) -> str:
        """`is_kept` is for an expression whose value is wanted."""
        self._origin = source.split("\n"), line, cell, module
        return self._rewritten(source, self.generic_visit if is_kept else self.visit)

    def probe(self, source: str, answer: str) -> str:
        """The course's own code may call what it likes. Only its calls of the answer are guarded."""
        self._origin, self._answer = None, answer
        return self._rewritten(source, self.visit)

    def visit(self, node: ast.AST) -> ast.AST:
        was_tried = self._is_tried
        self._is_tried |= isinstance(node, ast.Try)
        self.generic_visit(node)
        if self._origin and isinstance(node, ast.FunctionDef | ast.ClassDef):
            node.decorator_list = [self._guard("called", each) for each in node.decorator_list]
        if isinstance(node, ast.Call):
            self._guard_call(node)
        self._is_tried = was_tried
        if not (self._origin and isinstance(node, ast.stmt)) or isinstance(node, _NEVER_LEFT_OUT):
            return node
        guard = ast.Name(GUARD, ast.Load())
        manager = ast.Attribute(guard, "where_tried", ast.Load()) if was_tried else guard
        return ast.copy_location(ast.With([ast.withitem(manager)], [node]), node)

    def _guard_call(self, call: ast.Call) -> None:
        def passed(value: ast.expr) -> ast.expr:
            return self._guard("passed", value) if isinstance(value, ast.Name | ast.Attribute) else value

        if self._origin is None:
            if isinstance(call.func, ast.Attribute) or ast.unparse(call.func) == self._answer:
                call.func = self._guard("asked", call.func)
            return
        match call:
            case ast.Call(ast.Name("eval" | "exec"), [ast.Constant(str(code)) as text, *_]):
                text.value = self._rewritten(code, lambda node: self.generic_visit(_placed(node, call)))
        call.func, call.args = self._guard("called", call.func), list(map(passed, call.args))
        for keyword in call.keywords:
            keyword.value = passed(keyword.value)

    def _guard(self, method: str, value: ast.expr) -> ast.expr:
        detail: int | str = self._answer
        if self._origin:
            lines, first, cell, module = self._origin
            number = value.end_lineno or value.lineno
            self.places.append(Place(first + number - 1, cell, module, lines[number - 1].strip()))
            detail = len(self.places) - 1
        guard = ast.Attribute(ast.Name(GUARD, ast.Load()), method, ast.Load())
        return ast.copy_location(ast.Call(guard, [value, ast.Constant(detail)], []), value)

    @staticmethod
    def _rewritten(source: str, rewrite: Callable[[ast.AST], ast.AST]) -> str:
        body = parse(source)
        try:
            return (
                source if isinstance(body, SyntaxError) else "\n".join(ast.unparse(rewrite(n)) for n in body)
            )
        except RecursionError:
            return source


def _placed(node: ast.AST, at: ast.AST) -> ast.AST:
    for part in ast.walk(node):
        ast.copy_location(part, at)
    return node
