"""The student's live functions and methods: their source, and running other code in their place."""

import ast
import gc
from collections.abc import Collection, Iterator
from functools import lru_cache
from types import CodeType, FunctionType

from grader.locating.edits.sites import but
from grader.locating.listing import Listing, Place
from grader.sandbox.child.student_code import Origin, StudentCode

Definition = ast.FunctionDef | ast.Lambda


@lru_cache(maxsize=64)
def definitions_in(source: str) -> list[Definition]:
    try:
        return [node for node in ast.walk(ast.parse(source)) if isinstance(node, Definition)]
    except SyntaxError:
        return []


def definition_of(code: CodeType, origin: Origin) -> Definition | None:
    """None for a comprehension, and for one of several lambdas on a line."""
    found = [
        node
        for node in definitions_in(origin.source)
        if getattr(node, "name", "<lambda>") == code.co_name
        and min(part.lineno for part in [node, *getattr(node, "decorator_list", [])]) == code.co_firstlineno
    ]
    return found[0] if len(found) == 1 else None


def place_in(origin: Origin, line: int) -> Place:
    return Place(origin.line + line - 1, origin.cell, origin.file)


def listings(codes: Collection[CodeType], sources: StudentCode) -> list[Listing]:
    found = []
    for code in codes:
        origin = sources.origins[code.co_filename]
        if node := definition_of(code, origin):
            lines = origin.source.split("\n")[node.lineno - 1 : node.end_lineno]
            found.append(Listing.of(place_in(origin, node.lineno), lines))
    return found


def inner_codes(code: CodeType) -> Iterator[CodeType]:
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield constant
            yield from inner_codes(constant)


class LiveFunction:
    """Its code is swapped inside the function object, so every caller gets the edit, decorated or not."""

    def __init__(self, objects: list[FunctionType], node: Definition, origin: Origin) -> None:
        self.objects, self.origin, self.code = objects, origin, objects[0].__code__
        self.tree: Definition = but(node, decorator_list=[])
        for part in ast.walk(node):
            # A bare `except` would catch `OutOfSteps`, and run on.
            if isinstance(part, ast.ExceptHandler) and not part.type:
                part.type = ast.copy_location(ast.Name("Exception", ast.Load()), part)
        self.size = sum(isinstance(part, ast.expr | ast.stmt) for part in ast.walk(node))
        # Around the function stand its class and the names that it closes over.
        closed, owner = self.code.co_freevars, self.code.co_qualname.rpartition(".")[0].rpartition(".")[2]
        own_name = owner if owner.isidentifier() else getattr(node, "name", "_")
        # Without `global`, a call of itself would be closed over.
        scope = "pass" if own_name in closed else f"global {own_name}"
        inner = f"class {owner}: pass" if owner.isidentifier() else "if True: pass"
        self._module = ast.parse(f"def _outer({', '.join(closed)}):\n {scope}\n {inner}")
        self._holder: ast.AST = vars(self._module.body[0])["body"][1]

    def compiled(self, tree: Definition) -> CodeType | None:
        """None where Python refuses the edit."""
        statement = ast.copy_location(ast.Expr(tree), tree) if isinstance(tree, ast.Lambda) else tree
        vars(self._holder)["body"] = [statement]
        try:
            module = compile(self._module, self.code.co_filename, "exec", dont_inherit=True)
        except (SyntaxError, ValueError, TypeError):
            return None
        code = next(code for code in inner_codes(module) if code.co_name == self.code.co_name)
        return code if code.co_freevars == self.code.co_freevars else None

    def install(self, code: CodeType) -> None:
        for function in self.objects:
            function.__code__ = code


def live_functions(codes: Collection[CodeType], sources: StudentCode) -> list[LiveFunction]:
    """Those with these codes. One that is written inside another is edited as part of that."""
    inner = {id(part) for code in codes for part in inner_codes(code)}
    outer = [code for code in codes if id(code) not in inner]
    objects = [found for found in gc.get_referrers(*outer) if isinstance(found, FunctionType)]
    functions = []
    for code in outer:
        origin = sources.origins[code.co_filename]
        own = [function for function in objects if function.__code__ is code]
        if own and (node := definition_of(code, origin)):
            functions.append(LiveFunction(own, node, origin))
    return functions
