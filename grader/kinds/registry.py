"""The one list of the kinds of question. A kind's three modules are imported only when they are needed."""

from importlib import import_module
from typing import TYPE_CHECKING, Any, cast

from grader.kinds import (
    asserts,
    choice,
    derivation,
    feature_map,
    formula,
    function,
    gradient,
    task,
    text,
    value,
)

if TYPE_CHECKING:
    from grader.kinds.building import Builder
    from grader.kinds.judging import Judge
    from grader.spec.question import QuestionSpec

# A question is of the first kind whose spec claims it.
KINDS = {
    package.KIND.name: package.KIND
    for package in (text, asserts, task, gradient, formula, feature_map, function, derivation, choice, value)
}


def _part(kind: str, module: str, name: str) -> Any:
    return getattr(import_module(f"{__package__}.{KINDS[kind].name}.{module}"), name)


def specs() -> "list[type[QuestionSpec]]":
    return [spec for kind in KINDS for spec in _part(kind, "spec", "SPECS")]


def builder_of(kind: str) -> "Builder[Any, Any]":
    return cast("Builder[Any, Any]", _part(kind, "build", "BUILDER"))


def judge_of(kind: str) -> "Judge[Any]":
    return cast("Judge[Any]", _part(kind, "judge", "JUDGE"))
