"""Running the reference's mutants: which lose marks, which behave as it does, and which get away."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from typing import NamedTuple

from grader.authoring.mutants import Mutant, mutants_of
from grader.authoring.subject import Findings, Subject, weighed
from grader.compare.case_set import CaseSet
from grader.compare.cases import Case
from grader.compare.literals import literal
from grader.compare.referee import Referee, Referees
from grader.engine import grade
from grader.engine.tasks import task_for
from grader.locating.searching import is_wrong
from grader.records.plan import Question
from grader.records.program import Program, Statement
from grader.reference.workshop import CLOCK, REFERENCE_SECONDS
from grader.sandbox.protocol import Outcome, Probe, Session
from grader.spec.called import CalledSpec
from grader.spec.faults import Fault
from grader.submission import analyse, from_source

# One child runs every mutant: loading one rebinds the reference's names.
_LOADER = """def _load(sources, compiled=__import__("functools").lru_cache(lambda s: compile(s, "<mutant>", "exec"))):
    for source in sources:
        exec(compiled(source), globals())"""
_SLOWDOWN, _LEAST_SECONDS = 30, 0.03  # past these a mutant is taken to hang
_LARGEST_ROUND = 32
_WIDENING = 5  # at the least. Given cases are repeated too, as they may leave some inputs to be drawn


class _Round(NamedTuple):
    """A few cases. They come in rounds that grow, since most mutants fail the very first."""

    question: Question
    key: CaseSet
    cases: list[Case]
    probes: list[Probe]
    seconds: float


class _Difference(NamedTuple):
    question: Question
    key: CaseSet
    case: Case
    outcome: Outcome

    @property
    def is_stalled(self) -> bool:
        return self.outcome.failure is not None and self.outcome.failure.kind == "timeout"


def mutation_findings(subject: Subject, draws: int, share: int, shares: int) -> Findings:
    """Of the mutants, cut into `shares` parts, those of part `share`."""
    plan = subject.plan
    called = [q for q in plan.questions if q.points and isinstance(task_for(q).key, CaseSet)]
    analysis = analyse(from_source(plan.reference, f"{plan.exercise}.py"), [q.id for q in called])
    statements = analysis.program.statements
    users = [
        [q for q in called if q.id in analysis.definitions and index in analysis.definitions[q.id].statements]
        for index in range(len(statements))
    ]
    mutants = [
        (n, mutant) for n, one in enumerate(statements) if users[n] for mutant in mutants_of(one.source)
    ]
    mine = mutants[len(mutants) * share // shares : len(mutants) * (share + 1) // shares]
    if not mine:
        return Findings()
    loader = Program("mutants.py", (Statement(_LOADER, 1),), imports=analysis.program.imports)
    with (
        closing(subject.runner.session(loader, seconds=REFERENCE_SECONDS, files=plan.files)) as session,
        closing(Referees(subject.runner)) as referee,
    ):
        bench = _Bench(subject, session, referee, statements, draws)
        return sum((bench.test(index, mutant, users[index]) for index, mutant in mine), Findings())


class _Bench:
    def __init__(
        self,
        subject: Subject,
        session: Session,
        referee: Referee,
        statements: Sequence[Statement],
        draws: int,
    ) -> None:
        self.subject, self.session, self.statements, self.draws = subject, session, statements, draws
        self.referee = referee
        self.sources = [statement.source for statement in statements]
        self._rounds: dict[tuple[str, bool], list[_Round]] = {}
        self._reached: dict[str, bool] = {}
        session.ask([self._loading(self.sources)], REFERENCE_SECONDS)  # the first time also imports

    def test(self, index: int, mutant: Mutant, users: list[Question]) -> Findings:
        sources = self._with(index, mutant.source)
        # The question that this statement defines is the likeliest to notice.
        users = sorted(users, key=lambda question: question.id not in self.statements[index].binds)
        if caught := self._difference(sources, users, wide=False):
            has_raised = bool(caught.outcome.failure) and not caught.is_stalled
            return Findings(caught=1, raised=int(has_raised), stalled=int(caught.is_stalled))

        def finding(words: str) -> Fault:
            line = self.statements[index].line + mutant.line - 1
            return Fault(self.subject.reference_file, line, f"{mutant.change}{words}")

        if not self._is_reached(index, mutant, users):
            verdict = " gets full marks: no case runs this line. Add one that does, or remove the line."
        elif shown := self._difference(sources, users, wide=True):
            how = "hangs or crawls" if shown.is_stalled else "is wrong"
            verdict = f" gets full marks, but {how} in `{shown.question.id}`. Add this case:\n{_yaml(shown)}"
        elif undrawn := [user.id for user in users if not self._is_drawn(user)]:
            verdict = f" gets full marks, and `{undrawn[0]}` has no `inputs` to try it further on. Add them."
        else:
            return Findings(equivalent=[finding("")])
        submission = from_source("\n".join(sources), f"{self.subject.name}.py")
        if grade(self.subject.plan, submission, self.subject.runner, only=[q.id for q in users]).lost_marks:
            return Findings(caught=1)
        return Findings(survived=1) + weighed([finding(verdict)], self.subject.plan.reference)

    def _with(self, index: int, source: str) -> list[str]:
        return [*self.sources[:index], source, *self.sources[index + 1 :]]

    @staticmethod
    def _loading(sources: list[str]) -> Probe:
        return Probe("_load(_sources)", {"_sources": sources})

    def _is_reached(self, index: int, mutant: Mutant, users: list[Question]) -> bool:
        if mutant.tripwire not in self._reached:
            wired = self._with(index, mutant.tripwire)
            self._reached[mutant.tripwire] = any(
                self._difference(wired, users, wide) for wide in (False, True)
            )
        return self._reached[mutant.tripwire]

    def _is_drawn(self, question: Question) -> bool:
        real, wide = (sum(len(r.cases) for r in self._rounds_of(question, w)) for w in (False, True))
        return not real or wide > _WIDENING * real

    def _difference(self, sources: list[str], users: list[Question], wide: bool) -> _Difference | None:
        loading = self._loading(sources)
        for question, key, cases, probes, seconds in (
            r for user in users for r in self._rounds_of(user, wide)
        ):
            # Twice as long in the wider run, so that a case which stalls there will stall among the real ones.
            loaded, *outcomes = self.session.ask([loading, *probes], seconds * (2 if wide else 1))
            for run in key.check(cases, outcomes, self.referee):
                if loaded.failure or is_wrong(run, key):
                    return _Difference(question, key, run.case, loaded if loaded.failure else run.outcome)
        return None

    def _rounds_of(self, question: Question, wide: bool) -> list[_Round]:
        if (question.id, wide) not in self._rounds:
            self._rounds[question.id, wide] = list(self._timed(self._widened(question) if wide else question))
        return self._rounds[question.id, wide]

    def _widened(self, question: Question) -> Question:
        spec = self.subject.spec.questions[question.id]
        assert isinstance(spec, CalledSpec)
        real = spec.draws.public + spec.draws.hidden + 1
        draws = spec.draws.model_copy(update={"hidden": max(self.draws, _WIDENING * real)})
        wide = spec.model_copy(update={"draws": draws, "cases": spec.cases * _WIDENING})
        plan = self.subject.redrawn("wide", {question.id: wide})
        return next(other for other in plan.questions if other.id == question.id)

    def _timed(self, question: Question) -> Iterator[_Round]:
        key = task_for(question).key
        cases, size = sorted(key.decisive(), key=lambda case: (case.edge, case.weight)), 1
        while cases:
            taken, cases, size = cases[:size], cases[size:], min(3 * size, _LARGEST_ROUND)
            probes = [case.probe(key.call) for case in taken]
            start, _, *outcomes, end = self.session.ask(
                [CLOCK, self._loading(self.sources), *probes, CLOCK], REFERENCE_SECONDS
            )
            # Where the reference itself is wrong, which is reported elsewhere, a mutant is not thereby caught.
            fair = [
                n for n, run in enumerate(key.check(taken, outcomes, self.referee)) if not is_wrong(run, key)
            ]
            if fair and not end.failure:
                seconds = max(_LEAST_SECONDS, _SLOWDOWN * (end.value - start.value))
                yield _Round(question, key, [taken[n] for n in fair], [probes[n] for n in fair], seconds)


def _yaml(difference: _Difference) -> str:
    inputs = difference.case.sent(difference.key.call)
    typed = {
        name: literal(value.tolist() if hasattr(value, "tolist") else value) for name, value in inputs.items()
    }
    return "- {" + ", ".join(f"{name}: {text}" for name, text in typed.items()) + "}"
