"""What a plan holds for a blank of a notebook."""

from msgspec import Struct

from grader.kinds.function import judge as function
from grader.records.homework import Blank
from grader.records.values import Value


class Part(Struct, frozen=True, omit_defaults=True):
    """One thing that is compared: a variable, a result, an attribute, an argument, or what was printed or drawn."""

    expected: Value
    noise: float = 0.0  # how far other runs of the solution were from it; see `parts.distance`
    is_scattered: bool = False  # its entries are random draws, so `noise` is between their sorted values
    any_order: bool = False
    is_choice: bool = False


class Call(Struct, frozen=True):
    packed: Value  # see `homework.child.calls.make_call`
    parts: dict[str, Part]
    has_state: bool = False  # a method is called on one of the solution's objects, not the student's
    is_public: bool = False


class Key(Struct, frozen=True):
    blank: Blank
    tolerance: float
    attributes: list[str] = []
    filled_in: list[str] = []
    calls: list[Call] = []  # the public ones first
    as_function: function.Key | None = None  # the public calls once more, for the feedback that functions get
    shapes: dict[str, tuple[int, ...]] = {}  # of the answers, where the plan may not reveal them
    is_secret: bool = False
    # Absent where the plan may not reveal the answer:
    parts: dict[str, Part] = {}
    samples: dict[str, Value] = {}
    is_split: bool = False

    @property
    def is_cell(self) -> bool:
        """Whether there is anything to read after the cell, beside calling a function."""
        blank = self.blank
        return bool({*blank.names} - {blank.function} or blank.shows or blank.trains_with)
