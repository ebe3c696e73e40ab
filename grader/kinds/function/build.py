"""Compiling a question whose answer is run on cases."""

from collections.abc import Callable, Mapping

import numpy as np
from msgspec import structs

from grader.compare.cases import Case, parameters_of, parse_signature
from grader.compare.comparers.building import CompareSetup
from grader.compare.comparers.preparing import prepared
from grader.compare.comparers.registry import WITHHELD, comparer_named
from grader.compare.literals import literal
from grader.compare.values import unsound
from grader.kinds.building import Builder, Built
from grader.kinds.function.drawing import draw_cases
from grader.kinds.function.key import Key
from grader.kinds.function.mistakes import mistaken, own_mistakes, shared_mistakes
from grader.kinds.function.parts import part_names
from grader.kinds.function.proof import Stated, right_trace
from grader.kinds.function.spec import ClassSpec, FunctionSpec
from grader.kinds.function.tiny_results import with_floors
from grader.kinds.trying_comparers import try_reference
from grader.records.values import Value
from grader.reference.workshop import Drawer, Workshop, plain_draw
from grader.spec.called import CalledSpec
from grader.spec.faults import BuildError


def build_called(
    name: str,
    spec: CalledSpec,
    workshop: Workshop,
    signature: str,
    *,
    inputs: Mapping[str, Value] | None = None,
    expected_of: Callable[[Case], Value] | None = None,
    compare_options: Mapping[str, Value] = {},
    stated: Stated | None = None,
    drawer: Drawer = plain_draw,
) -> Built:
    """`signature` is empty for a class. By default the reference gives the expected results and trace."""
    inputs = spec.inputs if inputs is None else inputs
    call = spec.run or _plain_call(name, signature, spec, inputs)

    def expected(case: Case) -> Value:
        if expected_of:
            return _sound(expected_of(case))
        return _sound(workshop.evaluate(call, inputs=case.sent(call), seed=case.seed, timed=True))

    cases = draw_cases(name, spec, inputs, workshop, expected, drawer)
    if not any(not (case.hidden or case.edge) for case in cases):
        raise BuildError("all the public cases are edge cases. Add an ordinary case, or draw some.", "cases")
    if spec.compare.by == "close":
        cases = with_floors(cases, expected)
    options = {**compare_options, **(spec.compare.model_extra or {})}
    by, options, _, cases = prepared(CompareSetup(spec.compare.by, options, call, cases), workshop)
    key = Key(call, cases, by, options, spec.tolerance, spec.edge_credit, tuple(spec.may_change))
    try_reference(key, workshop)
    if workshop.secret and comparer_named(by).runs_python and not options["public"]:
        key = structs.replace(key, comparer=WITHHELD, options={"sizes": options["sizes"]})

    if not spec.run and all(isinstance(case.expected, np.ndarray) for case in cases):
        is_provable = comparer_named(by).has_one_answer and not workshop.secret
        key = structs.replace(
            key, traced=True, right_trace=right_trace(key, workshop, stated) if is_provable else ""
        )

    mistakes = list(own_mistakes(name, signature, spec, key, workshop))
    shared = list(shared_mistakes(name, spec, key, workshop))
    parts = part_names((spec.prompt.en, spec.prompt.he), [case.expected for case in cases])
    return Built(
        structs.replace(key, mistakes=mistakes, shared_mistakes=shared, parts=parts),
        _starter(name, signature, spec),
        signature,
        _example(call, cases),
    )


def _plain_call(name: str, signature: str, spec: CalledSpec, inputs: Mapping[str, Value]) -> str:
    definition = parse_signature(signature)
    if definition.name != name:
        raise BuildError(f"the function must have the question's name. Write `{name}(…)`.", "function")
    parameters = parameters_of(signature)
    required = parameters[: len(parameters) - len(definition.args.defaults)]
    given = set.intersection(*(set(case.model_extra or ()) for case in spec.cases)) if spec.cases else set()
    known = inputs.keys() | (given if not inputs else set())
    if lacking := [parameter for parameter in required if parameter not in known]:
        raise BuildError(f"say how `{lacking[0]}` is drawn, such as `{lacking[0]}: vector(N)`.", "inputs")
    keywords = [f"{name}={name}" for name in parameters[len(required) :] if name in known]
    return f"{name}({', '.join([*required, *keywords])})"


def _sound(expected: Value) -> Value:
    problem = unsound(expected)
    if problem == "NaN":
        raise BuildError("the reference gives NaN on a case. Narrow the inputs, or add a `where`.", "inputs")
    if problem:
        raise BuildError(f"the reference gives {problem}, which cannot be compared. Make it return data.")
    return expected


def _starter(name: str, signature: str, spec: CalledSpec) -> str:
    if not isinstance(spec, ClassSpec):
        return f"def {signature}:\n    raise NotImplementedError"
    methods = (method.replace("(", "(self, ", 1).replace(", )", ")") for method in spec.methods)
    return f"class {name}:\n" + "\n\n".join(
        f"    def {m}:\n        raise NotImplementedError" for m in methods
    )


def _example(call: str, cases: list[Case]) -> str:
    case = next(case for case in cases if not (case.hidden or case.edge))
    lines = case.pasteable(call).splitlines()
    typed = [f"{'...' if line[:1] in ' )' else '>>>'} {line}" for line in lines]
    example = "\n".join([*typed, literal(case.as_returned, digits=5)])
    is_readable = example.count("\n") < 32 and len(example) < 1600 and " of shape (" not in example
    return example if is_readable else ""


def no_leaks(*_: object) -> tuple[()]:
    """The public cases are meant to show results, and no text can be copied in place of a function."""
    return ()


def build(name: str, spec: FunctionSpec | ClassSpec, workshop: Workshop) -> Built:
    return build_called(name, spec, workshop, spec.function if isinstance(spec, FunctionSpec) else "")


BUILDER = Builder(build, no_leaks, mistaken)
