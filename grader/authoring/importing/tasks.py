"""Finding the tasks of a notebook, and how each can be judged."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from grader.authoring.importing.written_tasks import written_tasks
from grader.compare.values import settled
from grader.homework.answers import is_comparable, is_split, printed_numbers, typed_numbers
from grader.homework.child.outputs import DRAWN, PRINTED
from grader.homework.placing import is_definition
from grader.homework.recording import RecordedTask, filled_definitions, known_names
from grader.homework.solved import Solved
from grader.homework.source_text import definitions, identifiers, new_lines, without_comments
from grader.submission.syntax import assigned_value

_SIGN_OF_A_BLANK = re.compile(
    r"\.\.\.|\bpass\b|= *(None\b|$)|NotImplemented|TODO|FIXME|your code|SOLUTION|השלימו", re.I | re.M
)
_IDENTITY = re.compile(
    r"(student|partner)\d?_?(id|name)s?_?\d?|(your_|full_)?name|id\d?|collaborators|e?mail", re.I
)
_SLOW_SECONDS = 5.0


@dataclass
class Task:
    name: str
    cell: int
    keys: dict[str, Any] = field(default_factory=dict)  # of its question in the spec
    for_a_person: str = ""  # why it cannot be judged by the grader
    solution: str = ""
    prompt: str = ""  # where the text above the cell is not the question


class TaskFinder:
    def __init__(self, solved: Solved) -> None:
        self.solved, self.notebook, self.cells = solved, solved.notebook, solved.homework.cells
        self.known = known_names(self.cells)
        self.remarks: list[str] = []

    def tasks(self) -> list[Task]:
        found = [*self._in_code(), *self._in_modules(), *self._in_prose()]
        return sorted(found, key=lambda task: task.cell)

    def _in_code(self) -> Iterator[Task]:
        notebook = self.notebook
        differing = {
            number: group
            for number, group in enumerate(notebook.groups)
            if not group.is_aside
            and any(notebook.group_of[index] == number for index in notebook.filled)
            and group.place <= len(self.cells)
        }
        signed = {number for number, group in differing.items() if _has_blank(notebook.given(group))}
        for number, group in differing.items():
            cell, given = group.place, notebook.given(group)
            if "google.colab" in given or re.search(r"(?i)#.*\b(scratch|טיוטה)", given):
                continue
            if signed and number not in signed:
                self.remarks.append(f"Cell {cell} was changed, but has nothing to fill in. It is not graded.")
                continue
            filled = sorted(index for index in notebook.filled if notebook.group_of[index] == number)
            statements = [index for index in filled if not is_definition(notebook.units[index])]
            defined = list(self._definitions("\n".join(each.source for each in group.cells), given, cell, ""))
            yield from defined
            if statements:
                task = self._of_statements(cell, statements)
                yield from [task] if not (defined and task.for_a_person) else []

    def _in_modules(self) -> Iterator[Task]:
        homework, uncalled = self.solved.homework, []
        for module, source in homework.solved_modules.items():
            for task in self._definitions(source, homework.modules.get(module, ""), 0, module):
                if calls := self.solved.calls(0, module, task.keys["function"]):
                    task.cell = min(call.cell for call in calls)
                    yield task
                else:
                    uncalled.append(task.keys["function"])
        if uncalled:
            self.remarks.append(
                f"This notebook never calls these, so it does not grade them: {', '.join(uncalled)}."
            )

    def _definitions(self, source: str, given: str, cell: int, module: str) -> Iterator[Task]:
        """The instructor's own helpers are no tasks. A class whose attributes the student names is one task."""
        own, blank = definitions(source), definitions(given)
        names = []
        for name in filled_definitions(source, given):
            owner = name.partition(".")[0]
            used = set(re.findall(r"\bself\.(\w+)\b(?!\()", own[owner].text))
            has_own_attributes = not used <= {*self.solved.attributes}
            is_network = "Module" in own[owner].text.partition("\n")[0]
            is_whole = has_own_attributes or owner not in blank or (is_network and name in blank)
            if owner in blank or (owner in self.known and not module):
                names.append(owner if is_whole else name)
        for name in dict.fromkeys(names):
            if "." not in name or (name in blank and name.partition(".")[0] not in names):
                keys = {"module": module} if module else {}
                yield Task(
                    name.replace(".", "_").replace("___", "_").strip("_"), cell, keys | {"function": name}
                )

    def _of_statements(self, cell: int, filled: list[int]) -> Task:
        recorded, units = self.solved.recording.tasks[cell], self.notebook.units
        source = "\n".join(units[index].source for index in filled)
        if trouble := next(
            (each for each in self.solved.recording.troubles if each.cell == cell and each.is_filled), None
        ):
            return Task(
                f"cell_{cell}",
                cell,
                for_a_person=f"your solution fails here: {trouble.failure.type or trouble.failure.kind}",
            )
        if (ids := [name for index in filled for name in units[index].binds]) and all(
            map(_IDENTITY.fullmatch, ids)
        ):
            return Task("ids", cell, {"filled_in": ids, "points": 0})
        names = self._answers(cell, filled, recorded)
        functions = [
            name
            for name in names
            if recorded.variables[name].is_function and self.solved.calls(cell, "", name)
        ]
        answers = [name for name in names if _is_data(recorded.variables[name].parts)]
        literals = {
            name: value
            for index in filled
            for name in units[index].binds
            if (value := assigned_value(units[index].node, name))
        }
        keys: dict[str, Any] = {}
        if trainer := self._trainer(cell, recorded):
            keys["trains_with"] = trainer
            arguments = {
                label.partition(":")[2]: value for label, value in recorded.spied[trainer].parts.items()
            }
            keys["choices"] = [
                name for name, value in arguments.items() if self._is_chosen(cell, value, source)
            ]
            answers, functions = [], []
        elif recorded.draws:
            keys["choices"] = [
                n
                for n in answers
                if isinstance(literals.get(n), ast.Constant)
                and self._is_chosen(cell, recorded.variables[n].parts[n], source)
            ]
        keys |= {"answers": answers, "function": "".join(functions[:1])}
        keys["split"] = is_split([settled(recorded.variables[name].parts[name]) for name in answers])
        keys["any_order"] = [name for name in answers if _is_list_of_names(literals.get(name))]
        if not trainer:
            keys["plot"] = bool(recorded.shown[DRAWN]) and self._draws_in_a_blank(cell, source)
            keys["printed"] = not (answers or functions or keys["plot"]) and _has_result(
                recorded.shown[PRINTED], source
            )
        keys = {key: value for key, value in keys.items() if value}
        name = next(
            iter([*answers, *functions]), f"{trainer or ('plot' if 'plot' in keys else 'cell')}_{cell}"
        )
        return Task(
            name, cell, keys, "" if keys else "it leaves no value, number or plot that could be compared"
        )

    def _answers(self, cell: int, filled: list[int], recorded: RecordedTask) -> list[str]:
        """The names that later code reads, and those of the blank's own names that nothing is made from."""
        notebook, given = self.notebook, self.cells[cell - 1].source
        asked = identifiers(given) | set(
            re.findall(r"\w+", " ".join(re.findall(r"`([^`]+)`", self.text_above(cell))))
        )
        written = {
            name
            for index in filled
            for line in notebook.units[index].source.split("\n")
            if new_lines(line, given)
            for name in identifiers(line)
        }
        answers = []
        for name in recorded.variables:
            touching = [index for index in filled if name in notebook.touched(index)]
            if name not in written or name[0] == "_" or not touching:
                continue
            is_set = any(name in notebook.units[index].binds for index in filled)
            if not is_set and self._is_unchanged(cell, name):
                continue
            last = max(touching)
            readers = list(self._readers(name, last))
            is_read_by_given = any(index not in notebook.filled for index in readers)
            is_scratch = any(index in filled for index in readers) or _is_loop_variable(
                notebook.units[last].node, name
            )
            is_read_later = any(index not in filled for index in readers)
            if (is_read_by_given and name in self.known) or (
                name in asked and (is_read_later or not is_scratch)
            ):
                answers.append((last, name))
        return [name for _, name in sorted(answers)]

    def _is_unchanged(self, cell: int, name: str) -> bool:
        before = self.solved.recording.before
        after = before[min(place for place in before if place > cell)]
        return name in after and before[cell].get(name) == after[name]

    def _readers(self, name: str, last: int) -> Iterator[int]:
        for index, found in enumerate(self.notebook.dependencies.effects[last + 1 :], last + 1):
            if name in found.reads or (found.when_called and name in found.when_called.reads):
                yield index
            if name in found.replaces:
                return

    def _trainer(self, cell: int, recorded: RecordedTask) -> str:
        """A function of the notebook's that trains a model, slowly or at random, and that the task only calls."""
        for name, spied in recorded.spied.items():
            has_model = any(
                isinstance(value, str) and value.endswith((", new", ", used before"))
                for value in spied.parts.values()
            )
            is_own = name in definitions(self.cells[cell - 1].source)
            if (
                has_model
                and not is_own
                and (recorded.draws or spied.seconds > _SLOW_SECONDS)
                and spied.results
                and all(spied.results)
                and len(spied.results) <= 20
            ):
                return name
        return ""

    def _is_chosen(self, cell: int, value: Any, source: str) -> bool:
        """A number that the solution types, and that neither the text nor the blank states."""

        def has(text: str) -> bool:
            return bool(
                np.isclose(printed_numbers(re.sub(r"[=,]", " ", text))[:, 0], value, rtol=1e-9, atol=0).any()
            )

        is_number = isinstance(value, int | float) and not isinstance(value, bool)
        stated = self.text_above(cell) + without_comments(self.cells[cell - 1].source)
        return is_number and has(source) and not has(stated)

    def _draws_in_a_blank(self, cell: int, source: str) -> bool:
        lines = new_lines(source, self.cells[cell - 1].source)
        return any(
            re.search(r"plot|scatter|barh?\(|hist\(|imshow|pie\(|sns\.|errorbar|heatmap|step\(|stem\(", line)
            for line in lines
        )

    def _in_prose(self) -> Iterator[Task]:
        for cell, question, solution in written_tasks(self.solved.homework):
            yield Task(f"written_{cell}", cell, {}, "it is a written answer", solution, question)

    def text_above(self, cell: int) -> str:
        """The Markdown between this cell and the code above it, or else the nearest further up."""
        above = []
        for each in reversed(self.cells[: cell - 1]):
            if each.is_prose:
                above.append(each.source)
            elif above:
                break
        return "\n\n".join(reversed(above))


def _has_blank(source: str) -> bool:
    return bool(_SIGN_OF_A_BLANK.search(source)) or not without_comments(source).strip()


def _is_data(parts: dict[str, Any]) -> bool:
    return bool(parts) and is_comparable(parts) and all(value is not None for value in parts.values())


def _is_loop_variable(node: ast.stmt, name: str) -> bool:
    """Set afresh in each round of a loop, and used there."""
    uses = {type(each.ctx) for each in ast.walk(node) if isinstance(each, ast.Name) and each.id == name}
    return isinstance(node, ast.For | ast.While) and uses == {ast.Load, ast.Store}


def _is_list_of_names(value: ast.expr | None) -> bool:
    items = value.elts if isinstance(value, ast.List) else []
    return len(items) > 2 and all(
        isinstance(item, ast.Constant) and isinstance(item.value, str) for item in items
    )


def _has_result(printed: str, source: str) -> bool:
    """A count of steps is no result."""
    numbers = printed_numbers(printed, typed_numbers(source))[:, 0]
    return 0 < len(numbers) <= 200 and not (len(numbers) > 2 and np.all(np.diff(numbers) == 1))
