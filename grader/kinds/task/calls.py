"""The calls on which a notebook's function is tried: those that the solution makes, and variations of them."""

import re
from collections.abc import Iterator

import numpy as np
from msgspec import structs

from grader.compare.cases import Case
from grader.compare.values import leaves, same, settled
from grader.homework.answers import is_comparable
from grader.homework.child.calls import RESULT
from grader.homework.recording import RecordedCall
from grader.homework.solved import Solved
from grader.homework.stage import Visit
from grader.kinds.function import judge as function
from grader.kinds.task.judge import call_probe
from grader.kinds.task.key import Call, Key, Part
from grader.kinds.task.parts import findings, with_noise
from grader.kinds.task.telling import tells_an_answer
from grader.records.homework import Blank
from grader.records.values import Value
from grader.reference.workshop import CLOCK, Workshop
from grader.spec.faults import BuildError

_MOST_SECONDS, _MOST_UNVARIED_SECONDS = 3.0, 0.2
_OTHER_RUNS, _MOST_PUBLIC = 4, 3
# Of a long answer, that a public call may show. The search for the wrong line needs two calls.
_SHARE, _WIDER_SHARE, _FEWEST_PUBLIC = 1 / 10, 1 / 3, 2


def with_calls(key: Key, cell: int, solved: Solved, workshop: Workshop) -> Key:
    blank = key.blank
    recorded = solved.calls(cell, blank.module, blank.function)
    source = solved.placed({"": blank}).source_of("")
    assigned = {
        f"self.{name}"
        for name in re.findall(r"\bself\.(\w+)(?:\[.*\]|, *self\.\w+|, *\w+)* *[-+*/@]?=(?!=)", source)
    }
    assigned |= {f"self.{name}" for name in re.findall(r", *self\.(\w+)(?=[\w., ]*=(?!=))", source)}
    steady: list[tuple[RecordedCall, Call]] = []
    unsteady: list[tuple[RecordedCall, Call]] = []
    pending = sorted(recorded, key=lambda call: not call.is_varied)
    while pending:
        with solved.visit(blank) as visit:
            while pending and visit:
                each = pending.pop(0)
                call, is_steady, has_stalled = _tried(key, each, visit, assigned, workshop)
                (steady if is_steady else unsteady).extend([(each, call)] if call else [])
                if has_stalled:  # the child may have been killed
                    break
            pending *= bool(visit)
    # A result that rounding decides, as at a tie, would be unfair to other right code.
    kept = steady if any(each.is_varied for each, _ in steady) else steady + unsteady
    if not kept:
        raise BuildError(
            f"the solved notebook makes no call of `{blank.function}` that gives data to compare.", "function"
        )
    plain = [(each, call) for each, call in kept if each.plain and not each.reads_data]
    shown = [each for each, call in plain if not _gives_away(each, call, solved, _SHARE)]
    if len(shown) < _FEWEST_PUBLIC:
        allowed = [each for each, call in plain if not _gives_away(each, call, solved, _WIDER_SHARE)]
        shown = allowed[:_FEWEST_PUBLIC]
    shown = shown[: max(1, min(_MOST_PUBLIC, len(kept) - 2))]
    calls = [structs.replace(call, is_public=any(each is other for other in shown)) for each, call in kept]
    calls = sorted(
        (call for call in calls if call.is_public or not workshop.public), key=lambda call: not call.is_public
    )
    cases = list(zip(shown, calls, strict=False))
    return structs.replace(key, calls=calls, as_function=_as_function(key, cases))


