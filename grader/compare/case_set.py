"""A call, the cases that it is made on, and how its results are compared."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from msgspec import Struct, convert, to_builtins

from grader.compare.cases import Case
from grader.compare.comparers.judging import Undecided
from grader.compare.comparers.registry import comparer_named
from grader.compare.misfits import Misfit, Unusable
from grader.compare.referee import SECONDS, ComparerError, Referee
from grader.compare.values import is_finite
from grader.records.notes import Note
from grader.records.values import Value, decode, encode
from grader.sandbox.protocol import Outcome, tool_probe


class CaseRun(NamedTuple):
    case: Case
    outcome: Outcome
    fault: Note | None = None
    is_unusable: bool = False  # it gave nothing, or no finite numbers, so there is no pattern to look for
    is_undecided: bool = False  # a pack may lack what the comparer needs, and then checks the form alone


def shown_run(faulty: Sequence[CaseRun]) -> CaseRun:
    """The smallest. After a hang or a crash, later cases were not run: only the first is known to fail."""
    stopped = [run for run in faulty if run.outcome.failure and run.outcome.failure.kind != "exception"]
    return stopped[0] if stopped else min(faulty, key=lambda run: (run.case.edge, run.case.weight))


class CaseSet(Struct, frozen=True):
    call: str
    cases: list[Case]  # the public ones first
    comparer: str
    options: dict[str, Value]
    tolerance: float
    edge_credit: float
    may_change: tuple[str, ...] = ()

    def check(self, cases: Sequence[Case], outcomes: Sequence[Outcome], referee: Referee) -> list[CaseRun]:
        """Raises `ComparerError`. A pack may come from anyone, so its Python never runs in this process."""
        pairs = list(zip(cases, outcomes, strict=True))
        if not comparer_named(self.comparer).runs_python or all(outcome.failure for outcome in outcomes):
            return self._checked(pairs)
        rules = CaseSet(self.call, [], self.comparer, self.options, self.tolerance, self.edge_credit)
        imports = tuple(sorted(set(re.findall(r"(?:import|from) ([\w.]+)", str(self.options)))))
        probes = [tool_probe(check_in_child, encode((rules, *pair))) for pair in pairs]
        replies = referee(imports).ask(probes, SECONDS)
        if failure := next((reply.failure for reply in replies if reply.failure), None):
            raise ComparerError(failure)
        return [
            CaseRun(*pair, *convert(reply.value, tuple[Note | None, bool]))
            for pair, reply in zip(pairs, replies, strict=True)
        ]

    @np.errstate(all="ignore")
    def _checked(self, pairs: Sequence[tuple[Case, Outcome]]) -> list[CaseRun]:
        return [self._check(*pair) for pair in pairs]

    def _check(self, case: Case, outcome: Outcome) -> CaseRun:
        if outcome.failure:
            return CaseRun(case, outcome, Note("error"))
        try:
            fault = comparer_named(self.comparer).compare(outcome.value, case, self.options, self.tolerance)
        except Misfit as misfit:
            return CaseRun(case, outcome, misfit.note, isinstance(misfit, Unusable))
        except Undecided:
            return CaseRun(case, outcome, is_undecided=True)
        if fault and is_finite(case.expected) and not is_finite(outcome.value):
            return CaseRun(case, outcome, Note("not_finite"), is_unusable=True)
        return CaseRun(case, outcome, fault)

    def first_fault(self, results: Sequence[Value], cases: Sequence[Case], referee: Referee) -> Note | None:
        runs = self.check(cases, [Outcome(result) for result in results], referee)
        return next((run.fault for run in runs if run.fault), None)

    def is_checkable(self, index: int) -> bool:
        """Whether `check` alone tells if a result on this case is right."""
        return True

    def decisive(self) -> list[Case]:
        """The cases on which a result that `check` faults is sure to cost marks."""
        return [
            case
            for n, case in enumerate(self.cases)
            if self.is_checkable(n) and not (case.edge and self.edge_credit == 1)
        ]


def check_in_child(_names: dict[str, Any], encoded: bytes) -> Value:
    rules, case, outcome = decode(encoded, tuple[CaseSet, Case, Outcome])
    (run,) = rules._checked([(case, outcome)])
    return [to_builtins(run.fault), run.is_unusable]
