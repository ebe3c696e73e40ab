"""Running a student's work for its verdicts. A quick run comes first, and a fuller one before a mark is lost.

Every public probe runs before any hidden one. Whatever a child says after its first hidden case may hold
that case, so none of it is ever shown.
"""

from collections.abc import Mapping, Sequence
from contextlib import ExitStack, closing
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from grader.compare.referee import Referees
from grader.engine.causes import Causes
from grader.engine.children import Children
from grader.engine.forbidding import Ban
from grader.engine.tasks import LOST, Task, ask_hidden, ask_public, guarded
from grader.engine.work import Work
from grader.kinds.judging import Attempt, Verdict, marked
from grader.kinds.registry import KINDS
from grader.records.notes import Note
from grader.records.plan import Plan
from grader.records.program import Program
from grader.sandbox.protocol import Failure, Outcome, Runner, StandIn

_NO_VALUE = ("error", "timeout", "missing")
# A skipped import, setting or file may lie behind these, whatever the answer reads.
_MAY_COME_FROM_SKIPPING = (
    "AttributeError",
    "FileNotFoundError",
    "ImportError",
    "ModuleNotFoundError",
    "NameError",
    "RecursionError",
)


class Answer(NamedTuple):
    verdict: Verdict
    attempt: Attempt | None = None  # None where nothing had to be run
    causes: Causes | None = None


class Runs:
    def __init__(
        self, plan: Plan, work: Work, runner: Runner, sessions: ExitStack, prove: bool, trace: bool
    ) -> None:
        self._plan, self._work, self._runner, self._sessions = plan, work, runner, sessions
        self._prove, self._trace = prove, trace
        self._referee = sessions.enter_context(closing(Referees(runner)))
        self._children: dict[int, Children] = {}
        self.output, self.confined = "", True

    def answers(self, tasks: Sequence[Task], stand_ins: Mapping[str, StandIn]) -> dict[str, Answer]:
        work = self._work
        answers = self._run(work, tasks, stand_ins)
        lacking = {name: _absent_libraries(answer) for name, answer in answers.items()}
        doubted = tasks
        while (doubted := [t for t in doubted if _is_in_doubt(t, answers[t.question.id], work)]) and (
            fuller := work.fuller()
        ):
            work = fuller
            again = self._run(work, doubted, stand_ins)
            for task in doubted:
                name = task.question.id
                lacking[name] = lacking[name] or _absent_libraries(again[name])
                if _overrules(task, again[name], answers[name]):
                    answers[name] = again[name]
        for name, notes in lacking.items():
            if notes and answers[name].verdict.status in LOST:
                answers[name] = Answer(Verdict("grader_error", notes=notes))
        return answers | self._breaches(tasks, answers, stand_ins)

    def _run(self, work: Work, tasks: Sequence[Task], stand_ins: Mapping[str, StandIn]) -> dict[str, Answer]:
        refusable = (
            () if stand_ins else tasks
        )  # what is missing may have stopped at the very answer stood in for
        answers = {t.question.id: Answer(verdict) for t in refusable if (verdict := work.refusal(t.question))}
        if not (asked := [task for task in tasks if task.question.id not in answers]):
            return answers
        program, session = work.open(stand_ins)
        with closing(session):
            public = ask_public(session, asked)
            self.confined &= session.confined
            if not stand_ins:
                self.output = self.output or session.output
            hidden = ask_hidden(session, asked, public)
        for task, *outcomes in zip(asked, public, hidden, strict=True):
            question = task.question
            causes = Causes(self._plan, question, work.definition(question.id), program, session.failures)
            attempt = self._attempt(work, causes, *outcomes)
            verdict = guarded(
                partial(_judge, task, attempt if self._trace and not stand_ins else _quiet(attempt))
            )
            assert verdict
            is_lost = verdict.status in (*LOST, "missing")
            answers[question.id] = Answer(causes.added_to(verdict) if is_lost else verdict, attempt, causes)
        return answers

    def _attempt(self, work: Work, causes: Causes, public: list[Outcome], hidden: list[Outcome]) -> Attempt:
        if id(work) not in self._children:
            self._children[id(work)] = Children(self._plan, work, self._runner, self._sessions)
        children, question = self._children[id(work)], causes.question
        return Attempt(
            self._plan,
            question,
            causes.definition,
            public,
            hidden,
            causes.explain,
            partial(children.ask_fresh_child, question),
            partial(children.ask_unmarked_child, question),
            partial(children.ask_trusted_child, question),
            self._referee,
            self._prove,
            lambda: work.open({})[1],
        )

    def _breaches(
        self, tasks: Sequence[Task], answers: Mapping[str, Answer], stand_ins: Mapping[str, StandIn]
    ) -> dict[str, Answer]:
        """The answers that are not what they were, nor right, once the forbidden functions are taken away."""
        groups: dict[tuple[int, tuple[str, ...]], tuple[Program, list[Task]]] = {}
        for task in tasks:
            causes, rules = answers[task.question.id].causes, task.question.forbid
            if rules and causes and Ban.may_apply(rules, causes.sources(whole=len(self._children) > 1)):
                groups.setdefault((id(causes.program), rules), (causes.program, []))[1].append(task)
        breaches = {}
        for (_, rules), (program, group) in groups.items():
            ban = Ban(
                rules, program, partial(self._runner.session, files=self._plan.files, stand_ins=stand_ins)
            )
            for task, public, hidden, note in ban.changed(group, self._plan.load_seconds):
                verdict, attempt, _causes = answers[task.question.id]
                assert attempt
                without = _judge(task, _quiet(replace(attempt, public=public, hidden=hidden))).credit
                if without < verdict.credit or not without:
                    breaches[task.question.id] = Answer(marked(0, note))
        return breaches


