"""The one list of the comparers. Packs store these names, so they never change."""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, cast

from grader.compare.comparers.judging import Comparer

if TYPE_CHECKING:
    from grader.compare.comparers.building import ComparerSpec

BUILT_IN = ("close", "span", "sign", "order", "any_of", "accuracy", "property", "objective", "statistical")
OWN = "own"  # any other name in a spec: a function of the course's `comparers.py`
WITHHELD = "withheld"  # in a private course's pack, in place of a comparer that runs the instructor's Python
# What a batch imports once, for all the children that run the course's Python.
RUN_IN_CHILDREN = tuple(
    f"{__package__}.{name}.judge" for name in ("property", "objective", "statistical", OWN)
)


@cache
def comparer_named(name: str) -> Comparer:
    package = {each: each for each in (*BUILT_IN, OWN, WITHHELD)}[name]
    return cast(Comparer, import_module(f"{__package__}.{package}.judge").COMPARER)


def spec_named(name: str) -> "type[ComparerSpec]":
    package = name if name in BUILT_IN else OWN
    return cast("type[ComparerSpec]", import_module(f"{__package__}.{package}.spec").SPEC)
