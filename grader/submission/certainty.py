"""Whether the statements that were skipped could have made any difference to an answer."""

import ast
import re
from collections.abc import Iterable, Sequence
from functools import cached_property

from grader.submission import syntax
from grader.submission.effects import effects
from grader.submission.parsing import Unit

# Ways to bind a name that no syntax shows, and ways to read what no name holds.
_BINDS_UNSEEN = re.compile(
    r"(?<!in )\b(?:globals|locals|vars)\(\)|\b(?:exec|(?:sympy|sp|sym)\.var)\(|\.modules\[|"
    r"\b(?:user_ns|__globals__|f_globals|builtins|import __main__)\b"
)
_READS_UNSEEN = re.compile(
    r"\b(?:open|eval|globals|\w*load\w*|read\w*|\w*from(?:txt|file)|query|os|sys|Path|__name__|__subclasses__)\b"
)
_MAKES_AN_ARRAY = ("array", "asarray", "sqrt", "log", "exp")


class Certainty:
    def __init__(self, units: Sequence[Unit]) -> None:
        self._units = units

    def may_be_bound_unseen(self, names: Iterable[str]) -> bool:
        return self._binds_anything or not self._bound_aside.isdisjoint(names)

    def is_settled(self, needed: Sequence[Unit], names: set[str]) -> bool:
        """True of a literal that nothing else touches, and of a function that reads no other global data."""
        if self.may_be_bound_unseen(names) or not all(map(_stands_alone, needed)):
            return False
        has_code = len(names) > 1 or any(map(_is_code, needed))
        own = set(map(id, needed))
        changeable = {name for unit in needed if _may_be_changed(unit.node) for name in unit.binds}
        # Whoever calls a function can get at the data that it reads.
        exposed = changeable and changeable | {
            name for unit in needed for name in unit.binds if _is_code(unit)
        }
        return not any(
            (has_code and "import *" in unit.source)
            or (exposed and not exposed.isdisjoint(self._words[id(unit)]))
            for unit in self._units
            if id(unit) not in own
        )

    @cached_property
    def _binds_anything(self) -> bool:
        return any(_BINDS_UNSEEN.search(unit.source) for unit in self._units)

    @cached_property
    def _bound_aside(self) -> set[str]:
        """By a function's `global`, or in a `__main__` block."""
        called = (effects(unit).when_called for unit in self._units if "global" in unit.source)
        in_main = (unit.binds for unit in self._units if unit.in_main)
        return set().union(*(each.binds for each in called if each), *in_main)

    @cached_property
    def _words(self) -> dict[int, set[str]]:
        return {id(unit): set(re.findall(r"\w+", unit.source)) for unit in self._units}


def _is_code(unit: Unit) -> bool:
    return isinstance(unit.node, syntax.Def | ast.ClassDef) or "lambda" in unit.source


def _stands_alone(unit: Unit) -> bool:
    return _is_plain(unit.node) and not (_is_code(unit) and _READS_UNSEEN.search(unit.source))


def _is_plain(node: ast.stmt) -> bool:
    match node:
        case ast.Import() | ast.ImportFrom() | ast.Pass() | ast.Expr(ast.Constant()):
            return True
        case ast.FunctionDef(decorator_list=[]) | ast.ClassDef(decorator_list=[]):
            return not isinstance(node, ast.ClassDef) or all(map(_is_plain, node.body))
        case ast.Assign([ast.Name()], value) | ast.AnnAssign(ast.Name(), _, ast.expr() as value):
            return isinstance(value, ast.Lambda) or _is_literal(value)
    return False


def _is_literal(value: ast.expr) -> bool:
    """Also `np.array([1, 2]) / 3`."""
    calls = (node.func for node in ast.walk(value) if isinstance(node, ast.Call))
    return all(isinstance(call, ast.Attribute) and call.attr in _MAKES_AN_ARRAY for call in calls)


def _may_be_changed(node: ast.stmt) -> bool:
    """A class may be, and a function's default arguments."""
    match node:
        case ast.Import() | ast.ImportFrom():
            return False
        case ast.FunctionDef(args=parts) | ast.Assign(value=ast.Lambda(args=parts)):
            values = [*parts.defaults, *filter(None, parts.kw_defaults)]
        case ast.Assign(value=value) | ast.AnnAssign(value=ast.expr() as value):
            values = [value]
        case _:
            return True
    constant = ast.Constant | ast.Tuple | ast.BinOp | ast.UnaryOp
    parts_of_values = (part for value in values for part in ast.walk(value) if isinstance(part, ast.expr))
    return not all(isinstance(part, constant) for part in parts_of_values)
