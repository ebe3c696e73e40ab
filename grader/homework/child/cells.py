"""Setting the scene for a cell, and reading its answers afterwards."""

import random
import sys
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from grader.homework.child import outputs, stand_ins, training
from grader.homework.child.describing import described_variable
from grader.homework.child.pickling import Names, loads, member, notebook_names
from grader.records.values import Value
from grader.sandbox.child import seeding

RANDOM_STATE = "<random>"  # stored like a variable
SIGN_OF_LIFE = "_is_prepared"  # a child that takes the place of a crashed one lacks it
_contents: dict[str, bytes] = {}


def prepare(_names: Names) -> None:
    notebook_names()[SIGN_OF_LIFE] = True
    vars(time)["sleep"] = lambda seconds: None  # nobody is watching


def random_state() -> tuple[Any, ...]:
    torch = sys.modules.get("torch")
    return (
        random.getstate(),
        np.random.get_state(legacy=False),
        torch and bytes(torch.get_rng_state().numpy()),
    )


def _restore(state: tuple[Any, ...]) -> None:
    random.setstate(state[0])
    np.random.set_state(state[1])
    if state[2] and (torch := sys.modules.get("torch")):
        torch.set_rng_state(torch.frombuffer(bytearray(state[2]), dtype=torch.uint8))


def begin(
    _names: Names,
    given: Mapping[str, str],
    contents: Mapping[str, bytes],
    owners: Mapping[str, str],
    seed: int | None,
) -> None:
    """Gives the variables the solution's values, which `given` names by their digests."""
    names = notebook_names()
    outputs.clear()
    training.restore()
    _contents.update(contents)
    for name, digest in given.items():
        with suppress(Exception):  # its class may be missing; the statement that needs it will say so
            value = stand_ins.load(owners[digest], digest) if digest in owners else loads(_contents[digest])
            if name == RANDOM_STATE:
                _restore(value)
            else:
                names[name] = value
    if seed is not None:
        seeding.seed(seed)


def answers(
    _names: Names, variables: Sequence[str], samples: Mapping[str, Value], attributes: Sequence[str]
) -> dict[str, Value]:
    """The parts of the cell's answer, each under its label. `samples` are what a fitted model is tried on."""
    parts = outputs.seen() | training.restore()
    for name in variables:
        parts |= described_variable(
            name, member(sys.modules["submission"], name), samples.get(name), attributes
        )
    return parts
