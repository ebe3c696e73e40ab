"""Making one of the solution's recorded calls on a function, a method or a class."""

import sys
import zlib
from collections.abc import Sequence
from typing import Any

import numpy as np

from grader.homework.child.describing import (
    described,
    described_variable,
    is_estimator,
    is_network,
    outputs_of,
    part,
)
from grader.homework.child.pickling import Names, loads, member, notebook_names, owner_of
from grader.homework.child.varying import mapped
from grader.records.values import Value

RESULT = ":result"
_SHAKE = 1e-11


def make_call(
    _names: Names,
    module: str,
    function: str,
    packed: bytes | dict[str, Any],
    attributes: Sequence[str],
    shake: bool,
) -> dict[str, Value]:
    """`packed` has `steps`, each a method with its arguments, and may have an object's `state` and some `globals`.

    The last step is the one that is judged. With `shake`, the numbers move by about a rounding error.
    """
    case = loads(packed) if isinstance(packed, bytes) else packed
    steps, names = case["steps"], notebook_names()
    if shake:
        steps = mapped(steps, _shaken)
    lent = {name: value for name, value in case.get("globals", {}).items() if name not in names}
    names.update(lent)
    try:
        return _parts(module, function, steps, case.get("state"), attributes)
    finally:
        for name in lent:
            names.pop(name, None)


def _shaken(array: Any) -> Any:
    if not isinstance(array, np.ndarray) or array.dtype != float:
        return array
    return array * (1 + _SHAKE * np.random.default_rng(array.size).uniform(-1, 1, array.shape))


def _parts(module: str, function: str, steps: Any, state: Any, attributes: Sequence[str]) -> dict[str, Value]:
    target = member(*owner_of(module, function.partition(".")[0]))
    thing = result = None
    if state is not None:
        thing = target.__new__(target)
        vars(thing).update(state)
    for method, args, keywords in steps:
        if not method:
            result = target(*args, **keywords)
        elif method == "__init__":
            thing = target(*args, **keywords)
        elif method == "forward" and is_network(thing):
            return _network_parts(thing, args, keywords)
        else:
            result = member(thing, method)(*args, **keywords)
    sample = next((each for each in args if np.ndim(each) == 2), None) if is_estimator(result) else None
    parts = described_variable(RESULT, None if result is thing else result, sample, attributes)
    parts |= {
        part("argument", str(place)): described(each, attributes)
        for place, each in enumerate(args, 1)
        if _is_changeable(each)
    }
    if "." in function:
        parts |= {
            f"self.{name}": described(getattr(thing, name), attributes)
            for name in attributes
            if name in vars(thing)
        }
    return parts


def _is_changeable(argument: Any) -> bool:
    return isinstance(argument, np.ndarray | list | dict) or hasattr(argument, "iloc")


def _network_parts(network: Any, args: Any, keywords: Any) -> dict[str, Value]:
    """Each parameter gets values that follow from its shape alone, so the order of making layers cannot count."""
    torch = sys.modules["torch"]
    outputs_of(network, *args, **keywords)  # a lazy layer learns its shape here
    with torch.no_grad():
        for parameter in network.parameters():
            shape = tuple(parameter.shape)
            drawn = np.random.default_rng(zlib.crc32(repr(shape).encode())).standard_normal(shape)
            parameter.copy_(
                torch.as_tensor(drawn * (2 / np.prod(shape[1:])) ** 0.5 if shape[1:] else drawn / 4)
            )
        result = described(outputs_of(network, *args, **keywords))
        first, second = (network.train()(*args, **keywords) for _ in range(2))
    return {
        part("network", "layers"): described(network).partition(" ")[2],
        RESULT: result,
        part("network", "dropout"): isinstance(first, torch.Tensor) and not torch.equal(first, second),
    }
