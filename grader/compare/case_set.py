"""A call, the cases that it is made on, and how its results are compared."""

from typing import NamedTuple

import numpy as np
from msgspec import Struct

from grader.compare.cases import Case
from grader.compare.comparers.judging import Undecided
from grader.compare.comparers.registry import comparer_named
from grader.compare.values import Misfit, Unusable, is_finite
from grader.records.notes import Note
from grader.records.values import Value
from grader.sandbox.protocol import Outcome


class CaseRun(NamedTuple):
    case: Case
    outcome: Outcome
    fault: Note | None = None
    is_unusable: bool = False  # it gave nothing, or no finite numbers, so there is no pattern to look for
    is_undecided: bool = False  # a pack may lack what the comparer needs, and then checks the form alone


class CaseSet(Struct, frozen=True):
    call: str
    cases: list[Case]  # the public ones first
    comparer: str
    options: dict[str, Value]
    tolerance: float
    edge_credit: float
    may_change: tuple[str, ...] = ()

    def check(self, case: Case, outcome: Outcome) -> CaseRun:
        if outcome.failure:
            return CaseRun(case, outcome, Note("error"))
        try:
            with np.errstate(all="ignore"):
                fault = comparer_named(self.comparer).compare(
                    outcome.value, case, self.options, self.tolerance
                )
        except Misfit as misfit:
            return CaseRun(case, outcome, misfit.note, isinstance(misfit, Unusable))
        except Undecided:
            return CaseRun(case, outcome, is_undecided=True)
        if fault and is_finite(case.expected) and not is_finite(outcome.value):
            return CaseRun(case, outcome, Note("not_finite"), is_unusable=True)
        return CaseRun(case, outcome, fault)

    def fault_in(self, got: Value, case: Case) -> Note | None:
        return self.check(case, Outcome(got)).fault

    def decisive(self) -> list[Case]:
        """The cases on which a result that `check` faults is sure to cost marks."""
        return [case for case in self.cases if not (case.edge and self.edge_credit == 1)]
