"""From a spec's `compare` to what a plan holds. Only compiling imports this."""

import ast
from contextlib import suppress
from typing import Any, TypeVar

import numpy as np
from msgspec import structs, to_builtins
from pydantic import ValidationError

from grader.compare.cases import Case
from grader.compare.comparers import Options, comparer_named
from grader.compare.comparers import options as models
from grader.compare.comparers.any_of.judge import ACCEPTABLE
from grader.compare.comparers.scripted import scope_of
from grader.compare.values import Misfit, settled
from grader.records.values import Value
from grader.reference.scripts import mentions
from grader.reference.workshop import Workshop
from grader.spec.faults import BuildError, suggest
from grader.spec.fields import Record, numbers
from grader.spec.loading import problem_of

R = TypeVar("R", bound=Record)


def read_options(name: str, options: Options) -> Record:
    """A name that is not built in is taken for the course's own. Raises `BuildError`."""
    if name in models.BUILT_IN:
        return _validated(models.BUILT_IN[name], options)
    shared = {key: value for key, value in options.items() if key in models.Scripted.model_fields}
    arguments = {key: _argument(value) for key, value in options.items() if key not in shared}
    return _validated(models.Own, shared | {"arguments": arguments})


def prepared(
    name: str, options: Options, workshop: Workshop, call: str, cases: list[Case]
) -> tuple[str, dict[str, Value], list[Case]]:
    if name not in (known := [*models.BUILT_IN, *_functions(workshop.own_comparers)]):
        raise BuildError(f"there is no comparer `{name}`. {suggest(name, known)}", "compare")
    spec = read_options(name, options)
    plain = _plain(spec)
    match spec:
        case models.Span() if workshop.secret:
            plain["terms"] = []
        case models.Sign() | models.Order():
            _check_parts(spec, cases)
        case models.AnyOf():
            _require_one(plain, "results", "each")
            plain, cases = (
                {"each": bool(spec.each)},
                [_with_acceptable(case, spec, workshop) for case in cases],
            )
        case models.Accuracy():
            _check_labels(spec, call, cases)
        case models.Scripted():
            return *_scripted(name, spec, plain, workshop, cases), cases
    return name, plain, cases


def _validated(model: type[R], options: Options) -> R:
    context: dict[str, Any] = {"keys": {}}
    try:
        return model.model_validate(dict(options), context=context)
    except ValidationError as invalid:
        error = min(invalid.errors(), key=lambda error: error["type"] != "extra_forbidden")
        raise BuildError(problem_of(error, context["keys"]), "compare", *error["loc"]) from None


def _plain(value: Value) -> Value:
    if isinstance(value, Record):
        return {key: _plain(item) for key, item in value}
    if isinstance(value, list | tuple):
        return list(map(_plain, value))
    return value if isinstance(value, dict) else to_builtins(value)


def _argument(value: Value) -> Value:
    """YAML gives text: it is a number or a truth where it reads as one."""
    if isinstance(value, str) and value.lower() in ("true", "false"):
        return value.lower() == "true"
    with suppress(ValueError):
        read = numbers(value)
        return read if read.ndim else int(read) if value.lstrip("-").isdigit() else float(read)
    return value


def _require_one(options: Options, first: str, second: str) -> None:
    if bool(options[first]) == bool(options[second]):
        raise BuildError(f"give either `{first}` or `{second}`.", "compare")


def _check_parts(spec: models.Sign | models.Order, cases: list[Case]) -> None:
    kinds = np.ndarray if isinstance(spec, models.Sign) else (np.ndarray, list)
    for expected in (case.expected for case in cases):
        if spec.parts and not (isinstance(expected, list) and max(spec.parts) <= len(expected)):
            raise BuildError(f"the reference's result has no item {max(spec.parts)}.", "compare", "parts")
        if not all(isinstance(item, kinds) for item in [expected[n - 1] for n in spec.parts] or [expected]):
            raise BuildError("this compares an array. For a tuple, name its items in `parts`.", "compare")


def _with_acceptable(case: Case, spec: models.AnyOf, workshop: Workshop) -> Case:
    place = ("compare", "each" if spec.each else "results")
    listed = workshop.evaluate(spec.each or spec.results, *place, inputs=case.inputs, seed=case.seed)
    try:
        acceptable = _layers(listed, case.expected) if spec.each else [settled(result) for result in listed]
    except (TypeError, ValueError, AttributeError):
        what = (
            "one list of acceptable values for each entry of the result" if spec.each else "a list of results"
        )
        raise BuildError(f"this must give {what}.", *place) from None
    return structs.replace(case, inputs=case.inputs | {ACCEPTABLE: acceptable})