def _tried(
    key: Key, recorded: RecordedCall, visit: Visit, assigned: set[str], workshop: Workshop
) -> tuple[Call | None, bool, bool]:
    """The call, if the solution answers it; whether rounding leaves its result alone; whether it stalled."""
    packed = {"steps": recorded.plain} if recorded.plain and not recorded.reads_data else recorded.content
    limit = _MOST_SECONDS if recorded.is_varied else _MOST_UNVARIED_SECONDS
    start, outcome, end = visit.ask([CLOCK, call_probe(key, packed), CLOCK], limit)
    if outcome.failure:
        return None, False, outcome.failure.kind != "exception"
    expected = dict(_judged(outcome.value, key.blank, assigned))
    has_nan = any(
        isinstance(each, np.ndarray | float) and np.any(each != each) for each in leaves(settled(expected))
    )
    if not expected or has_nan:
        return None, False, False
    workshop.seconds = max(workshop.seconds, end.value - start.value)
    shaken, again = (
        each.value or {}
        for each in visit.ask([call_probe(key, packed, shake=True), call_probe(key, packed, 1)], 10)
    )
    others = [again]
    if not same({label: again.get(label) for label in expected}, settled(expected), key.tolerance):
        others += [
            each.value or {}
            for each in visit.ask([call_probe(key, packed, 2 + n) for n in range(_OTHER_RUNS - 1)], 10)
        ]
    parts = {
        label: with_noise(value, [each.get(label) for each in others], key.tolerance)
        for label, value in expected.items()
    }
    exact = {label: Part(part.expected) for label, part in parts.items()}
    return (
        Call(packed, parts, recorded.has_state),
        not any(findings(shaken, exact, key.tolerance / 10)),
        False,
    )


def _judged(parts: dict[str, Value], blank: Blank, assigned: set[str]) -> Iterator[tuple[str, Value]]:
    """What a call returns, and the attributes that it sets. With neither, what it leaves in its arguments."""
    has_result = parts.get(RESULT) is not None
    for label, value in parts.items():
        if label.startswith("argument:"):
            counts = not has_result and not assigned and not blank.is_whole_class
        else:
            counts = label in assigned if label.startswith("self.") else has_result
        if counts and value is not None and is_comparable(value):
            yield label, value


def _gives_away(recorded: RecordedCall, call: Call, solved: Solved, share: float) -> bool:
    """Whether a public call would hold one of the notebook's answers, as an argument or as its result."""
    arguments = [each for _, args, keywords in recorded.plain for each in (*args, *keywords.values())]
    held = [*arguments, *(part.expected for part in call.parts.values())]
    return tells_an_answer(held, solved.recording, share)


def _as_function(key: Key, cases: list[tuple[RecordedCall, Call]]) -> function.Key | None:
    written = [_written(key.blank, *pair) for pair in cases]
    alike = [each for each in written if each and written[0] and each[0] == written[0][0]]
    if not alike:
        return None
    return function.Key(
        alike[0][0], [case for _, case in alike], "close", {}, key.tolerance, 0, tuple(alike[0][1].inputs)
    )


def _written(blank: Blank, recorded: RecordedCall, call: Call) -> tuple[str, Case] | None:
    """The call as Python that a student can paste. None where its result is not compared as it is."""
    expected = {label: part.expected for label, part in call.parts.items()}
    is_described = any(
        isinstance(each, dict)
        for value in expected.values()
        for each in (value, *(value if isinstance(value, list) else ()))
    )
    if any(part.noise for part in call.parts.values()) or is_described:
        return None
    root = blank.defines
    lines = [f"from {blank.module} import {root}"] if blank.module else []
    inputs: dict[str, Value] = {}
    for number, (method, args, keywords) in enumerate(recorded.plain, 1):
        is_last = number == len(recorded.plain)
        names = [
            *(recorded.parameters if is_last else ()),
            *(f"{method.strip('_')}_{n}" for n in range(1, len(args) + 1)),
        ]
        named = {
            f"{name}_{number}" if name in inputs else name: each
            for name, each in zip(names, args, strict=False)
        }
        inputs |= named | {f"{name}_{number}": each for name, each in keywords.items()}
        typed = ", ".join([*named, *(f"{name}={name}_{number}" for name in keywords)])
        lines.append(
            f"made = {root}({typed})"
            if method == "__init__"
            else f"{f'made.{method}' if method else root}({typed})"
        )
    sizes = (
        {"N": len(first)}
        if (first := next((each for each in args if isinstance(each, np.ndarray) and each.ndim), None))
        is not None
        else {}
    )
    if list(expected) == [RESULT]:
        return "\n".join(lines), Case(sizes | inputs, expected[RESULT])
    if not all(label.startswith("self.") for label in expected):
        return None
    shown = ", ".join(f'"{label[5:]}": made.{label[5:]}' for label in expected)
    return "\n".join([*lines, f"{{{shown}}}"]), Case(
        sizes | inputs, {label[5:]: each for label, each in expected.items()}
    )
