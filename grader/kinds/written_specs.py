"""What the kinds whose answers are formulas share when they are compiled."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from grader.formulas.declarations import size_names
from grader.formulas.tree import Formula, FormulaError, Symbol
from grader.kinds.judging import Mistake
from grader.kinds.written_formulas import KnownSlip, fault_of
from grader.reference.workshop import Workshop
from grader.spec.faults import BuildError
from grader.spec.question import QuestionSpec, SymbolicSpec
from grader.support.errors import InputError


@contextmanager
def blaming(*place: str | int) -> Iterator[None]:
    """Turns a fault in a spec's formula into one that knows its place in the spec."""

    try:
        yield
    except BuildError:
        raise
    except InputError as error:
        raise BuildError(str(error), *place) from None


def declared(spec: SymbolicSpec, workshop: Workshop) -> tuple[Symbol, ...]:
    with blaming("symbols"):
        symbols = workshop.symbols(spec.symbols)
        for symbol in symbols:
            if symbol.classes and symbol.classes not in size_names(symbols):
                raise InputError(
                    f"{symbol.name}: `{symbol.classes}` is not a size of any vector or matrix here"
                )
        return symbols


def known_slips(spec: QuestionSpec, read: Callable[[str], tuple[Formula, ...]]) -> tuple[KnownSlip, ...]:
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


def _is_mathematical(error: FormulaError) -> bool:
    """As opposed to a slip in typing the spec."""
    return "left_shape" in error.note.params or error.note.variant in ("bare_row", "free_index")
