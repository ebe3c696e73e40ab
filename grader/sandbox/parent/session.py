"""One submission, carried across as many children as its hangs and crashes require."""

from collections.abc import Callable, Mapping, Sequence
from typing import Self

from msgspec.structs import replace

from grader.records.program import Program
from grader.sandbox import limits, wire
from grader.sandbox.parent.launch import Process, SandboxError
from grader.sandbox.parent.link import Link
from grader.sandbox.parent.replies import Broken
from grader.sandbox.parent.time_budget import TimeBudget
from grader.sandbox.protocol import Failure, Outcome, Probe, Round, StandIn, constants_in, padded

_STEPS_AT_ONCE = 16
_RESTART_SECONDS = 0.02  # about what a new child costs the machine


class ChildSession:
    def __init__(
        self,
        start: Callable[[], Process],
        program: Program,
        seconds: float,
        files: Mapping[str, bytes],
        stand_ins: Mapping[str, StandIn],
    ) -> None:
        limits.refuse_data_files({name: len(content) for name, content in files.items()})
        self._start = start
        self._load_request = wire.Load(program, dict(files), tuple(stand_ins), constants_in(stand_ins))
        self._seconds = seconds
        self._stand_ins = stand_ins
        self._link: Link | None = None
        self._skipped: set[int] = set()
        self._heard = 0  # the statements before this one have run before, and have had their say in `output`
        self._printed = b""
        self._import_credit = limits.IMPORT_SECONDS
        self._closed = False
        self.confined = False
        self.failures: Mapping[int, Failure] = self._load()

    @property
    def output(self) -> str:
        excerpt = self._printed[: limits.OUTPUT].decode(errors="replace")
        return excerpt + "\n…" if len(self._printed) > limits.OUTPUT else excerpt

    def ask(self, probes: Sequence[Probe], seconds: float) -> list[Outcome]:
        return self.ask_each([(probes, seconds)])[0]

    def ask_each(self, rounds: Sequence[Round]) -> list[list[Outcome]]:
        """In one request, so that the child need not wait for the parent between two rounds."""
        if self._closed:
            raise RuntimeError("the session is closed")
        asked = [each for each in rounds if each[0]]
        answers: list[list[Outcome]] = []
        while len(answers) < len(asked):
            answers += self._ask_one_child(asked[len(answers) :])
        remaining = iter(answers)
        return [padded(next(remaining), len(probes)) if probes else [] for probes, _ in rounds]

    def close(self) -> None:
        self._closed = True
        self._drop()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _ask_one_child(self, rounds: Sequence[Round]) -> list[list[Outcome]]:
        """The outcomes of the rounds that it lives to begin."""
        if not self._link:
            self._load()
        link = self._link
        assert link
        answers: list[list[Outcome]] = [[]]
        try:
            link.request(wire.Ask([([p.encoded for p in probes], s) for probes, s in rounds]), rounds[0][1])
            for index, (probes, seconds) in enumerate(rounds):
                if index:
                    answers.append([])
                    link.begin_round(seconds)
                self._hear_round(link, probes, seconds, answers[-1])
                if any(each.failure and each.failure.kind == "memory" for each in answers[-1]):
                    self._drop()  # what filled the memory may still be there
                    return answers
            link.pause()
        except Broken as broken:
            self._drop()
            if len(rounds) > 1 and broken.failure.kind != "timeout":
                # The child was ahead of the parent, so another round may have been the one to fill the disk.
                return [*answers[:-1], *self._ask_one_child([rounds[len(answers) - 1]])]
            answers[-1].append(Outcome(failure=broken.failure))
        except BaseException:
            self._drop()
            raise
        return answers

    def _hear_round(
        self, link: Link, probes: Sequence[Probe], seconds: float, outcomes: list[Outcome]
    ) -> None:
        for probe in probes:
            outcome = self._hear(link.reply(self._stand_ins))
            if outcome.changed and not probe.inputs.keys() >= set(outcome.changed):
                outcome = replace(outcome, changed=())
            outcomes.append(outcome)
            link.meter.allow(seconds)
            if outcome.failure and outcome.failure.kind == "timeout":
                break

    def _drop(self) -> None:
        if self._link:
            link, self._link = self._link, None
            self._import_credit = link.meter.import_credit
            link.close()

    def _hear(self, done: wire.Done) -> Outcome:
        if done.printed:
            self._printed += done.printed[: limits.OUTPUT + 1 - len(self._printed)]
        return done.outcome

    def _load(self) -> dict[int, Failure]:
        """Run the program, starting over without each statement that hangs or brings its child down."""
        program = self._load_request.program
        budget = TimeBudget(self._seconds)
        failures: dict[int, Failure] = {}
        position, end, skipped_at_start = 0, len(program.statements) * program.runs_on_load, 0
        try:
            while not self._link or position < end:
                if self._link:
                    position = self._run(self._link, position, budget, failures)
                    # How far an interrupted statement got depends on the machine, and must decide no grade.
                    if position == end and len(self._skipped) > skipped_at_start:
                        self._drop()
                else:
                    self._begin()
                    budget.spend(_RESTART_SECONDS)
                    position, skipped_at_start = 0, len(self._skipped)
            self._link.pause()
        except BaseException:
            self._drop()
            raise
        return failures

    def _begin(self) -> None:
        self._link = link = Link(self._start(), self._import_credit)
        self.confined = not link.missing_protections
        try:
            link.request(self._load_request, limits.IMPORT_SECONDS)
            link.reply({})
        except Broken as broken:
            raise SandboxError(f"a child could not be given its files: {broken.failure}") from broken

    def _run(self, link: Link, first: int, budget: TimeBudget, failures: dict[int, Failure]) -> int:
        """Run some statements from `first` on. Gives the index of the next."""
        indices = range(first, min(first + _STEPS_AT_ONCE, len(self._load_request.program.statements)))
        steps = [
            (index, 0.0 if index in self._skipped else budget.allowance(index < self._heard))
            for index in indices
        ]
        for index, seconds in steps:
            try:
                if index == first:
                    link.request(wire.RunStatements(steps), self._seconds)
                link.meter.allow(seconds or self._seconds)
                done = link.reply(self._stand_ins)
                failure = (self._hear(done) if index >= self._heard else done.outcome).failure
                alive = not (failure and failure.kind == "memory")
            except Broken as broken:
                failure, alive = broken.failure, False
            budget.spend(link.meter.spent())
            self._heard = max(self._heard, index + 1)
            if not seconds and index not in self._skipped:
                failures[index] = Failure("timeout")
                self._skipped.add(index)
            if failure:
                failures.setdefault(index, failure)
                if failure.kind == "timeout" or not alive:
                    self._skip(index)
                    if not alive:
                        self._drop()
                    break
        return index + 1

    def _skip(self, index: int) -> None:
        if index in self._skipped:  # so it did not run: an earlier statement left something behind
            earlier = set(range(index)) - self._skipped
            if not earlier:
                raise SandboxError("a child died before any student code had run")
            index = max(earlier)
        self._skipped.add(index)
