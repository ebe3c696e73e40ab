"""What the kinds whose answers are formulas share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import numpy as np
from msgspec import Struct

from grader.formulas.tree import Formula, FormulaError, Symbol
from grader.kinds.judging import Mistake, Verdict, marked
from grader.records.notes import Note
from grader.records.values import Value
from grader.support.errors import InputError

if TYPE_CHECKING:
    from grader.reference.workshop import Workshop
    from grader.spec.question import QuestionSpec
    from grader.spec.symbolic import DerivationSpec, FormulaSpec

MAX_SHOWN = 2000
# Operations in one evaluation of an answer, of which judging it takes a hundred or so.
MAX_WORK = 12_000


class KnownSlip(Struct, frozen=True):
    """A known mistake, which shows either in what a formula says or in why it cannot be read."""

    mistake: Mistake
    sides: tuple[Formula, ...] = ()
    fault: str = ""


@contextmanager
def blaming(*place: str | int) -> Iterator[None]:
    """Turns a fault in a spec's formula into one that knows its place in the spec."""
    from grader.spec.faults import BuildError

    try:
        yield
    except BuildError:
        raise
    except InputError as error:
        raise BuildError(str(error), *place) from None


def declared(spec: "FormulaSpec | DerivationSpec", workshop: "Workshop") -> tuple[Symbol, ...]:
    with blaming("symbols"):
        return workshop.symbols(spec.symbols)


def known_slips(spec: "QuestionSpec", read: Callable[[str], tuple[Formula, ...]]) -> tuple[KnownSlip, ...]:
    slips = []
    for name, given in spec.mistakes.items():
        mistake = Mistake(name, given.hint, given.credit, None)
        with blaming("mistakes", name):
            if not given.answer:
                raise InputError("give this mistake as `answer`: the formula that a student writes.")
            try:
                slips.append(KnownSlip(mistake, read(given.answer)))
            except FormulaError as error:
                if not _is_mathematical(error):
                    raise
                slips.append(KnownSlip(mistake, fault=fault_of(error)))
    return tuple(slips)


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


def _is_mathematical(error: FormulaError) -> bool:
    """As opposed to a slip in typing the spec."""
    return "left_shape" in error.note.params or error.note.variant in ("bare_row", "free_index")
