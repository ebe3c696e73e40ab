"""Adding the wrong line to verdicts whose marks are final."""

from collections.abc import Callable, Collection, Mapping, Sequence

from msgspec.structs import replace

from grader.compare.case_set import CaseSet
from grader.engine.tasks import LOST, task_for
from grader.kinds.judging import Ask, Attempt, Verdict, Verdicts
from grader.records.plan import Question


def with_lines(
    questions: Sequence[Question],
    verdicts: Verdicts,
    attempts: Mapping[str, Attempt],
    ask_reference: Ask | None,
    uses: Callable[[str], Collection[str]],
) -> dict[str, Verdict]:
    lost = (task_for(q) for q in questions if q.id in attempts and verdicts[q.id].status in LOST)
    if not (tasks := [task for task in lost if isinstance(task.key, CaseSet)]):
        return {}
    from grader.locating.locator import Locator

    right = [
        name for name, verdict in verdicts.items() if verdict.status == "passed" and not verdict.follows_from
    ]
    helpers = {helper for name in right for helper in uses(name)} - verdicts.keys()
    locator, located, trusted = Locator(), {}, [*right, *sorted(helpers)]
    for question, judge, key, *_ in tasks:
        name = question.id
        attempt = replace(attempts[name], ask_reference=ask_reference)
        located[name] = locator.with_line(verdicts[name], key, attempt, trusted, judge.known_mistakes(key))
    return located