def _judge(task: Task, attempt: Attempt) -> Verdict:
    failed = next((outcome for outcome in attempt.public if outcome.failure), None)
    if failed and not task.judge.judges_failures:
        return attempt.explain(failed)
    return task.judge.judge(task.key, attempt)


def _quiet(attempt: Attempt) -> Attempt:
    """For a verdict of which only the credit is wanted."""
    return replace(
        attempt,
        ask_unmarked_child=lambda probes: [Outcome(failure=Failure("crash"))] * len(probes),
        prove=False,
    )


def _absent_libraries(answer: Answer) -> tuple[Note, ...]:
    verdict, attempt, causes = answer
    return causes.absent_libraries(attempt) if attempt and causes and verdict.status in LOST else ()


def _is_in_doubt(task: Task, answer: Answer, work: Work) -> bool:
    """A right choice is in doubt too, or a file could give one guess to each run."""
    status, attempt = answer.verdict.status, answer.attempt
    if status not in (*LOST, "missing") and not (
        status == "passed" and KINDS[task.question.kind].is_guessable
    ):
        return False
    failures = (outcome.failure for outcome in ((*attempt.public, *attempt.hidden) if attempt else ()))
    return any(f and f.type in _MAY_COME_FROM_SKIPPING for f in failures) or not work.is_settled(
        task.question.id
    )


def _overrules(task: Task, new: Answer, old: Answer) -> bool:
    """Where both runs earn the same, the fuller one is nearer to what the student saw."""
    has_value = new.verdict.status not in _NO_VALUE
    if KINDS[task.question.kind].is_guessable and has_value and old.verdict.status not in _NO_VALUE:
        return not (new.causes and new.causes.has_run_out_of_time)  # whichever of the two is right
    if new.verdict.status == "grader_error" or new.verdict.credit != old.verdict.credit:
        return new.verdict.credit >= old.verdict.credit or new.verdict.status == "grader_error"
    if old.attempt is None:  # a syntax error says more than the definition before it would
        return has_value and old.verdict.status == "missing"
    return has_value or (old.verdict.status in _NO_VALUE and new.verdict.status == old.verdict.status)
