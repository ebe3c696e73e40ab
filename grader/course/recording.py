"""What the reference answers for a helper function, so that a pack can grant follow-through without it."""

from collections.abc import Mapping, Sequence
from contextlib import closing, suppress
from functools import partial

from grader.compare.cases import parameters_of
from grader.engine.oracle import call_fingerprint, calling, reference_program
from grader.engine.tasks import task_for
from grader.records.plan import Plan, Question
from grader.records.program import Program
from grader.records.values import Value, encode
from grader.sandbox.protocol import Probe, Runner, Session
from grader.submission import analyse, from_source

_MOST_BYTES = 150_000  # for each function
# On another question's inputs a function may never end, as a solver does where there is no solution.
_SECONDS_FOR_A_GUESS = 0.25


class _Calls:
    """Of one function."""

    def __init__(self, question: Question, reference: Session) -> None:
        self.question, self.reference, self.room = question, reference, _MOST_BYTES
        self.results: dict[tuple[float, ...], Value] = {}
        self.stalled: set[float] = set()  # the time limits that it has run out of

    def answer(self, seconds: float, args: Sequence[Value], keywords: Mapping[str, Value]) -> Value:
        question = self.question
        call = tuple(call_fingerprint(question.signature, args, keywords))
        if call not in self.results and self.room > 0 and seconds not in self.stalled:
            (outcome,) = self.reference.ask([calling(question.id, args, keywords)], seconds)
            if not outcome.failure:
                self.results[call] = outcome.value
                self.room -= len(encode((call, outcome.value)))
            elif outcome.failure.kind != "exception":
                self.stalled.add(seconds)
        return self.results[call]  # a stand-in with no answer raises `LookupError`


def record_helpers(plan: Plan, runner: Runner, practice: bool) -> dict[str, list[tuple[list[float], Value]]]:
    """`plan` is public but still has its reference. Outside `practice`, no call that gives a value is kept."""
    if not (functions := [question for question in plan.questions if question.signature]):
        return {}
    whole, source = (
        reference_program(plan.reference, plan.exercise),
        from_source(plan.reference, f"{plan.exercise}.py"),
    )
    session = partial(runner.session, seconds=plan.load_seconds, files=plan.files)

    def run(program: Program, helpers: Sequence[str], probes: Sequence[Probe]) -> None:
        stand_ins = {name: partial(calls[name].answer, calls[name].question.seconds) for name in helpers}
        with closing(session(program, stand_ins=stand_ins)) as child:
            child.ask(probes, plan.load_seconds)

    with closing(session(whole)) as reference:
        calls = {question.id: _Calls(question, reference) for question in functions}
        if practice:
            run(whole, list(calls), [])
        for question in functions:
            probes = task_for(question).public
            # A student may build on a function that the reference does not use, with the same inputs.
            for other in (other for other in functions if other is not question):
                parameters = parameters_of(other.signature)
                for probe in probes:
                    with suppress(LookupError):
                        calls[other.id].answer(
                            _SECONDS_FOR_A_GUESS, [probe.inputs[p] for p in parameters], {}
                        )
            analysis = analyse(source, [question.id])
            uses = analysis.definitions[question.id].uses if question.id in analysis.definitions else ()
            # One at a time: a helper that is stood in for does not call the helpers beneath it.
            for helper in (name for name in uses if name in calls and name != question.id):
                run(analysis.program, [helper], probes)
    return {
        name: [(list(call), result) for call, result in each.results.items()]
        for name, each in calls.items()
        if each.results
    }
