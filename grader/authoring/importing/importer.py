"""Adds an exercise to a course from its notebooks, and tests it on the instructor's own solution."""

import keyword
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec import structs

from grader.authoring.importing.blank import blank_from_markers, blank_modules, without_outputs
from grader.authoring.importing.master import Master
from grader.authoring.importing.masters import read_master
from grader.authoring.importing.spec_text import is_unedited, spec_text, title_of
from grader.authoring.importing.tasks import Task, TaskFinder
from grader.course import CourseFolder
from grader.course.cache import Sources
from grader.course.notebooks import read_homework, recorded
from grader.course.specs import shown
from grader.engine import grade
from grader.homework.solved import Solved
from grader.homework.stage import solution_of
from grader.kinds.registry import KINDS
from grader.records.homework import Homework, module_files
from grader.records.plan import Plan
from grader.sandbox.protocol import Runner
from grader.spec.faults import SpecError
from grader.submission.reading import notebook_cells
from grader.submission.siblings import find_modules
from grader.support.errors import InputError
from grader.support.files import write_whole
from grader.support.notebook_files import notebook_bytes

_PRELOADED = ("matplotlib", "pandas", "scipy", "seaborn", "sklearn", "torch")


class Imported(NamedTuple):
    plan: Plan
    tasks: list[Task]
    remarks: list[str]


def import_notebook(
    course: CourseFolder,
    name: str,
    solved_path: Path,
    blank_path: Path | None,
    data: Sequence[Path],
    runner: Runner,
) -> Imported:
    spec_path = course.spec_path(name)
    if spec_path.exists() and not is_unedited(spec_path.read_text("utf-8-sig", "replace")):
        raise InputError(
            f"{shown(spec_path)} is there, and `grade import` did not write it as it is now. Nothing was written. "
            "To import again, move it away or choose another name."
        )
    homework = read_homework(blank_path or solved_path, solved_path, Sources())
    solved_content = solved_path.read_bytes()
    if master := read_master(solved_content, solved_path.resolve().parent):
        homework, solved_content = _of_master(master, homework), master.written(is_solved=True)
        data = [*data, *master.data_paths()]
        master.remarks += ["--blank was not used: the blank is made from your notebook."] * bool(blank_path)
    elif blank_path:
        homework = structs.replace(homework, notebook=notebook_bytes(without_outputs(homework.notebook)))
        if blank_path.resolve().parent == solved_path.resolve().parent:  # then they share the solved modules
            homework = structs.replace(homework, modules=blank_modules(homework))
    else:
        content, modules = blank_from_markers(homework)
        homework = structs.replace(
            homework, cells=notebook_cells(content, name), modules=modules, notebook=content
        )
    files = dict(_data_files(data, solved_path.resolve().parent))
    solved = recorded(homework, files, runner)
    finder = master or TaskFinder(solved)
    tasks = _uniquely_named(finder.tasks())
    if not tasks:
        raise InputError(
            "the solved notebook and the blank one have the same code, so there is no task to grade."
        )

    blank_home, solved_home = spec_path.with_suffix(""), course.solved_path(name).parent
    written = {
        blank_home / f"{name}.ipynb": homework.notebook,
        course.solved_path(name): solved_content,
    }
    written |= {
        blank_home / path: content for path, content in (files | module_files(homework.modules)).items()
    }
    written |= {
        solved_home / path: content for path, content in module_files(homework.solved_modules).items()
    }
    for path, content in written.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, content)
    head = {"title": title_of(homework.cells) or name, "notebook": f"{name}/{name}.ipynb"}
    imports = solved.notebook.program().imports
    extras = {
        "files": [{"path": f"{name}/{path}", "as": path} for path in files],
        "libraries": sorted(
            {".".join(each.split(".")[:2]) for each in imports if each.partition(".")[0] in _PRELOADED}
        ),
    }
    while True:
        text = spec_text(head | {key: each for key, each in extras.items() if each}, tasks, finder.text_above)
        write_whole(spec_path, text.encode())
        plan, problems = _tested(course, name, solved, runner, has_tests=bool(master))
        if plan and not problems:
            return Imported(plan, tasks, [*finder.remarks, *_troubles(solved)])
        for task in (task for task in tasks if task.name in problems):
            if task.for_a_person or master:
                raise InputError(f"{shown(spec_path)}: {task.name}: {problems[task.name]}")
            task.for_a_person = problems[task.name]


def _of_master(master: Master, homework: Homework) -> Homework:
    """A module that only the tests import is left out, as students would get it."""
    content = master.written(is_solved=False)
    cells = notebook_cells(master.written(is_solved=True), "")
    files = module_files(homework.solved_modules)
    modules = find_modules(
        tuple(cell for cell in cells if not cell.is_prose),
        lambda path: files[str(path)].decode() if str(path) in files else None,
    )
    solved = Homework(
        notebook_cells(content, ""), modules, content, solved_cells=cells, solved_modules=modules
    )
    return structs.replace(solved, modules=blank_modules(solved))


def _tested(
    course: CourseFolder, name: str, solved: Solved, runner: Runner, has_tests: bool
) -> tuple[Plan | None, dict[str, str]]:
    """The plan, and what keeps each question from being judged."""
    try:
        plan = course.plan(name, sandbox=runner)
    except SpecError as error:
        found = [re.match(r"questions\.(\w+)\S*: (.*?)\.(?: |$)", fault.problem) for fault in error.faults]
        if has_tests or not all(found):
            raise
        return None, {each[1]: each[2] for each in found if each}
    results = grade(plan, solution_of(solved.homework), runner).questions
    automatic = {question.id for question in plan.questions if not KINDS[question.kind].is_prose}
    problem = "your own solution does not give the same answer when it runs again"
    return plan, {
        each.id: problem
        for each in results
        if each.id in automatic and each.status != "passed" and each.max_score
    }


def _data_files(paths: Sequence[Path], home: Path) -> Iterator[tuple[str, bytes]]:
    """A file below the notebook's folder keeps its path from there. Any other lies beside the notebook."""
    for path in (path.resolve() for path in paths):
        root = home if path.is_relative_to(home) else path.parent
        for file in sorted(path.rglob("[!.]*")) if path.is_dir() else [path]:
            if file.is_file() and "__pycache__" not in file.parts:
                if file.suffix in (".ipynb", ".py"):
                    raise InputError(
                        f"--file is for data, and students get it all. {shown(file)} is code: leave it out."
                    )
                yield file.relative_to(root).as_posix(), file.read_bytes()


def _uniquely_named(tasks: list[Task]) -> list[Task]:
    counts, seen = Counter(task.name for task in tasks), Counter[str]()
    for task in tasks:
        name = task.name if task.name.isascii() and not keyword.iskeyword(task.name) else f"cell_{task.cell}"
        seen[name] += 1
        task.name = f"{name}_{seen[name]}" if counts[name] > 1 or seen[name] > 1 else name
    return tasks


def _troubles(solved: Solved) -> Iterator[str]:
    """The first failure in each cell."""
    for trouble in reversed(
        {each.solved_cell: each for each in reversed(solved.recording.troubles)}.values()
    ):
        failure = trouble.failure
        if "google" not in failure.name:
            what = f"{failure.type}: {failure.message}" if failure.kind == "exception" else failure.kind
            yield f"Cell {trouble.solved_cell} of your solution fails on line {trouble.line}. {what[:200]}"
