"""Generated assignments, at their usual size and at ten times that, through each interface that users call."""

import json
import random
import sys
from collections.abc import Callable
from pathlib import Path

from benchmarks import assignments
from benchmarks.assignments import Assignment
from benchmarks.generated_class import notebook
from benchmarks.grades import confirm, confirm_result
from benchmarks.measure import GRADE, Bench, Command, table
from grader.course import find_course
from grader.course.pack import write_pack

Maker = Callable[[random.Random, int], Assignment]
NAME = "task"
_STUDENTS, _WRONG = 5, 2
_COLUMNS = [
    "Questions",
    "Plain Python",
    "Import or compile",
    "`grade`, right",
    "`grade`, wrong",
    "From a pack",
    "`pytest --grade`",
    "`grader.check`",
    "A batch, for each student",
]
# The cells run in IPython first, off the clock.
_IN_A_NOTEBOOK = f"""
import json, sys, time
from IPython import InteractiveShell
shell = InteractiveShell.instance()
for cell in json.load(open("{NAME}.ipynb"))["cells"]:
    shell.run_cell(cell["source"], store_history=True)
started = time.perf_counter()
shell.run_cell(f"import grader; grader.check('{NAME}', course={{sys.argv[1]!r}})").raise_error()
print("\\nseconds:", time.perf_counter() - started)
"""
_NO_WINDOW = {"MPLBACKEND": "agg"}


def notebook_homework(bench: Bench) -> None:
    makers = (assignments.numpy_homework, assignments.pandas_homework, assignments.torch_homework)
    time_interfaces(bench, "Notebook homework", *makers)


def tables_and_tensors(bench: Bench) -> None:
    time_interfaces(bench, "Tables and tensors", assignments.table_exercise, assignments.torch_exercise)


def hanging_helper(bench: Bench) -> None:
    time_interfaces(bench, "An endless loop", assignments.hanging_helper)


def time_interfaces(bench: Bench, title: str, *makers: Maker) -> None:
    rows = (_row(bench, make, times) for make in makers for times in bench.sized((1, 10), tiny=(1,)))
    table(f"{title}, in seconds", ["Assignment", *_COLUMNS], rows)
    print(
        "\nThe pack, pytest and `grader.check` get the wrong work. The batch writes feedback, and its start-up counts. "
        f"Of its {_STUDENTS} students, {_WRONG} have the wrong work."
    )


def _hand_in(folder: Path, assignment: Assignment, is_wrong: bool, name: str = NAME) -> Path:
    """The comment keeps any two students' work apart."""
    folder.mkdir(exist_ok=True)
    cells = [{"cell_type": "code", "source": f"{cell}\n# {name}"} for cell in assignment.answers(is_wrong)]
    (folder / f"{name}.ipynb").write_text(notebook(cells), encoding="utf-8")
    return folder


def _prepare(assignment: Assignment, course: Path, solved: Path) -> float:
    """Makes the course, and gives the seconds until the exercise can be graded."""
    for part in ("exercises", "solutions"):
        (course / part).mkdir(parents=True)
    (course / "exercises/course.yaml").write_text("seed: a benchmark\n")
    if assignment.spec is None:
        data = [each for name in assignment.files for each in ("--file", solved / name)]
        return Command(
            [GRADE, "import", NAME, solved / f"{NAME}.ipynb", *data], course, "a person: 0"
        ).seconds()
    (course / f"exercises/{NAME}.yaml").write_text(json.dumps(assignment.spec))
    (course / f"solutions/{NAME}.py").write_text("\n\n".join(assignment.cells))
    return Command([GRADE, NAME, f"solutions/{NAME}.py"], course).seconds()


def _row(bench: Bench, make: Maker, times: int) -> list[object]:
    assignment, folder = make(random.Random(bench.seed), times), bench.folder(f"{make.__name__}{times}")
    course = folder / "course"
    right, wrong = (_hand_in(folder / name, assignment, name == "wrong") for name in ("right", "wrong"))
    for name, text in assignment.files.items():
        for home in (right, wrong):
            (home / name).write_text(text)
    (right / "whole.py").write_text("\n\n".join(assignment.cells))
    plain = Command([sys.executable, "whole.py"], right, env=_NO_WINDOW).seconds()
    preparing = _prepare(assignment, course, right)
    write_pack(find_course(course), [NAME], pack := folder / "course.gradepack")

    check = [GRADE, NAME, "--format", "json", "--course"]
    commands = [
        Command([*check, course], right, verify=lambda output: confirm_result(output, set())),
        Command(
            [*check, course], wrong, status=1, verify=lambda output: confirm_result(output, assignment.lost)
        ),
        Command([*check, pack], wrong, status=1),
        Command(
            [GRADE.with_name("pytest"), "-q", "--grade", "--grade-course", course, f"{NAME}.ipynb"],
            wrong,
            f"{len(assignment.lost)} failed",
            status=1,
        ),
    ]
    seconds = [command.typical_seconds(bench.rounds) for command in commands]
    live = Command([sys.executable, "-c", _IN_A_NOTEBOOK, pack], wrong, "Score", env=_NO_WINDOW).output()

    lost = {f"{n + 1:09d}": assignment.lost if n < _WRONG else set() for n in range(_STUDENTS)}
    for student, questions in lost.items():
        _hand_in(folder / "class", assignment, bool(questions), student)
    batch = Command([GRADE, "batch", NAME, folder / "class", "--out", folder / "graded"], course).seconds()
    count = confirm(folder / "graded", course, NAME, lost)
    title = assignment.title + f", {times} times" * (times > 1)
    return [
        title,
        count,
        plain,
        preparing,
        *seconds,
        float(live.rpartition("seconds:")[2]),
        batch / _STUDENTS,
    ]
