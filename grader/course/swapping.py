"""Another file for a data set of a pack, which has no reference to run again."""

from collections.abc import Mapping
from pathlib import Path

from msgspec import Raw, structs

from grader.course import datasets
from grader.course.cache import Sources
from grader.engine.tasks import task_for
from grader.records.plan import Dataset, Plan, Question
from grader.records.values import encode


def with_data(plan: Plan, data: Mapping[str, Path]) -> Plan:
    datasets.refuse_unknown(data, plan.exercise, plan.datasets)
    sources, swapped = Sources(), dict(plan.datasets)
    files = dict(plan.files)
    for name, path in data.items():
        own = plan.datasets[name]
        swapped[name], file = datasets.swapped(own, list(own.columns), path, str(path), sources)
        if swapped[name].file:
            files[swapped[name].file] = file
    return structs.replace(
        plan,
        questions=tuple(_recomputed(question, swapped) for question in plan.questions),
        datasets=swapped,
        files=files,
        digest=sources.digest(plan.digest),
    )


def _recomputed(question: Question, swapped: Mapping[str, Dataset]) -> Question:
    task = task_for(question)
    return structs.replace(question, key=Raw(encode(task.judge.with_data(question.id, task.key, swapped))))
