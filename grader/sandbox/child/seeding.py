"""Makes student code that draws random numbers repeatable."""

import itertools
import random
from collections.abc import Iterator
from contextlib import contextmanager

import numpy.random.bit_generator

# Kept by name, because `np.random.seed = 42` is a common slip.
_seed_python, _seed_numpy, _Random = random.seed, numpy.random.seed, random.Random


def seed(number: int) -> None:
    _seed_python(number)
    _seed_numpy(number % (1 << 32))
    count = itertools.count()

    def entropy(bits: int) -> int:
        return _Random(f"{number} {next(count)}").getrandbits(bits)

    # Where numpy gets the seed of a generator that was given none.
    vars(numpy.random.bit_generator)["randbits"] = entropy


@contextmanager
def kept() -> Iterator[None]:
    """Undoes `seed`, and all that was drawn since."""
    states = random.getstate(), numpy.random.get_state(legacy=False)
    entropy = vars(numpy.random.bit_generator)["randbits"]
    try:
        yield
    finally:
        random.setstate(states[0])
        numpy.random.set_state(states[1])
        vars(numpy.random.bit_generator)["randbits"] = entropy
