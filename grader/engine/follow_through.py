"""One mistake costs once, and no marks come without work.

Code earns its marks if it is right once the reference stands in for the wrong answers that it uses. A typed
answer shows no method, so it earns them only if it follows from real attempts.
"""

from collections.abc import Callable, Collection, Sequence

from msgspec import structs

from grader.kinds.judging import Verdict, Verdicts, blamed
from grader.records.notes import Note
from grader.records.plan import Question
from grader.records.results import OPEN


def to_replace(
    name: str, questions: Sequence[Question], verdicts: Verdicts, uses: Callable[[str], Collection[str]]
) -> tuple[str, ...]:
    """The wrong or missing answers that `name` uses, and that the reference may stand in for."""
    order = [question.id for question in questions]
    return tuple(
        other
        for other in order
        if other != name
        and other in uses(name)
        # Two functions that call each other must not each be excused by the other.
        and name not in uses(other)
        and verdicts[other].credit < 1
        and verdicts[other].status not in OPEN
        # A later answer often holds this one as a special case, so an empty one must not solve it.
        and (order.index(other) < order.index(name) or verdicts[other].carries)
    )


def with_code(old: Verdict, rerun: Verdict | None, verdicts: Verdicts) -> Verdict:
    """`rerun` is the verdict with the reference standing in."""
    if rerun and rerun.follows_from:
        names = blamed(rerun.follows_from, verdicts)
        variant = "" if all(verdicts[name].carries for name in names) else "stand_in"
        rerun = structs.replace(rerun, notes=(Note("follow_through", {"names": ", ".join(names)}, variant),))
    return _improved(old, rerun, verdicts)


def with_typed(old: Verdict, following: Verdict | None, verdicts: Verdicts) -> Verdict:
    """`following` is the verdict on the student's own earlier answers."""
    if following and (names := _not_attempted(following, verdicts)):
        return structs.replace(
            old, notes=(*old.notes, Note("follows_from_wrong", {"names": ", ".join(names)}))
        )
    return _improved(old, following, verdicts)


def _improved(old: Verdict, better: Verdict | None, verdicts: Verdicts) -> Verdict:
    if better and better.status == "grader_error":
        return better
    if better is None or better.credit <= old.credit:
        return old
    is_full = better.credit >= 1
    # The student's own value stays, so that later answers can follow from it in turn.
    return structs.replace(
        old,
        status=better.status,
        credit=better.credit,
        notes=better.notes if is_full else (*old.notes, *better.notes),
        figure=None if is_full else old.figure,
        carries=old.carries or not _not_attempted(better, verdicts),
        follows_from=better.follows_from,
    )


def _not_attempted(verdict: Verdict, verdicts: Verdicts) -> list[str]:
    return [name for name in verdict.follows_from if not verdicts[name].carries]
