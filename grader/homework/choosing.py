"""Which statements must run before some questions can be asked."""

from collections.abc import Collection, Iterable

from grader.homework.child.cells import RANDOM_STATE
from grader.homework.placing import PlacedNotebook, is_definition
from grader.records.homework import Homework
from grader.sandbox.limits import time_limit

_QUICK_SECONDS = 0.15


def _roots(notebook: PlacedNotebook, names: Iterable[str]) -> set[int]:
    return {index for name in names for index in (notebook.asked_at[name], *notebook.own(name))}


def on_stored_values(
    notebook: PlacedNotebook, homework: Homework, names: Collection[str]
) -> tuple[list[int], dict[int, dict[str, str]]]:
    """The statements, and for each group the solution's values that take the place of the work above it."""
    steps, units = notebook.dependencies.steps, notebook.units
    chosen = _roots(notebook, names)
    last = max(chosen, default=0)
    # A stored object may be of any class above, and a method may call any function.
    chosen |= {
        index for index in range(last) if is_definition(units[index]) and not _is_import(notebook, index)
    }
    called = {name for index in chosen for name in _read_when_called(notebook, index)}
    chosen |= {
        index for index in range(last) if _is_import(notebook, index) and called & {*units[index].binds}
    }
    given: dict[int, dict[str, str]] = {}
    pending = list(chosen)
    while pending:
        index = pending.pop()
        group, reads = notebook.group_of[index], steps[index].reads
        stored = homework.before.get(notebook.group(index).place, {})
        wanted = stored.keys() & (reads if is_definition(units[index]) else {*reads, RANDOM_STATE})
        given.setdefault(group, {}).update({name: stored[name] for name in wanted})
        for need in steps[index].needs - chosen:
            receivers = (call.name for call in notebook.dependencies.effects[need].calls if call.is_method)
            supplied = reads & {*steps[need].binds, *notebook.touched(need), *receivers}
            if notebook.group_of[need] == group or supplied - stored.keys() or is_definition(units[need]):
                chosen.add(need)
                pending.append(need)
    return sorted(chosen), given


def on_own_work(notebook: PlacedNotebook, homework: Homework, names: Collection[str]) -> list[int]:
    """Everything above the last question, but for the slow cells that it does not seem to need."""
    needed = notebook.dependencies.upstream(_roots(notebook, names))
    asks = set(notebook.asked_at.values())
    quick = {
        index
        for index in range(max(needed, default=0))
        if index not in asks
        and (is_definition(notebook.units[index]) or _seconds_of(notebook, homework, index) < _QUICK_SECONDS)
    }
    return sorted(needed | quick)


def own_work_seconds(notebook: PlacedNotebook, homework: Homework, name: str) -> float:
    """About how long the solution takes to get to this question."""
    needed = notebook.dependencies.upstream(_roots(notebook, [name])) - {notebook.asked_at[name]}
    by_group = {
        notebook.group_of[index]: _seconds_of(notebook, homework, index)
        for index in needed
        if not is_definition(notebook.units[index])
    }
    if notebook.blanks[name].trains_with:
        by_group.pop(notebook.group_of[notebook.asked_at[name]], None)
    return sum(by_group.values())


def rests_on_edits(notebook: PlacedNotebook, name: str) -> bool:
    """Whether the answer needs something that the student added or changed outside the blanks."""
    in_blanks = {index for each in notebook.asked_at for index in notebook.own(each)}
    return not (notebook.filled - in_blanks).isdisjoint(
        notebook.dependencies.upstream(_roots(notebook, [name]))
    )


def statement_limit(notebook: PlacedNotebook, homework: Homework, index: int, least: float) -> float:
    seconds = _seconds_of(notebook, homework, index)
    return max(time_limit(seconds, least), 4 * seconds)


def _seconds_of(notebook: PlacedNotebook, homework: Homework, index: int) -> float:
    return homework.seconds.get(notebook.group(index).place, 0)


def _is_import(notebook: PlacedNotebook, index: int) -> bool:
    return notebook.units[index].source.startswith(("import ", "from "))


def _read_when_called(notebook: PlacedNotebook, index: int) -> set[str]:
    called = notebook.dependencies.effects[index].when_called
    return called.reads if called else set()
