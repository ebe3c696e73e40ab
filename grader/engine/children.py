"""The further children that some verdicts need. Each starts on first use, and none sees a hidden case."""

from collections.abc import Mapping, Sequence
from contextlib import ExitStack, closing
from functools import cached_property, partial

from grader.engine.oracle import calling
from grader.engine.work import Work
from grader.kinds.registry import KINDS
from grader.records.plan import Plan, Question
from grader.records.program import Program
from grader.records.values import Value
from grader.sandbox.protocol import Outcome, Probe, Runner, Session


class Children:
    def __init__(self, plan: Plan, work: Work, runner: Runner, sessions: ExitStack) -> None:
        self._plan, self._work, self._runner, self._sessions = plan, work, runner, sessions

    def ask_fresh_child(self, question: Question, probes: Sequence[Probe]) -> list[Outcome]:
        return self._fresh.ask(probes, question.seconds)

    def ask_unmarked_child(self, question: Question, probes: Sequence[Probe]) -> list[Outcome]:
        return self._unmarked.ask(probes, question.seconds)

    def ask_trusted_child(self, question: Question, probes: Sequence[Probe]) -> list[Outcome]:
        """The spec's own Python decides marks, so it runs where the student cannot have changed numpy."""
        needed = (other for other in self._plan.questions if other.id in question.needs)
        if any(not (KINDS[other.kind].is_numeric or other.signature) for other in needed):
            return self.ask_fresh_child(question, probes)  # a class cannot leave its child
        return self._trusted.ask(probes, question.seconds)

    @cached_property
    def _fresh(self) -> Session:
        return self._kept(self._work.open({})[1])

    @cached_property
    def _unmarked(self) -> Session:
        return self._kept(self._work.open({})[1])

    @cached_property
    def _trusted(self) -> Session:
        """It has none of the student's code: each of their functions is called in another child."""
        plan = self._plan
        own = {q.id: partial(self._call_own, q) for q in plan.questions if q.signature}
        return self._kept(
            self._runner.session(Program("", ()), seconds=plan.load_seconds, files=plan.files, stand_ins=own)
        )

    def _kept(self, session: Session) -> Session:
        return self._sessions.enter_context(closing(session))

    def _call_own(self, question: Question, args: Sequence[Value], keywords: Mapping[str, Value]) -> Value:
        (outcome,) = self.ask_fresh_child(question, [calling(question.id, args, keywords)])
        if outcome.failure:
            raise LookupError(question.id)
        return outcome.value
