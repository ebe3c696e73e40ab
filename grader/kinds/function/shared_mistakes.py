"""A known mistake in one function is also known in each function that the reference builds on it."""

from collections.abc import Callable, Iterator, Sequence

from grader.compare.case_set import CaseSet
from grader.compare.values import same, settled
from grader.kinds.function.spec import FunctionSpec
from grader.kinds.judging import Mistake
from grader.records.values import Value
from grader.reference.scripts import script
from grader.reference.workshop import Workshop
from grader.sandbox.protocol import Outcome, Probe

_SECONDS = 2.0  # a mistake may keep another function's loop from ending


def shared_mistakes(
    name: str,
    key: CaseSet,
    own: Sequence[str],
    workshop: Workshop,
    wrong_function: Callable[[str, str, str], str],
) -> Iterator[Mistake]:
    """They earn no credit. `own` are the titles of the question's own mistakes."""
    probes = [script(key.call, workshop.datasets, case.sent(key.call), case.seed) for case in key.cases]
    for helper, spec in workshop.spec.questions.items():
        if helper == name or not isinstance(spec, FunctionSpec) or not spec.mistakes.keys() - set(own):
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
