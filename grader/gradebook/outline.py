"""What the gradebook keeps of a plan: its words and points. The rest may change from release to release."""

from typing import Any

from msgspec import msgpack

from grader.records.homework import Homework
from grader.records.plan import Plan

_OF_PLAN = ("exercise", "title", "public", "digest", "theory", "statement", "setup")
_OF_QUESTION = (
    *("id", "kind", "points", "prompt", "section", "starter", "signature", "example", "options"),
    *("forbid", "decimals", "rubric", "solution", "bonus"),
)


def outline_bytes(plan: Plan) -> bytes:
    questions = [{name: getattr(each, name) for name in _OF_QUESTION} for each in plan.questions]
    outline = {name: getattr(plan, name) for name in _OF_PLAN} | {"questions": questions}
    if plan.homework:  # the blank's code is given code, which is no sign of copying
        outline["homework"] = Homework(plan.homework.cells, plan.homework.modules)
    return msgpack.encode(outline)


def read_outline(data: bytes) -> Plan:
    stored: dict[str, Any] = msgpack.decode(data)
    questions = [_only(_OF_QUESTION, each) | {"key": None} for each in stored["questions"]]
    return msgpack.decode(
        msgpack.encode(_only((*_OF_PLAN, "homework"), stored) | {"questions": questions}), type=Plan
    )


def _only(names: tuple[str, ...], record: dict[str, Any]) -> dict[str, Any]:
    return {name: record[name] for name in names if name in record}
