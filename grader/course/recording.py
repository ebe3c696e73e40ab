"""What the reference answers for a helper function, so that a pack can grant follow-through without it."""

from collections.abc import Mapping, Sequence
from contextlib import closing, suppress
from functools import partial

from grader.compare.cases import parameters_of
from grader.engine.oracle import Oracle, call_fingerprint, reference_program
from grader.engine.tasks import task_for
from grader.records.plan import Plan
from grader.records.program import Program
from grader.records.values import Value, encode
from grader.sandbox.protocol import Probe, Runner
from grader.submission import analyse, from_source

_MOST_BYTES = 150_000  # for each function


def record_helpers(plan: Plan, runner: Runner, practice: bool) -> dict[str, list[tuple[list[float], Value]]]:
    """`plan` is public but still has its reference. Outside `practice`, no call that gives a value is kept."""
    signatures = {q.id: q.signature for q in plan.questions if q.signature}
    recorded: dict[str, dict[tuple[float, ...], Value]] = {name: {} for name in signatures}
    room = dict.fromkeys(signatures, _MOST_BYTES)
    reference = from_source(plan.reference, f"{plan.exercise}.py")

    def answer(name: str, args: Sequence[Value], keywords: Mapping[str, Value]) -> Value:
        call = tuple(call_fingerprint(signatures[name], args, keywords))
        if call in recorded[name]:
            return recorded[name][call]
        if room[name] <= 0:
            raise LookupError(name)
        result = recorded[name][call] = oracle.stand_in(name)(args, keywords)
        room[name] -= len(encode((call, result)))
        return result

    def run(program: Program, helpers: Sequence[str], probes: Sequence[Probe]) -> None:
        stand_ins = {name: partial(answer, name) for name in helpers}
        with closing(
            runner.session(program, seconds=plan.load_seconds, files=plan.files, stand_ins=stand_ins)
        ) as session:
            session.ask(probes, plan.load_seconds)

    with closing(Oracle(plan, runner)) as oracle:
        if practice and signatures:
            run(reference_program(plan.reference, plan.exercise), list(signatures), [])
        for question in (question for question in plan.questions if question.signature):
            probes = task_for(question).public
            # A student may build on a function that the reference does not use, with the same inputs.
            for name, signature in signatures.items():
                parameters = parameters_of(signature)
                for probe in probes if name != question.id else ():
                    with suppress(LookupError):
                        answer(name, [probe.inputs[parameter] for parameter in parameters], {})
            analysis = analyse(reference, [question.id])
            uses = analysis.definitions[question.id].uses if question.id in analysis.definitions else ()
            # One at a time: a helper that is stood in for does not call the helpers beneath it.
            for helper in (name for name in uses if name in signatures and name != question.id):
                run(analysis.program, [helper], probes)
    return {
        name: [(list(call), result) for call, result in calls.items()]
        for name, calls in recorded.items()
        if calls
    }
