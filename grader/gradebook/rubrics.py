"""What becomes of a mark when the rubric, or the question's points, change after it was given."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import lru_cache

from msgspec.structs import replace

from grader.gradebook.records import Mark
from grader.records.notes import LANGUAGES
from grader.records.plan import Criterion

_LIKENESS = 0.9  # difflib's ratio, from which a line is taken for the old one with a typing mistake fixed


def ticked_score(rubric: Sequence[Criterion], ticks: Sequence[int], points: float) -> float:
    return round(min(max(sum(rubric[place].points for place in set(ticks)), 0), points), 6)


def is_from_ticks(mark: Mark) -> bool:
    if mark.score is None or not mark.criteria or max(mark.criteria) >= len(mark.rubric):
        return False
    return abs(ticked_score(mark.rubric, mark.criteria, mark.max_score) - mark.score) < 1e-6


def carried_over(mark: Mark, rubric: tuple[Criterion, ...], points: float) -> tuple[Mark, bool]:
    """The mark under today's rubric, and whether it holds without a person's looking at it again."""
    if (mark.rubric, mark.max_score) == (rubric, points):
        return mark, True
    places = _new_places(mark.rubric, rubric)
    ticks = tuple(sorted(places[place] for place in mark.criteria if place in places))
    moved = replace(mark, criteria=ticks, rubric=rubric, max_score=points)
    # Nobody has held the answer against a new line.
    has_new_line = any(line.points for place, line in enumerate(rubric) if place not in places.values())
    if rubric and is_from_ticks(mark):
        return replace(moved, score=ticked_score(rubric, ticks, points)), not has_new_line
    is_worth_same = all(
        line.points == (rubric[places[place]].points if place in places else 0)
        for place, line in enumerate(mark.rubric)
    )
    return moved, mark.score is None or (mark.max_score == points and is_worth_same and not has_new_line)


@lru_cache(maxsize=256)
def _new_places(old: tuple[Criterion, ...], new: tuple[Criterion, ...]) -> dict[int, int]:
    """A line is known by its words, in either language."""
    places: dict[int, int] = {}
    for languages in (LANGUAGES, *((each,) for each in LANGUAGES)):
        for place, line in enumerate(old):
            same = (
                other
                for other, now in enumerate(new)
                if other not in places.values()
                and all(line.text.get(each).split() == now.text.get(each).split() for each in languages)
            )
            if place not in places and (found := next(same, None)) is not None:
                places[place] = found
    for place in range(len(old) if len(old) == len(new) else 0):
        before, after = (" ".join(map(each[place].text.get, LANGUAGES)) for each in (old, new))
        is_free = place not in places and place not in places.values()
        if is_free and SequenceMatcher(None, before, after, autojunk=False).ratio() >= _LIKENESS:
            places[place] = place
    return places
