"""What a statement that is too intricate to follow could harm, judged by the names in it."""

import ast
import re
from typing import NamedTuple

from grader.submission.flow import conduct
from grader.submission.flow.heap import Kind, Scope, Thing, TooIntricate, Variable
from grader.submission.flow.statements import Statements
from grader.submission.parsing import Unit

_LASTING = (Kind.TEXT, Kind.LIBRARY, Kind.FUNCTION, Kind.CLASS)
_SETS_THE_SCENE = re.compile(
    "|".join([*conduct.SEEDS, conduct.WRITES_FILES.pattern])
    + r"|open|exec|eval|globals|locals|vars|sys|os|site|decimal|config|seterr|set_(default.*|option|config)"
)


class _Mentions(NamedTuple):
    size: int
    names: set[str]
    declared_global: set[str]
    reaches_further: bool  # than its names: to files, seeds, settings or other modules


def _mentions(node: ast.AST) -> _Mentions:
    parts = list(ast.walk(node))
    names = {part.id for part in parts if isinstance(part, ast.Name)}
    words = names | {part.attr for part in parts if isinstance(part, ast.Attribute)}
    return _Mentions(
        len(parts),
        names,
        {name for part in parts if isinstance(part, ast.Global) for name in part.names},
        any(map(_SETS_THE_SCENE.fullmatch, words)) or any(isinstance(part, ast.alias) for part in parts),
    )


class Skimming(Statements):
    def skim(self, unit: Unit) -> None:
        """Marks all that the statement can reach as changed by it. What it needs stays unknown."""
        bound, seen = set(unit.binds), set[Thing]()
        code: list[ast.AST] = [unit.node]
        for node in code:
            mentions = _mentions(node)
            self.spend(mentions.size)
            if mentions.reaches_further:
                raise TooIntricate
            bound |= mentions.declared_global
            variables = [self.main.variables.get(name, Variable()) for name in mentions.names]
            pending = [thing for variable in variables for thing in variable.things]
            while pending:
                if (thing := pending.pop()) not in seen:
                    seen.add(thing)
                    pending += self._spoil(thing)
                    code += [thing.node] if thing.kind is Kind.FUNCTION and thing.node else []
        for generator in ("numpy", "random", "torch", "tensorflow"):
            self._draw(self.named(Kind.STREAM, generator))
        functions = frozenset(thing for thing in seen if thing.kind is Kind.FUNCTION)
        for name in sorted(bound):
            self.bind_global(self.main, name, functions, keeping=True)

    def _spoil(self, thing: Thing) -> list[Thing]:
        """Gives what lies behind it."""
        self.spend(1)
        is_sibling = isinstance(thing, Scope) and thing is thing.module
        if is_sibling or (thing.scope and thing.scope.module is not self.main):
            raise TooIntricate
        if thing.kind is Kind.LIBRARY and any(map(_SETS_THE_SCENE.fullmatch, thing.name.split("."))):
            raise TooIntricate
        if thing.kind is Kind.STREAM and thing.on_read:  # a generator's code is not among its fields
            raise TooIntricate
        if thing.kind not in _LASTING:
            self.change([thing])
        closure = [thing.scope] if thing.scope and thing.scope is not self.main else []
        return [*closure, *(held for field in thing.fields.values() for held in field)]
