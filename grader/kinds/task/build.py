"""Compiles a blank of a notebook from the recording of the solution."""

from collections.abc import Iterator

import numpy as np
from msgspec import structs

from grader.compare.precision import Precision
from grader.compare.values import leaves
from grader.homework.answers import is_comparable, is_split, printed_numbers, typed_numbers
from grader.homework.child.outputs import DRAWN, PRINTED
from grader.homework.recording import RecordedTask
from grader.homework.solved import Solved
from grader.kinds.building import Builder, Built, Published
from grader.kinds.placing import placed_blank, solved_of
from grader.kinds.task.calls import with_calls
from grader.kinds.task.judge import cell_probe
from grader.kinds.task.key import Key, Part
from grader.kinds.task.parts import with_noise
from grader.kinds.task.shown import drawn_fault
from grader.kinds.task.spec import TaskSpec
from grader.kinds.value.key import Key as ValueKey
from grader.kinds.value.leaks import leaks as value_leaks
from grader.records.values import Value
from grader.reference.workshop import REFERENCE_SECONDS, Workshop
from grader.spec.faults import BuildError, Place, suggest

_OTHER_RUNS, _OTHER_SLOW_RUNS, _SLOW_SECONDS = 4, 2, 10


def build(name: str, spec: TaskSpec, workshop: Workshop) -> Built:
    solved = solved_of(workshop)
    if spec.mistakes or spec.forbid:
        raise BuildError(
            "a task in a notebook cannot have this key. Remove it.", "mistakes" if spec.mistakes else "forbid"
        )
    task = solved.recording.tasks.get(spec.cell)
    is_variable = bool(task and spec.function in task.variables)
    blank = structs.replace(
        placed_blank(spec, solved),
        names=(*spec.answers, *spec.filled_in, *[spec.function] * is_variable),
        shows=spec.printed or spec.plot,
        trains_with=spec.trains_with,
    )
    key = Key(blank, spec.tolerance, solved.attributes, spec.filled_in)
    if not (key.is_cell or blank.function):
        raise BuildError("say what to check: `answers`, `function`, `printed`, `plot` or `trains_with`.")
    if key.is_cell and not spec.filled_in:
        if task is None:
            raise BuildError("the solved notebook has no statement of its own in this cell.", "cell")
        key = _with_parts(key, spec, task, solved)
    if blank.function:
        key = with_calls(key, spec.cell, solved, workshop)
    if workshop.secret:
        shapes = {
            label: part.expected.shape
            for label, part in key.parts.items()
            if label in spec.answers
            and isinstance(part.expected, np.ndarray)
            and not (key.is_split or key.samples)
        }
        key = structs.replace(key, parts={}, samples={}, shapes=shapes, is_split=False, is_secret=True)
    return Built(key, "", blank=blank)


def _with_parts(key: Key, spec: TaskSpec, task: RecordedTask, solved: Solved) -> Key:
    recorded: dict[str, Value] = {}
    for answer in spec.answers:
        if answer not in task.variables:
            problem = f"the solution does not set `{answer}` in this cell. {suggest(answer, task.variables)}"
            raise BuildError(problem, "answers")
        recorded |= task.variables[answer].parts
        if not (task.variables[answer].parts and is_comparable(task.variables[answer].parts)):
            raise BuildError(
                f"`{answer}` is an object that cannot be compared. Check a value that is computed from it.",
                "answers",
            )
    if spec.trains_with:
        if spec.trains_with not in task.spied:
            raise BuildError(
                f"the solution does not call it in this cell. {suggest(spec.trains_with, task.spied)}",
                "trains_with",
            )
        recorded |= task.spied[spec.trains_with].parts
    samples = {
        name: task.variables[name].sample for name in spec.answers if task.variables[name].sample is not None
    }
    key = structs.replace(key, samples=samples, is_split=spec.split)
    others = _other_runs(key, solved) if task.draws and not (spec.trains_with or spec.split) else []
    parts = {
        label: structs.replace(
            with_noise(value, [other.get(label) for other in others], spec.tolerance, label not in samples),
            any_order=label in spec.any_order,
            is_choice=label.rpartition(":")[2] in spec.choices,
        )
        for label, value in recorded.items()
    }
    if spec.split and not is_split([part.expected for part in parts.values()]):
        raise BuildError("the solution's answers are not shuffled indices that split the samples.", "split")
    if spec.printed:
        parts[PRINTED] = _printed(task, others, solved.placed({"": key.blank}).source_of(""))
    if spec.plot:
        if not task.shown[DRAWN]:
            raise BuildError("the solution draws no points, lines, bars or images in this cell.", "plot")
        drawn = Part(task.shown[DRAWN])
        parts[DRAWN] = Part(
            drawn.expected, float(any(drawn_fault(other.get(DRAWN), drawn)[0] for other in others))
        )
    return structs.replace(key, parts=parts)


