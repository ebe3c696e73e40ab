"""A stated value agrees with the other ways to reach it."""

from collections.abc import Iterator

import numpy as np

from grader.compare.literals import literal
from grader.compare.misfits import Misfit
from grader.kinds.building import Audit
from grader.kinds.value.judge import read, solve
from grader.kinds.value.key import Key
from grader.kinds.value.spec import ValueSpec
from grader.records.values import Value
from grader.reference.scripts import script
from grader.sandbox.protocol import Outcome, Probe


def faults(spec: ValueSpec, key: Key, audit: Audit) -> Iterator[tuple[str, str]]:
    ways = {"expect": spec.expect is not None, "fits": spec.fits, "risk_of": spec.risk_of, "from": True}
    stated = next(way for way, is_given in ways.items() if is_given)
    for origin, given in _other_ways(spec, key, audit):
        if given.failure:
            yield f"this raised {given.failure.type or given.failure.kind}: {given.failure.message}.", "from"
            continue
        right = key.rules.cases[0].returned if key.rules else key.expected
        values = f"{_short(right)}, but {origin} gives {_short(given.value)}"
        if not audit.passes(given.value):
            yield f"this is {values}. Fix one of them.", stated
        elif stated == "expect" and not key.is_compared and _fails_when_rounded(given.value, key):
            yield f"this is {values}, which would fail when rounded or cut off. State more decimals.", stated
            return


def _other_ways(spec: ValueSpec, key: Key, audit: Audit) -> Iterator[tuple[str, Outcome]]:
    if key.fit:
        yield (
            "`fits`" if spec.fits else "`risk_of`",
            Outcome(solve(*key.fit.problem(audit.datasets), key.is_risk)),
        )
    own, *pieces = audit.ask_reference(
        [Probe(audit.name), *(script(each, audit.datasets) for each in spec.recipe)]
    )
    if not own.failure:  # a reference that lacks it is reported with the solutions
        yield audit.reference_file, own
    if pieces:
        joined = pieces[0] if len(pieces) == 1 else Outcome([piece.value for piece in pieces])
        yield "`from`", next((piece for piece in pieces if piece.failure), joined)


def _fails_when_rounded(given: Value, key: Key) -> bool:
    precision, expected = key.precision, key.expected
    try:
        exact = read(given, key)
    except Misfit:
        return False
    unit = precision.unit(expected)
    if precision.tolerance or unit != 10.0**-precision.decimals or not precision.agrees(exact, expected):
        return False
    places = np.round(exact / unit, 6)
    return not all(precision.agrees(shorten(places) * unit, expected) for shorten in (np.round, np.trunc))


def _short(numbers: Value) -> str:
    return " ".join(
        literal(numbers.tolist() if isinstance(numbers, np.ndarray) else numbers, digits=7).split()
    )
