"""Makes student code that draws random numbers repeatable."""

from __future__ import annotations

import itertools
import random
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy.random.bit_generator

# Kept by name, because `np.random.seed = 42` is a common slip.
_seed_python, _seed_numpy, _Random = random.seed, numpy.random.seed, random.Random


_last_seed = 0
unseeded = 0  # how many generators have been made without a seed


def seed(number: int) -> None:
    global _last_seed
    _last_seed = number
    seed_torch()
    _seed_python(number)
    _seed_numpy(number % (1 << 32))
    count = itertools.count()

    def entropy(bits: int) -> int:
        global unseeded
        unseeded += 1
        return _Random(f"{number} {next(count)}").getrandbits(bits)

    # Where numpy gets the seed of a generator that was given none.
    vars(numpy.random.bit_generator)["randbits"] = entropy


def _torch_generator() -> Any:
    return getattr(sys.modules.get("torch"), "default_generator", None)


def seed_torch() -> None:
    """PyTorch is seeded only if it is imported, so this is called again after it is."""
    if generator := _torch_generator():
        generator.manual_seed(_last_seed)


@contextmanager
def kept() -> Iterator[None]:
    """Undoes `seed`, and all that was drawn since."""
    states = random.getstate(), numpy.random.get_state(legacy=False)
    entropy = vars(numpy.random.bit_generator)["randbits"]
    generator = _torch_generator()
    torch_state = generator.get_state() if generator else None
    try:
        yield
    finally:
        if generator:
            generator.set_state(torch_state)
        random.setstate(states[0])
        numpy.random.set_state(states[1])
        vars(numpy.random.bit_generator)["randbits"] = entropy
