"""Which of a file's statements the answers need."""

import ast
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

from grader.submission import syntax
from grader.submission.flow.heap import Step
from grader.submission.flow.steps import Flow
from grader.submission.parsing import Unit

_MAX_REORDERINGS = 5
# One failing statement would stop a whole module, and an `os.chdir` into the student's own Drive will fail.
_MAY_FAIL = "with __import__('contextlib').suppress(Exception): "


def upstream(steps: Iterable[Step], *, with_scene: bool = False) -> set[Step]:
    """These steps and all that their data comes from; `with_scene`, all that must run before them."""
    found = set(steps)
    pending = list(found)
    while pending:
        step = pending.pop()
        new = (step.needs | step.after if with_scene else step.needs) - found
        found |= new
        pending += new
    return found


def indices(steps: Iterable[Step]) -> list[int]:
    return sorted({step.index for step in steps if step.index is not None and step.index >= 0})


class Slice:
    def __init__(self, units: Sequence[Unit], modules: Mapping[str, str], names: Iterable[str]) -> None:
        self.units = units
        self.flow = flow = Flow(modules)
        self.binds: list[tuple[str, ...]] = []  # of each statement, also through functions and star imports
        self.binders: dict[str, list[int]] = {}
        for index, unit in enumerate(units):
            flow.add(index, unit)
            self.binds.append(tuple(flow.bound))
            for name in flow.bound:
                self.binders.setdefault(name, []).append(index)
        self.uses = {name: flow.use(name) for name in names}
        self.sources = {name: upstream([use]) for name, use in self.uses.items()}

    def last_binder(self, name: str) -> int | None:
        if name in self.binders:
            return self.binders[name][-1]
        unseen = self.flow.unknown_names.changed_by  # `exec`, or a change to `globals()`
        return unseen.index if unseen else None

    @cached_property
    def _steps(self) -> set[Step]:
        return set(self.flow.places) if self.runs_whole else self._upstream

    @cached_property
    def _upstream(self) -> set[Step]:
        defined = [use for name, use in self.uses.items() if self.last_binder(name) is not None]
        return upstream(defined, with_scene=True)

    @property
    def runs_whole(self) -> bool:
        return self.flow.gave_up or any(step.is_skimmed for step in self._upstream)

    def needed(self) -> list[int]:
        return list(range(len(self.units))) if self.runs_whole else indices(self._steps)

    def trimmed(self, modules: Mapping[str, str]) -> dict[str, str]:
        """The sibling modules with only the statements that are needed, each on its own line as before."""
        if self.runs_whole:
            return dict(modules)
        sources = set[Step]().union(*self.sources.values()) if modules else set()
        lines: dict[str, list[str]] = {}
        for step, (module, unit) in self.flow.places.items():
            kept = lines.setdefault(module, [])
            if module and step in self._steps and not unit.fault:
                is_optional = step not in sources and isinstance(unit.node, ast.Expr)
                kept += [""] * (unit.line - 1 - len(kept))
                kept += (_MAY_FAIL * is_optional + unit.source).split("\n")
        return {name: "\n".join(lines[name]) if name in lines else source for name, source in modules.items()}

    def reordered(self) -> list[Unit] | None:
        """With each needed statement that reads a name too early put after the later cell that binds it.

        None if there is no such statement, or if a move would change which definition of a name is the last.
        """
        if not any(step.unbound for step in self._steps if step.index is not None):
            return None
        cell_ends = {unit.cell: index for index, unit in enumerate(self.units)}
        places: dict[int, int] = {}
        for step, (module, unit) in self.flow.places.items():
            if not module and step in self._steps and (index := step.index) is not None:
                cells = {
                    self.units[self.binders[name][0]].cell for name in step.unbound if name in self.binders
                }
                waits = [cell_ends[cell] for cell in cells - {unit.cell}]
                waits += [places[need.index] for need in step.needs if need.index in places]
                if max(waits, default=0) > index:
                    places[index] = max(waits)
        order = sorted(range(len(self.units)), key=lambda index: (places.get(index, index), index in places))
        lasts = {name: index for index in order for name in self.binds[index]}
        if not places or any(self.binders[name][-1] != index for name, index in lasts.items()):
            return None
        return [self.units[index] for index in order]

    def lacks(self, name: str) -> bool:
        """Whether the name is unbound, or only holds a place for something to come."""
        if name not in self.binders:
            return True
        node = self.units[self.binders[name][-1]].node
        match syntax.assigned_value(node, name):
            case ast.List([]) | ast.Dict([]):
                return True
        return syntax.is_stub(node, name)


def _slice_in_working_order(units: Sequence[Unit], modules: Mapping[str, str], names: Sequence[str]) -> Slice:
    """A notebook's cells may have been moved since they were run."""
    chosen = Slice(units, modules, names)
    for _ in range(_MAX_REORDERINGS):
        if (reordered := chosen.reordered()) is None:
            break
        chosen = Slice(reordered, modules, names)
    return chosen


def choose_statements(units: Sequence[Unit], modules: Mapping[str, str], names: Sequence[str]) -> Slice:
    """A `__main__` block takes part only if an answer gets something from it that exists nowhere else."""
    outside = _slice_in_working_order([unit for unit in units if not unit.in_main], modules, names)
    if len(outside.units) == len(units):
        return outside
    whole = _slice_in_working_order(units, modules, names)
    read_outside = {
        name
        for sources in whole.sources.values()
        for step in sources
        if step.index is None or not whole.units[step.index].in_main
        for name in step.reads
    }
    lacking = [name for name in sorted({*names, *read_outside}) if outside.lacks(name)]
    givers = indices(step for name in lacking for step in whole.flow.use(name).needs)
    return whole if any(whole.units[index].in_main for index in givers) else outside
