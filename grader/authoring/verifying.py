"""Testing exercises, in parts that run side by side."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

from grader.authoring import full_marks, leaks
from grader.authoring.mutation import mutation_findings
from grader.authoring.stated_answers import answer_faults
from grader.authoring.subject import Findings, Subject, weighed
from grader.authoring.texts import wording_faults
from grader.batch.pools import LocalPool, WorkerDiedError, run_all
from grader.course import CourseFolder
from grader.course.specs import shown
from grader.course.variants import variant_faults
from grader.engine.tasks import task_for
from grader.kinds.registry import builder_of
from grader.sandbox import Sandbox
from grader.sandbox.protocol import Runner
from grader.spec.faults import Fault, SpecError
from grader.support.errors import InputError

Part = Literal["compile", "mutants", "seeds", "answers", "texts"]


class Effort(NamedTuple):
    seeds: int
    draws: int  # for each question, to tell whether a mutant behaves differently; 0 makes no mutants
    lang: str = "both"


class _Job(NamedTuple):
    course: Path
    name: str
    effort: Effort
    part: Part
    share: int = 0
    shares: int = 1


def verify(
    course: CourseFolder, names: Sequence[str], effort: Effort, jobs: int
) -> Iterator[tuple[str, Findings]]:
    """Each exercise in turn, as soon as it and those before it are done."""
    shares = -(-jobs // len(names))
    parts: list[tuple[Part, int]] = [
        ("mutants", shares if effort.draws else 0),
        ("seeds", min(shares, effort.seeds)),
    ]
    parts += [("answers", 1), ("texts", 1)]
    with closing(LocalPool(jobs)) as pool:
        compiling = [_Job(course.path, name, effort, "compile") for name in names]
        found = {job.name: _settled(job, result) for job, result in run_all(pool, _work, compiling)}
        testing = [
            _Job(course.path, name, effort, part, share, count)
            for name in names
            if not found[name].faults
            for part, count in parts
            for share in range(count)
        ]
        left, finished = Counter(job.name for job in testing), run_all(pool, _work, testing)
        for name in names:
            while left[name]:
                job, result = next(finished)
                found[job.name] += _settled(job, result)
                left[job.name] -= 1
            yield name, _tidied(found[name])


def examine(
    course: CourseFolder,
    name: str,
    effort: Effort,
    part: Part,
    runner: Runner,
    share: int = 0,
    shares: int = 1,
) -> Findings:
    try:
        subject = Subject(course, name, runner)
        match part:
            case "compile":
                for public in (False, True):  # the other parts find both in the cache
                    course.plan(name, sandbox=runner, public=public)
                return Findings()
            case "mutants":
                return mutation_findings(subject, effort.draws, share, shares)
            case "seeds":
                return Findings(list(full_marks.reseeded_faults(subject, range(share, effort.seeds, shares))))
            case "answers":
                return Findings(list(_answer_faults(subject)))
            case "texts":
                suspects = [*leaks.leak_faults(subject), *leaks.constant_faults(subject)]
                return Findings(
                    list(wording_faults(subject, effort.lang)), weak=list(_weak_spots(subject))
                ) + weighed(suspects, subject.spec_source)
    except SpecError as error:
        note = " (With other seeds.)" if part == "mutants" else ""
        return Findings([Fault(fault.file, fault.line, fault.problem + note) for fault in error.faults])
    except InputError as error:
        return Findings([Fault(shown(course.spec_path(name)), 1, str(error))])


def _answer_faults(subject: Subject) -> Iterator[Fault]:
    yield from full_marks.solution_faults(subject)
    yield from full_marks.starter_faults(subject)
    yield from answer_faults(subject)
    if subject.plan.variants:
        for problem in variant_faults(subject.course, subject.name, subject.runner):
            yield subject.document.fault(("datasets",), problem)


def _weak_spots(subject: Subject) -> Iterator[Fault]:
    for question in subject.plan.questions:
        for place, problem in builder_of(question.kind).weak_spots(task_for(question).key):
            yield subject.fault(question.id, problem, *place)


@cache
def _sandbox() -> Sandbox:
    """One for each worker; its server ends with it."""
    return Sandbox()


def _work(job: _Job) -> Findings:
    return examine(
        CourseFolder(job.course), job.name, job.effort, job.part, _sandbox(), job.share, job.shares
    )


def _settled(job: _Job, result: Findings | WorkerDiedError) -> Findings:
    if isinstance(result, WorkerDiedError):
        spec = shown(CourseFolder(job.course).spec_path(job.name))
        return Findings(
            [Fault(spec, 1, "the process that was testing it died. Does a comparer use all the memory?")]
        )
    return result


def _tidied(findings: Findings) -> Findings:
    """The same, however the work was shared out."""
    for faults in (findings.accepted, findings.equivalent):
        faults.sort()
    headlines = {(f.file, f.line, f.problem.partition("\n")[0]): f for f in sorted(findings.faults)}
    findings.faults = list(headlines.values())
    return findings