def _layers(listed: Value, expected: Value) -> list[Value]:
    """Arrays shaped like the result, which together hold each entry's acceptable values."""
    depth = range(max(map(len, listed), default=1))
    if not all(map(len, listed)):
        raise ValueError
    return [np.array([values[n % len(values)] for values in listed]).reshape(expected.shape) for n in depth]


def _check_labels(spec: models.Accuracy, call: str, cases: list[Case]) -> None:
    if spec.at_least is None and spec.within is None:
        raise BuildError("say what passes, with `at_least` or `within`.", "compare")
    if spec.labels in mentions(call):
        raise BuildError(f"the call would hand `{spec.labels}` to the student's code.", "compare", "labels")
    for case in cases:
        if spec.labels not in case.inputs:
            problem = f"`{spec.labels}` is not an input. {suggest(spec.labels, case.inputs)}"
            raise BuildError(problem, "compare", "labels")


def _scripted(
    name: str, spec: models.Scripted, plain: dict[str, Value], workshop: Workshop, cases: list[Case]
) -> tuple[str, dict[str, Value]]:
    sources = [condition.that for condition in spec.holds]
    match spec:
        case models.Property() if not sources:
            raise BuildError("`holds` is missing. Add the conditions.", "compare")
        case models.Objective():
            _require_one(plain, "minimise", "maximise")
            sources.append(spec.minimise or spec.maximise)
        case models.Statistical():
            sources += [source for s in spec.statistics for source in (s.of, s.mean, *s.between)]
        case models.Own():
            known = {"result", "expected", "tolerance", *spec.result, *(cases[0].inputs if cases else ())}
            parameters = _parameters(_functions(workshop.own_comparers)[name], spec, known)
            plain |= {"function": name, "parameters": parameters}
            sources, name = [*sources, name], "own"
    for source in sources:
        if not any(isinstance(last, ast.Expr) for last in ast.parse(source).body[-1:]):
            raise BuildError(f"the last line of `{source[:60]}` must be an expression.", "compare")
    plain["library"] = _needed(workshop.own_comparers, mentions(" ".join(sources)))
    for case in cases:
        _try_reference(name, plain, case)
    return ("withheld", {"sizes": spec.sizes}) if workshop.secret and not spec.public else (name, plain)


def _try_reference(name: str, options: Options, case: Case) -> None:
    try:
        with np.errstate(all="ignore"):
            scope_of(case.expected, case, options)
            fault = comparer_named(name).compare(case.expected, case, options, 1e-5)
    except Misfit as misfit:
        fault = misfit.note
    except Exception as error:
        advice = "This Python sees `np`, the inputs, the result and comparers.py, but not the reference."
        problem = f"on the reference's result this raised {type(error).__name__}: {error}. {advice}"
        raise BuildError(problem, "compare") from None
    if fault and name != "own":
        what = fault.hint.get("en") if fault.hint else fault.key
        raise BuildError(f"the reference fails this comparison ({what}). Mend one of them.", "compare")


def _functions(source: str) -> dict[str, ast.FunctionDef]:
    return {node.name: node for node in ast.parse(source).body if isinstance(node, ast.FunctionDef)}


def _parameters(function: ast.FunctionDef, spec: models.Own, known: set[str]) -> list[str]:
    """Those that it is given. One that it needs and cannot get shows when the reference is tried."""
    names = [argument.arg for argument in (*function.args.args, *function.args.kwonlyargs)]
    for key in spec.arguments:
        if key not in names:
            raise BuildError(
                f"`{function.name}` has no such parameter. {suggest(key, names)}", "compare", key
            )
    return [name for name in names if name in known or name in spec.arguments]


def _needed(source: str, names: set[str]) -> str:
    """The statements that `names` rest on, without comments: a pack must not carry other exercises' comparers."""
    statements = ast.parse(source).body
    kept: set[int] = set()
    while found := {
        n for n, node in enumerate(statements) if n not in kept and _touched(node) & (names | {"*"})
    }:
        kept |= found
        names = names | {
            node.id for n in found for node in ast.walk(statements[n]) if isinstance(node, ast.Name)
        }
    return "\n".join(ast.unparse(statements[n]) for n in sorted(kept))


def _touched(statement: ast.stmt) -> set[str]:
    """The global names that it binds, or may change."""
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return {statement.name}
    if isinstance(statement, ast.Assign) and all(
        isinstance(target, ast.Name) for target in statement.targets
    ):
        return set(map(ast.unparse, statement.targets))
    nodes = list(ast.walk(statement))
    imported = {node.asname or node.name.split(".")[0] for node in nodes if isinstance(node, ast.alias)}
    defined = {node.name for node in nodes if isinstance(node, ast.FunctionDef | ast.ClassDef)}
    return imported | defined | {node.id for node in nodes if isinstance(node, ast.Name)} - {"np"}
