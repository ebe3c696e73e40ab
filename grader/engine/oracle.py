"""Right answers for a student's wrong helper function, given without the reference entering their child."""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache, partial

import numpy as np

from grader.compare.cases import parameters_of
from grader.compare.literals import literal
from grader.compare.values import is_numbers, leaves, settled
from grader.records.plan import Plan
from grader.records.program import Program
from grader.records.values import Table, Value
from grader.sandbox.protocol import Outcome, Probe, Runner, Session, StandIn
from grader.submission import from_source, whole_program

_SECONDS = 2.0


@lru_cache(maxsize=8)
def reference_program(source: str, exercise: str) -> Program:
    return whole_program(from_source(source, f"{exercise}.py"))


def calling(name: str, args: Sequence[Value], keywords: Mapping[str, Value]) -> Probe:
    return Probe(f"{name}(*_args, **_keywords)", {"_args": list(args), "_keywords": dict(keywords)})


def call_fingerprint(signature: str, args: Sequence[Value], keywords: Mapping[str, Value]) -> list[float]:
    """Nearly equal for calls that are equal but for rounding."""
    named = [keywords[name] for name in parameters_of(signature)[len(args) :] if name in keywords]
    sums: list[float] = []
    for leaf in leaves([settled(argument) for argument in (*args, *named)]):
        if isinstance(leaf, Table):
            leaf = np.asarray(leaf) if all(is_numbers(c.values) for c in leaf.columns) else literal(leaf)
        numbers = np.ravel(leaf if is_numbers(leaf) else list(repr(leaf).encode())).real
        sums += [numbers.size, float(numbers @ np.cos(np.arange(numbers.size) + 0.5))]
    return sums


class Oracle:
    """Runs the reference in a child of its own; a public plan has only the calls that were recorded for it."""

    def __init__(self, plan: Plan, runner: Runner) -> None:
        self._plan, self._runner = plan, runner
        self._signatures = {question.id: question.signature for question in plan.questions}
        self._session: Session | None = None
        self._has_stalled = False

    def stand_in(self, name: str) -> StandIn:
        return partial(self._run if self._plan.reference else self._recall, name)

    def ask(self, probes: Sequence[Probe]) -> list[Outcome]:
        if self._session is None:
            plan = self._plan
            program = reference_program(plan.reference, plan.exercise)
            self._session = self._runner.session(program, seconds=plan.load_seconds, files=plan.files)
        return self._session.ask(probes, _SECONDS)

    def close(self) -> None:
        if self._session:
            self._session.close()

    def _recall(self, name: str, args: Sequence[Value], keywords: Mapping[str, Value]) -> Value:
        wanted = call_fingerprint(self._signatures[name], args, keywords)
        for known, result in self._plan.recorded.get(name, ()):
            pairs = zip(known, wanted, strict=False)
            if len(known) == len(wanted) and all(
                math.isclose(*p, rel_tol=1e-8, abs_tol=1e-10) for p in pairs
            ):
                return result
        raise LookupError(name)

    def _run(self, name: str, args: Sequence[Value], keywords: Mapping[str, Value]) -> Value:
        if self._has_stalled:
            raise LookupError(name)
        (outcome,) = self.ask([calling(name, args, keywords)])
        if outcome.failure:
            self._has_stalled = outcome.failure.kind != "exception"
            raise LookupError(name)
        return outcome.value
