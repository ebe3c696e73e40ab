"""What a kind of question says of itself, in its package's `__init__.py`."""

from collections.abc import Callable

from msgspec import Struct

from grader.records.results import QuestionResult


class Kind(Struct, frozen=True):
    name: str  # of its package. Packs and gradebooks store it, so it never changes
    is_prose: bool = False  # a person marks it, and pages show it as text
    is_numeric: bool = False  # it is numbers, which differ between variants and can be sent to another child
    is_guessable: bool = False  # so it gets no second try, and two equal wrong answers are no sign of copying
    takes_mistakes: bool = True  # a spec may list its known mistakes
    # A student's wrong answer, as it would stand under a spec's `mistakes`.
    as_mistake: Callable[[QuestionResult], str] = lambda result: result.answer
