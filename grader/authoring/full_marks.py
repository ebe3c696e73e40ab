"""Right solutions get every automatic mark, and the starter gets none."""

from collections.abc import Collection, Iterator
from pathlib import Path, PurePosixPath

from grader.authoring.subject import Subject
from grader.course.specs import shown
from grader.engine import grade
from grader.kinds.registry import KINDS
from grader.records.homework import module_files
from grader.records.plan import Plan
from grader.records.results import QuestionResult
from grader.render.starter import starter_notebook, starter_source
from grader.spec.called import CalledSpec
from grader.spec.faults import Fault, SpecError
from grader.spec.question import QuestionSpec
from grader.submission import from_source, is_code, read_submission
from grader.submission.reading import from_bytes


def right_solutions(subject: Subject) -> list[Path]:
    reference = subject.course.solution_path(subject.name)
    others = sorted(path for path in reference.with_suffix("").glob("right_*") if is_code(path.name))
    solved = subject.course.solved_path(subject.name)
    return [*filter(Path.is_file, (reference, solved)), *others]


def solution_faults(subject: Subject) -> Iterator[Fault]:
    if not (subject.plan.reference or subject.plan.homework):
        yield Fault(
            subject.reference_file, 1, "there is no reference. Write a submission with full marks here."
        )
    lost = _lost(subject, subject.plan)
    yield from _faults(subject, lost, "")
    only_publicly = {
        name: found for name, found in _lost(subject, subject.public).items() if name not in lost
    }
    yield from _faults(subject, only_publicly, " in the students' own check")


def reseeded_faults(subject: Subject, seeds: Collection[int]) -> Iterator[Fault]:
    called: dict[str, QuestionSpec] = {
        name: spec for name, spec in subject.spec.questions.items() if isinstance(spec, CalledSpec)
    }
    known: set[str] | None = None  # the questions that have had their fault
    for seed in seeds if called else ():
        try:
            lost = _lost(subject, subject.redrawn(f"seed {seed}", called), called)
        except SpecError as error:
            yield from (Fault(f.file, f.line, f"{f.problem} (With other seeds.)") for f in error.faults)
            return
        if lost:
            known = set(_lost(subject, subject.plan, called)) if known is None else known
            yield from _faults(subject, {n: lost[n] for n in lost.keys() - known}, " with other seeds")
            known |= lost.keys()


def starter_faults(subject: Subject) -> Iterator[Fault]:
    if homework := subject.public.homework:
        notebook = starter_notebook(subject.public).encode()
        files = {PurePosixPath(path): text.decode() for path, text in module_files(homework.modules).items()}
        starter = from_bytes(notebook, f"{subject.name}.ipynb", files.get)
    else:
        starter = from_source(starter_source(subject.public), f"{subject.name}.py")
    for result in grade(subject.plan, starter, subject.runner).questions:
        if result.score or result.status == "passed":
            yield subject.fault(result.id, "the untouched starter earns marks here.")


def _lost(subject: Subject, plan: Plan, only: Collection[str] = ()) -> dict[str, dict[Path, QuestionResult]]:
    lost: dict[str, dict[Path, QuestionResult]] = {}
    fine = ("passed", "unchecked", "manual") if plan.public else ("passed",)
    for path in right_solutions(subject):
        for result in grade(plan, read_submission(path), subject.runner, only=only).questions:
            if result.status not in fine and not KINDS[subject.spec.questions[result.id].kind].is_prose:
                lost.setdefault(result.id, {})[path] = result
    return lost


def _faults(subject: Subject, lost: dict[str, dict[Path, QuestionResult]], when: str) -> Iterator[Fault]:
    for name, results in lost.items():
        first, *others = results
        also = f" (as with {', '.join(path.name for path in others)})" if others else ""
        yield subject.fault(name, f"{shown(first)} loses marks{when}{also}.\n{subject.told(results[first])}")
