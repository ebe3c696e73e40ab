"""A spec's Python, made ready for a child."""

import ast
import re
from collections.abc import Mapping

from grader.records.plan import Dataset
from grader.records.values import Value
from grader.sandbox.protocol import Probe


def mentions(source: str) -> set[str]:
    return set(re.findall(r"(?<![\w.])[A-Za-z_]\w*", source))


def outermost_call(source: str) -> str:
    """The name of the function that gives the result, if one does."""
    match ast.parse(source).body:
        case [*_, ast.Expr(ast.Call(ast.Name(name)))]:
            return name
    return ""


def with_numpy(source: str) -> str:
    return f"import numpy as np\n{source}" if "np" in mentions(source) else source


def script(
    source: str, datasets: Mapping[str, Dataset], inputs: Mapping[str, Value] = {}, seed: int = 0
) -> Probe:
    """`source` may use `np`, and a data set's columns as `D.x`."""
    used = sorted(mentions(source) & datasets.keys() - inputs.keys())
    opening = "".join(f"{name} = __import__('types').SimpleNamespace(**{name})\n" for name in used)
    return Probe(
        opening + with_numpy(source), {name: datasets[name].columns for name in used} | dict(inputs), seed
    )
