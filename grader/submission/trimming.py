"""The student's own modules, cut down to the statements that their importers may need."""

import ast
from collections.abc import Iterable, Mapping

from grader.submission.dependencies import Dependencies, Starred
from grader.submission.effects import effects, head_of
from grader.submission.parsing import Unit, parse_module
from grader.submission.siblings import absolute_module, package_of

# One failing statement would stop a whole module, and an `os.chdir` into the student's own Drive will fail.
_MAY_FAIL = "with __import__('contextlib').suppress(Exception): "
_MOST_NESTED = 30


class Siblings:
    def __init__(self, sources: Mapping[str, str]) -> None:
        self.sources = sources
        self._found: dict[str, Dependencies] = {}
        self._depth = 0

    def starred(self, importer: str = "") -> Starred:
        def names(node: ast.ImportFrom) -> list[str] | None:
            module = absolute_module(node, package_of(importer, self.sources))
            if module not in self.sources:
                return None
            return [name for name in self._dependencies(module).binders if not name.startswith("__")]

        return names

    def origin(self, name: str, unit: Unit) -> tuple[str, str, Unit]:
        """The module and the statement that wrote what `unit` binds to `name`, and its name there."""
        module = ""
        for _ in range(_MOST_NESTED):
            if not isinstance(node := unit.node, ast.ImportFrom):
                break
            source = absolute_module(node, package_of(module, self.sources))
            there = node.names[0].name if node.names[0].asname else name
            if source not in self.sources or there not in (found := self._dependencies(source)).binders:
                break
            module, name, unit = source, there, found.units[found.binders[there][-1]]
        return module, name, unit

    def needed(
        self, importers: Iterable[Unit], modules: Iterable[str], names: Iterable[str] = ()
    ) -> dict[str, list[Unit]]:
        """A name that needed code asks for is kept in every module that has it."""
        kept: dict[str, set[int]] = {module: set() for module in modules}
        words: set[str] = set()
        new = {"__all__", "annotations", *names}.union(*map(_asked_for, importers)) if kept else set()
        while new:
            words |= new
            units = []
            for module, indices in kept.items():
                found = self._dependencies(module)
                uses = (found.use(name).needs for name in new & found.binders.keys())
                added = found.upstream(set(found.stars).union(*uses)) - indices
                indices |= added
                units += [found.units[index] for index in added]
            new = set().union(*map(_asked_for, units)) - words
        return {module: [self._found[module].units[n] for n in sorted(kept[module])] for module in kept}

    def whole(self) -> dict[str, list[Unit]]:
        return {module: _outside_main(source) for module, source in self.sources.items()}

    def _dependencies(self, module: str) -> Dependencies:
        if module not in self._found:
            self._found[module] = Dependencies([])  # what a circular import finds
            self._depth += 1
            if self._depth < _MOST_NESTED:
                self._found[module] = Dependencies(_outside_main(self.sources[module]), self.starred(module))
            self._depth -= 1
        return self._found[module]


def _asked_for(unit: Unit) -> set[str]:
    """Global names, their attributes, imported names, and those in `__all__`."""
    own = effects(unit)
    read = own.reads | (own.when_called.reads if own.when_called else set())
    nodes = list(ast.walk(unit.node))
    imports = [node for node in nodes if isinstance(node, ast.alias)]
    owners = read | {(alias.asname or alias.name).partition(".")[0] for alias in imports}
    return {
        *read,
        *(alias.name for alias in imports),
        *(node.attr for node in nodes if isinstance(node, ast.Attribute) and head_of(node) in owners),
        *(
            str(node.value)
            for node in nodes
            if isinstance(node, ast.Constant) and "__all__" in read | own.binds
        ),
    }


def _outside_main(source: str) -> list[Unit]:
    return [unit for unit in parse_module(source) if not unit.in_main]


def module_source(units: Iterable[Unit]) -> str:
    """Each statement stays on its own line, so that feedback can name it."""
    lines: list[str] = []
    for unit in units:
        if not unit.fault:
            lines += [""] * (unit.line - 1 - len(lines))
            lines += (_MAY_FAIL * isinstance(unit.node, ast.Expr) + unit.source).split("\n")
    return "\n".join(lines)
