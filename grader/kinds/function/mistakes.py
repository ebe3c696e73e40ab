"""Compiles the known mistakes of a function or a class into their results on its cases."""

import ast
import textwrap
from collections.abc import Iterator

from grader.compare.case_set import CaseSet
from grader.compare.values import same, settled
from grader.kinds.function.key import Key
from grader.kinds.function.spec import FunctionSpec
from grader.kinds.judging import Datasets, Mistake
from grader.records.plan import Question
from grader.records.values import Value
from grader.reference.scripts import script
from grader.reference.workshop import Workshop
from grader.sandbox.protocol import Outcome, Probe
from grader.spec.called import CalledSpec
from grader.spec.faults import BuildError

_SECONDS = 2.0  # a mistake may keep another function's loop from ending


def wrong_function(name: str, signature: str, body: str) -> str:
    """Source that, run after the reference, rebinds `name`. In `body`, `name` is still the right function."""
    if not signature:  # a class's mistake is a whole definition
        return body
    tree = ast.parse(body)
    tree.body = tree.body or [ast.Pass()]
    if isinstance(last := tree.body[-1], ast.Expr):
        tree.body[-1] = ast.Return(last.value)
    lines = textwrap.indent(ast.unparse(tree), " " * 8)
    parameters = signature[signature.index("(") :]
    return (
        f"def _mistaken({name}={name}):\n    def wrong{parameters}:\n{lines}\n    return wrong\n"
        f"{name} = _mistaken()\n"
    )


def mistaken(question: Question, spec: CalledSpec, _key: Key, title: str, datasets: Datasets) -> Probe:
    return script(wrong_function(question.id, question.signature, spec.mistakes[title].code), datasets)


def _probes(source: str, key: CaseSet, workshop: Workshop) -> list[Probe]:
    return [script(source, workshop.datasets, case.sent(key.call), case.seed) for case in key.cases]


def own_mistakes(
    name: str, signature: str, spec: CalledSpec, key: CaseSet, workshop: Workshop
) -> Iterator[Mistake]:
    """A mistake may raise on some cases, which then say nothing."""
    for title, mistake in spec.mistakes.items():
        if not mistake.code:
            raise BuildError("a function's mistake needs `code`, not `answer`.", "mistakes", title)
        probes = _probes(f"{wrong_function(name, signature, mistake.code)}\n{key.call}", key, workshop)
        results = workshop.evaluate_all(probes, "mistakes", title)
        yield Mistake(title, mistake.hint, mistake.credit, list(map(settled, results)))


def shared_mistakes(name: str, asked: CalledSpec, key: CaseSet, workshop: Workshop) -> Iterator[Mistake]:
    """A mistake in one function is also known in each that the reference builds on it, but earns no credit there."""
    probes, own = _probes(key.call, key, workshop), asked.mistakes.keys()
    for helper, spec in workshop.spec.questions.items():
        if helper == name or not isinstance(spec, FunctionSpec) or not spec.mistakes.keys() - own:
            continue
        is_used = _with(helper, f"{helper} = None", probes[:1], workshop)[0].failure
        for title, mistake in spec.mistakes.items() if is_used else ():
            if title not in own and mistake.code:
                outcomes = _with(
                    helper, wrong_function(helper, spec.function, mistake.code), probes, workshop
                )
                results: list[Value] = [None if each.failure else settled(each.value) for each in outcomes]
                pairs = [pair for pair in zip(results, key.cases, strict=True) if pair[0] is not None]
                if 2 * len(pairs) > len(probes) and not all(
                    same(r, c.expected, key.tolerance) for r, c in pairs
                ):
                    yield Mistake(title, mistake.hint, 0, results, helper)


def _with(helper: str, rebinding: str, probes: list[Probe], workshop: Workshop) -> list[Outcome]:
    """A probe's names are its own, so the reference's are changed by hand, and then put back."""
    session = workshop.reference()
    keep = f"_names = {helper}.__globals__\n_names['_right_'] = _names, {helper}\n"
    swap = script(f"{keep}{rebinding}\n_names['{helper}'] = {helper}", workshop.datasets)
    _, *outcomes = session.ask([swap, *probes], _SECONDS)
    session.ask([Probe(f"_right_[0]['{helper}'] = _right_[1]\ndel _right_[0]['_right_']")], _SECONDS)
    return outcomes