def _other_runs(key: Key, solved: Solved) -> list[dict[str, Value]]:
    """What differs between runs of the solution is random, and is never judged by its digits."""
    is_slow = solved.homework.seconds.get(key.blank.cell, 0) > _SLOW_SECONDS
    runs = []
    for seed in range(1, 1 + (_OTHER_SLOW_RUNS if is_slow else _OTHER_RUNS)):
        with solved.visit(key.blank, seed) as visit:
            if visit and (answers := visit.ask([cell_probe(key)], REFERENCE_SECONDS)[0].value):
                runs.append(answers)
    return runs


def _printed(task: RecordedTask, others: list[dict[str, Value]], source: str) -> Part:
    numbers, *rest = (printed_numbers(each[PRINTED], typed_numbers(source)) for each in (task.shown, *others))
    if not len(numbers):
        raise BuildError("the solution prints no number in this cell.", "printed")
    gaps = (
        np.max(np.abs(other - numbers)[:, 0] / np.maximum(np.abs(numbers[:, 0]), 1e-9))
        if other.shape == numbers.shape
        else 1
        for other in rest
    )
    noise = float(max(gaps, default=0))
    # Much noise would pass anything. A tiny one is left, so that a person decides.
    return Part(numbers, noise if noise < 0.1 else 1e-9)


def leaks(name: str, key: Key, published: Published) -> Iterator[Place]:
    """A small numeric answer that one of the spec's texts states."""
    for label, part in key.parts.items():
        for value in leaves(part.expected) if label in key.blank.names else ():
            if isinstance(value, np.ndarray) and value.size <= 12 and np.isfinite(value).all():
                yield from value_leaks(label, ValueKey(value.shape, Precision(3), expected=value), published)


def how_judged(key: Key) -> str:
    blank, ways = key.blank, []
    if key.filled_in:
        return "it only has to be filled in"
    for name in (name for name in blank.names if name in key.parts):
        ways.append(
            f"what `{name}` predicts"
            if name in key.samples
            else f"`{name}`" + " in any order" * key.parts[name].any_order
        )
    ways = [f"{', '.join(ways)}: any shuffled split of these sizes"] if key.is_split else ways
    ways += ["the numbers that it prints"] * (PRINTED in key.parts) + ["the data that it draws"] * (
        DRAWN in key.parts
    )
    ways += [f"what it passes to `{blank.trains_with}`, which is random or slow"] * bool(blank.trains_with)
    ways += [f"{len(key.calls)} call{'s' * (len(key.calls) != 1)} of `{blank.function}`"] * bool(
        blank.function
    )
    parts = [*key.parts.values(), *(part for call in key.calls for part in call.parts.values())]
    remarks = ["RANDOM: it may differ as your own runs do, and a person decides where that is unclear"] * any(
        part.noise for part in parts
    )
    if choices := {label.rpartition(":")[2] for label, part in key.parts.items() if part.is_choice}:
        remarks.append(f"another choice of `{'` or `'.join(sorted(choices))}` goes to a person")
    return "; ".join([", ".join(ways), *remarks])


BUILDER = Builder(build, leaks, how_judged=how_judged)
