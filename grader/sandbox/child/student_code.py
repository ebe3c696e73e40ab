"""Compiles the student's code, and traces an exception back to their own lines."""

import __future__

import ast
import linecache
import traceback
from collections.abc import Sequence
from importlib.machinery import ModuleSpec
from types import CodeType, ModuleType
from typing import NamedTuple

from grader.records.program import Program
from grader.sandbox import limits
from grader.sandbox.child.flattening import text
from grader.sandbox.protocol import Frame


class Origin(NamedTuple):
    source: str
    line: int = 1
    cell: int | None = None
    file: str = ""


class StudentCode:
    """Also the finder and loader of the program's sibling modules."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self.origins: dict[str, Origin] = {}
        self._flags = 0

    def statement(self, index: int) -> CodeType:
        statement = self._program.statements[index]
        origin = Origin(statement.source, statement.line, statement.cell)
        flags = self._flags | ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
        code = self._compile(f"<statement {index}>", origin, flags, "eval" if statement.echoes else "exec")
        self._flags |= code.co_flags & __future__.annotations.compiler_flag
        return code

    def know(self, filename: str, source: str, cell: int | None, file: str = "") -> None:
        """Code that was compiled elsewhere, such as a cell of a live notebook."""
        self.origins[filename] = Origin(source, 1, cell, file)

    def source_of(self, filename: str) -> str:
        """Empty for code that is not the student's."""
        return self.origins[filename].source if filename in self.origins else ""

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        is_package = any(other.startswith(f"{name}.") for other in self._program.modules)
        if name not in self._program.modules and not is_package:
            return None
        return ModuleSpec(name, self, is_package=is_package)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        name = module.__name__
        path = name.replace(".", "/")
        module.__file__ = f"{path}/__init__.py" if hasattr(module, "__path__") else f"{path}.py"
        origin = Origin(self._program.modules.get(name, ""), file=name)
        exec(self._compile(f"<module {name}>", origin, 0), vars(module))

    def frames(self, error: BaseException) -> tuple[Frame, ...]:
        places = self._places(error)
        if len(places) > limits.FRAMES:  # deep recursion: each line once, whatever depth was reached
            places = list(dict.fromkeys(places))
        return self._frames(places)

    def frames_to_loop(self, error: BaseException) -> tuple[Frame, ...]:
        """The calls down to the outermost running loop. Deeper lines differ from one run to the next."""
        places = self._places(error)[: limits.FRAMES]
        for depth, (filename, line, function) in enumerate(places):
            if loop := _outermost_loop(self.origins[filename].source, line):
                return self._frames([*places[:depth], (filename, loop, function)])
        return self._frames(places[:1])

    def _compile(self, filename: str, origin: Origin, flags: int, mode: str = "exec") -> CodeType:
        self.origins[filename] = origin
        lines = [f"{line}\n" for line in origin.source.split("\n")]
        linecache.cache[filename] = (len(origin.source), None, lines, filename)  # for `inspect.getsource`
        source = f"({origin.source})" if mode == "eval" else origin.source  # `*a, b` needs the brackets
        code: CodeType = compile(source, filename, mode, flags, dont_inherit=True)
        return code

    def _places(self, error: BaseException) -> list[tuple[str, int, str]]:
        steps = traceback.walk_tb(error.__traceback__)
        places = [(frame.f_code.co_filename, line or 1, frame.f_code.co_name) for frame, line in steps]
        if isinstance(error, SyntaxError) and error.filename and error.lineno:
            places.append((error.filename, error.lineno, "<module>"))
        return [place for place in places if place[0] in self.origins]

    def _frames(self, places: Sequence[tuple[str, int, str]]) -> tuple[Frame, ...]:
        half = limits.FRAMES // 2
        frames = []
        for filename, line, function in [*places[:half], *places[half:][-half:]]:
            origin = self.origins[filename]
            source = "".join(origin.source.split("\n")[line - 1 : line]).strip()[: limits.MESSAGE]
            name = text(function)[: limits.MESSAGE]
            frames.append(Frame(origin.line + line - 1, name, source, origin.cell, origin.file))
        return tuple(frames)


def _outermost_loop(source: str, line: int) -> int | None:
    """The first line of the outermost loop around `line`, within the function that holds it."""
    loop = None
    for node in ast.walk(ast.parse(source)):  # outer nodes come first
        if isinstance(node, ast.stmt) and node.lineno <= line <= (node.end_lineno or 0):
            if isinstance(node, ast.FunctionDef):
                loop = None
            elif isinstance(node, ast.For | ast.While):
                loop = loop or node.lineno
    return loop
