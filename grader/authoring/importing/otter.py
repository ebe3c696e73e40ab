"""Reads a master notebook of Otter Assign."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml

from grader.authoring.importing.markers import ANSWER_HERE
from grader.authoring.importing.master import Json, Master, points_of, source_of, without_block
from grader.authoring.importing.spec_text import as_text
from grader.submission.syntax import parse
from grader.support.errors import InputError

_BOUNDARY = re.compile(r"\s*#\s*(?:(BEGIN|END)\s+(QUESTION|PROMPT|SOLUTION|TESTS)|ASSIGNMENT\s+CONFIG)", re.I)
_FENCED = re.compile(r"(?ms)^[ \t]*```otter[ \t]*\n(.*?)\n[ \t]*```[ \t]*$")
_TEST_CONFIG = re.compile(
    r"(?is)\s*[^\n]*#\s*BEGIN\s*TEST\s*CONFIG[^\n]*\n(.*?)[^\n]*#\s*END\s*TEST\s*CONFIG[^\n]*"
)
_OLD_QUESTION = re.compile(r"```\s*BEGIN QUESTION")
_DROPPED_LINE = re.compile(r"(?m)^.*# ?(?:SOLUTION NO PROMPT|BEGIN PROMPT|END PROMPT|SEED)[ \t]*$\n?")
_SOLUTION_LINE = re.compile(r"(?m)^([ \t]*)((?:[\w., ]|\[[^\]\n]*\])+=(?!=))?.*# ?SOLUTION.*")


def _cells(notebook: Json) -> Iterator[tuple[int, Json]]:
    """A block fenced as `otter` in Markdown stands for a raw cell."""
    for number, cell in enumerate(notebook["cells"], 1):
        parts = _FENCED.split(source_of(cell)) if cell["cell_type"] == "markdown" else []
        if not parts[1:]:
            yield number, cell
            continue
        for place, part in enumerate(parts):
            if part.strip():
                sort = "raw" if place % 2 else "markdown"
                yield number, cell | {"cell_type": sort, "source": part.strip("\n"), "id": ""}


def _boundary(cell: Json) -> re.Match[str] | None:
    """Colab has no raw cells, so a notebook that was saved there has them as another sort."""
    found = _BOUNDARY.match(source_of(cell))
    has_settings = found and found[0].isupper() and found[0].endswith(("QUESTION", "CONFIG"))
    is_alone = found and found[0].strip() == source_of(cell).strip()
    return found if cell["cell_type"] == "raw" or has_settings or is_alone else None


def is_master(notebook: Json) -> bool:
    return any(
        _OLD_QUESTION.search(source_of(cell))
        or ((found := _boundary(cell)) and "QUESTION" in found[0].upper())
        for _, cell in _cells(notebook)
    )


def _config(text: str, number: int) -> Json:
    try:
        config = yaml.safe_load(text) or {}
    except yaml.YAMLError as error:
        raise InputError(f"the settings in cell {number} are not YAML: {error}") from None
    if not isinstance(config, dict):
        raise InputError(f"the settings in cell {number} must be lines such as `points: 2`.")
    return config


def _without_ignored(source: str) -> str:
    source = without_block(source, r"#\s*(?i:BEGIN\s*IGNORE)", r"#\s*(?i:END\s*IGNORE)")
    return re.sub(r"(?m)^.*# IGNORE[ \t]*$\n?", "", source)


def _blank_code(source: str) -> str:
    source = without_block(source, "# ?BEGIN SOLUTION NO PROMPT", "# ?END SOLUTION")
    source = _DROPPED_LINE.sub("", without_block(source, "# ?BEGIN SOLUTION", "# ?END SOLUTION", "..."))
    return _SOLUTION_LINE.sub(lambda found: found[1] + (f"{found[2]} ..." if found[2] else "..."), source)


@dataclass
class _Question:
    name: str
    config: Json
    prompt: str = ""
    has_prompt_block: bool = False
    answers: list[int] = field(default_factory=list)  # the cells that students fill in
    solutions: list[str] = field(default_factory=list)
    tests: list[Json] = field(default_factory=list)


def read(notebook: Json, folder: Path) -> Master:
    return _Reader(Master(notebook, folder)).read()


class _Reader:
    def __init__(self, master: Master) -> None:
        self.master = master
        self.settings: Json = {}
        self.blocks: list[str] = []
        self.question = _Question("", {})

    def read(self) -> Master:
        for number, cell in _cells(self.master.notebook):
            source = source_of(cell)
            if _OLD_QUESTION.search(source):
                raise InputError(
                    f"cell {number} is in the format of Otter 3 and before. Convert the notebook with Otter 4: "
                    "`python -m otter.assign.v0.convert OLD.ipynb NEW.ipynb`."
                )
            if found := _boundary(cell):
                self._at_boundary((found[1] or "").upper(), (found[2] or "").upper(), source, number)
            elif re.match(r"(?i)##\s*ignore\s*##|#\s*ignore", source):
                continue
            elif "TESTS" in self.blocks:
                if cell["cell_type"] == "code" and source.strip():
                    self.question.tests.append(_test(cell, number, self._tests_are_functions))
            else:
                self._add(cell, _without_ignored(source), number)
        if self.blocks:
            raise InputError(f"{self.question.name} has no `# END {self.blocks[-1]}` cell.")
        self.master.data = [str(each) for each in self.settings.get("files") or ()]
        for key in ("autograder_files", "student_files", "plugins"):
            if self.settings.get(key):
                self.master.remarks.append(f"Otter's setting `{key}` was not imported.")
        return self.master

    @property
    def _tests_are_functions(self) -> bool:
        tests = self.settings.get("tests")
        return isinstance(tests, dict) and tests.get("ok_format") is False

    def _at_boundary(self, edge: str, block: str, source: str, number: int) -> None:
        if not block:
            own = _config(source, number)
            self.settings |= self._from_file(own.get("config_file"), number) | own
        elif edge == "END" and self.blocks[-1:] == [block]:
            if self.blocks.pop() == "QUESTION":
                self._finish(self.question)
        elif edge == "BEGIN" and len(self.blocks) == (block != "QUESTION"):
            self.blocks.append(block)
            self.question.has_prompt_block |= block == "PROMPT"
            if block == "QUESTION":
                config = _config(source, number)
                if "name" not in config:
                    raise InputError(f"the question that begins in cell {number} has no `name`.")
                self.question = _Question(str(config["name"]), config)
        else:
            where = f"before `# END {self.blocks[-1]}`" if self.blocks else "outside a question"
            raise InputError(f"cell {number} has `# {edge} {block}` {where}.")

    def _from_file(self, name: object, number: int) -> Json:
        if not name:
            return {}
        path = self.master.folder / str(name)
        if not path.is_file():
            raise InputError(f"cell {number} names the `config_file` {name}, but there is no such file.")
        return _config(path.read_text("utf-8-sig", "replace"), number)

    def _add(self, cell: Json, source: str, number: int) -> None:
        master, question, block = self.master, self.question, "".join(self.blocks[-1:])
        if cell["cell_type"] == "code":
            if _TEST_CONFIG.match(source) or re.match(r"\s*#+\s*HIDDEN( TEST)?\W*\n", source):
                raise InputError(f"cell {number} is a test, but no `# BEGIN TESTS` cell comes before it.")
            blank = _blank_code(source)
            place = master.add(cell, self._with_students_seed(blank), source)
            if block == "PROMPT" or (block == "SOLUTION" and blank != source):
                question.answers.append(place)
                question.solutions += [f"```python\n{source}\n```"] * (block == "SOLUTION")
        elif block == "SOLUTION" and "otter_include" not in (cell.get("metadata") or {}).get("tags", ()):
            has_place = question.has_prompt_block or any(not s.startswith("```") for s in question.solutions)
            if question.config.get("manual") and not has_place:
                question.answers.append(master.add_answer_cell(ANSWER_HERE, source))
            question.solutions.append(source)
        else:
            place = master.add(cell, source, source)
            if block == "PROMPT":
                question.answers.append(place)
            elif block == "QUESTION":
                question.prompt = question.prompt or source

    def _with_students_seed(self, source: str) -> str:
        seed = self.settings.get("seed")
        if not isinstance(seed, dict) or not seed.get("variable"):
            return source
        setting = rf"(?m)^(\s*{re.escape(str(seed['variable']))}\s*=)(?!=).*"
        return re.sub(setting, lambda found: f"{found[1]} {seed.get('student_value')}", source)

    def _seeding(self) -> str:
        seed, generate = (
            each if isinstance(each := self.settings.get(key), dict) else {} for key in ("seed", "generate")
        )
        name = seed.get("variable") or generate.get("seed_variable")
        value = seed.get("autograder_value", generate.get("seed"))
        if value is None:
            return ""
        modules = ('__import__("numpy").random', '__import__("random")')
        return f"{name} = {value}" if name else "\n".join(f"{each}.seed({value})" for each in modules)

    def _finish(self, question: _Question) -> None:
        master, name, stated = self.master, question.name, question.config.get("points")
        solution = "\n\n".join(question.solutions)
        if question.tests:
            keys = _shared_out(question)
            keys |= {"all_or_nothing": True} if question.config.get("all_or_nothing") else {}
            keys |= {"seeding": self._seeding()} if self._seeding() else {}
            master.add_task(name, master.last_code_cell, keys, question.prompt)
            name, stated = f"{name}_by_hand", 0
        if question.config.get("manual"):
            answers = question.answers or [master.add_answer_cell(ANSWER_HERE)]
            points = points_of(stated or 0, name)
            if not points:
                master.remarks.append(
                    f"{name} is worth no points in your notebook. Give it some in the spec."
                )
            for cell in answers:
                keys = {"points": round(points / len(answers), 6)}
                master.add_task(name, cell, keys, question.prompt, "your notebook says so", solution)
        elif not question.tests:
            master.remarks.append(f"{name} has no tests and is not manual, so it is not graded.")


def _test(cell: Json, number: int, are_functions: bool) -> Json:
    source = source_of(cell).lstrip("\n")
    config: Json = {}
    if found := _TEST_CONFIG.match(source):
        config, source = _config(found[1], number), source[found.end() :]
    elif found := re.match(r"(?i)\s*#.*\bhidden\b.*", source):
        config, source = {"hidden": True}, source[found.end() :]
    code, is_function = _with_its_call(source.strip("\n"), are_functions)
    outputs = (
        "".join(each.get("text") or (each.get("data") or {}).get("text/plain") or "")
        for each in cell.get("outputs") or ()
        if each.get("name") != "stderr" and each.get("output_type") != "display_data"
    )
    test = {
        "code": code,
        "shows": "" if is_function else "".join(outputs).strip(),
        "hidden": bool(config.get("hidden")),
        "hint": as_text(str(config.get("failure_message") or "")),
    }
    return {key: each for key, each in test.items() if each} | {"weight": config.get("points")}


def _with_its_call(source: str, are_functions: bool) -> tuple[str, bool]:
    """Otter calls a test that is a function with the variables that its parameters name, whatever the cell does."""
    match parse(_without_ignored(source)):
        case [ast.FunctionDef() as function, *rest] if are_functions or not rest:
            source = _without_ignored(source)
            names = ("globals()" if each.arg == "env" else each.arg for each in function.args.args)
            lines = source.split("\n")[: function.end_lineno]
            return "\n".join([*lines, f"{function.name}({', '.join(names)})"]), True
    return source, False


def _shared_out(question: _Question) -> Json:
    """The question's `points` and `tests`. Tests without points of their own share what is left."""
    tests, name = question.tests, question.name
    total: Any = question.config.get("points")
    stated = [test.pop("weight") for test in tests]
    if isinstance(total, list):
        if len(total) != len(tests):
            raise InputError(f"{name} lists {len(total)} points, but has {len(tests)} tests.")
        stated, total = total, None
    elif isinstance(total, dict):
        total = points_of(total.get("each", 1), name) * len(tests)
    given = sum(points_of(each, name) for each in stated if each is not None)
    left = (0 if given else 1) if total is None else points_of(total, name) - given
    if left < -1e-9:
        raise InputError(f"the tests of {name} have more points than the question has.")
    weights = [max(left, 0) / stated.count(None) if each is None else float(each) for each in stated]
    if len(set(weights)) > 1:
        tests = [test | {"weight": round(weight, 9)} for test, weight in zip(tests, weights, strict=True)]
    return {"points": round(sum(weights), 6), "tests": tests}
