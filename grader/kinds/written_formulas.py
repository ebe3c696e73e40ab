"""What the kinds whose answers are formulas share."""

import numpy as np
from msgspec import Struct

from grader.formulas.tree import Formula, FormulaError
from grader.kinds.judging import Mistake, Verdict, marked
from grader.records.notes import Note
from grader.records.values import Value

MAX_SHOWN = 2000


class KnownSlip(Struct, frozen=True):
    """A known mistake, which shows either in what a formula says or in why it cannot be read."""

    mistake: Mistake
    sides: tuple[Formula, ...] = ()
    fault: str = ""


def lost(slip: KnownSlip | None, *notes: Note, behaviour: str) -> Verdict:
    if slip is None:
        return marked(0, *notes, behaviour=behaviour)
    return marked(slip.mistake.credit, *notes, slip.mistake.note, behaviour=behaviour)


def as_text(answer: Value) -> str | None:
    """A plain number is a formula too. A sympy expression has become text by the time it arrives."""
    if isinstance(answer, np.ndarray) and answer.ndim == 0:
        answer = answer.item()
    return str(answer) if isinstance(answer, str | int | float) and not isinstance(answer, bool) else None


def fault_of(error: FormulaError) -> str:
    """What two unreadable formulas share if they hold the same mistake, however each was spelled."""
    params = error.note.params
    return repr((error.note.variant, [params.get(name) for name in ("left_shape", "right_shape", "name")]))
