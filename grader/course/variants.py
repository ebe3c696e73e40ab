"""Exercises whose data is drawn for each student: testing every variant before anybody gets one."""

from collections.abc import Iterator

import numpy as np

from grader.course.interface import Course
from grader.engine import grade
from grader.engine.tasks import task_for
from grader.records.plan import Plan
from grader.records.values import encode
from grader.sandbox.protocol import Runner
from grader.submission import from_source

_DECIMALS, _LARGEST = 2, 10_000


def variant_faults(course: Course, name: str, runner: Runner) -> list[str]:
    faults, seen = [], dict[bytes, int]()
    for plan in course.variants(name, sandbox=runner):
        assert plan.variant is not None
        twin = seen.setdefault(encode(plan.datasets), plan.variant)
        found = (
            [f"it has the same data as variant {twin}. Draw from a wider range."]
            if twin != plan.variant
            else []
        )
        faults += [f"variant {plan.variant}: {fault}" for fault in (*found, *_faults(plan, runner))]
    return faults


def _faults(plan: Plan, runner: Runner) -> Iterator[str]:
    for name, dataset in plan.datasets.items():
        for title, column in dataset.columns.items() if dataset.per_student and not dataset.is_large else ():
            if np.abs(column).max() >= _LARGEST or not np.allclose(
                column, np.round(column, _DECIMALS), 0, 1e-12
            ):
                yield f"`{name}.{title}` is hard to work with by hand. Round it to {_DECIMALS} decimals."
    for question in plan.questions:
        task = task_for(question)
        if problem := task.judge.data_fault(task.key, plan.datasets):
            yield f"`{question.id}` {problem}"
    if plan.reference:
        for result in grade(plan, from_source(plan.reference, f"{plan.exercise}.py"), runner).questions:
            if result.status not in ("passed", "manual"):
                yield f"the reference loses marks on `{result.id}`. It should read the data set's `file`."
