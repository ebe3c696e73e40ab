"""Another file for a data set of a pack, which has no reference to run again."""

from collections.abc import Mapping
from pathlib import Path

from msgspec import Raw, structs

from grader.course import datasets
from grader.course.cache import Sources
from grader.kinds.value import judge
from grader.records.plan import Dataset, Plan, Question
from grader.records.values import decode, encode
from grader.support.errors import InputError


def with_data(plan: Plan, data: Mapping[str, Path]) -> Plan:
    datasets.refuse_unknown(data, plan.exercise, plan.datasets)
    sources, swapped = Sources(), dict(plan.datasets)
    files = dict(plan.files)
    for name, path in data.items():
        columns, file = datasets.read_csv(sources.read(path), str(path), list(plan.datasets[name].columns))
        swapped[name] = Dataset(columns, file=plan.datasets[name].file)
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
    key = decode(question.key, judge.Key) if question.kind == "value" else None
    if key is None or key.expected is None:
        return question
    if key.fit is None:
        raise InputError(f"only the course folder can compute `{question.id}` for other data. Use --course.")
    expected = judge.solve(*key.fit.problem(swapped), key.is_risk)
    return structs.replace(question, key=Raw(encode(structs.replace(key, expected=expected, mistakes=[]))))
