"""Compiles an instructor's tests, by trying them on the solved notebook."""

import ast
from collections.abc import Iterator, Mapping
from contextlib import closing
from typing import NamedTuple

from msgspec import structs

from grader.homework.solved import Solved
from grader.homework.source_text import without_hidden_tests
from grader.homework.stage import Setting, solution_of
from grader.homework.tested import LEAST_SECONDS, Asked, Comparer, WholeRun
from grader.kinds.asserts import judge
from grader.kinds.asserts.key import Key, Trial
from grader.kinds.asserts.spec import AssertsSpec, OneTestSpec
from grader.kinds.asserts.splitting import Libraries, Splitter
from grader.kinds.building import Builder, Built
from grader.kinds.placing import solved_of
from grader.records.homework import Blank
from grader.reference.workshop import Workshop
from grader.sandbox.limits import MB, time_limit
from grader.sandbox.protocol import Outcome
from grader.spec.faults import BuildError, Place
from grader.submission import magics
from grader.submission.syntax import parse

_SOLUTION_SECONDS = 600.0
_MOST_SENT_BYTES = 4 * MB  # for one comparison
_TRUTHS = {"True": True, "False": False}

TestId = tuple[str, int]  # its question, and its place there


class _Tried(NamedTuple):
    trial: Trial | None
    problem: str = ""
    seconds: float = 0


def build(name: str, spec: AssertsSpec, workshop: Workshop) -> Built:
    solved = solved_of(workshop)
    if spec.mistakes or spec.forbid:
        raise BuildError(
            "a question with tests cannot have this key. Remove it.",
            "mistakes" if spec.mistakes else "forbid",
        )
    if spec.cell > len(solved.homework.cells):
        raise BuildError(f"the blank notebook has cells 1 to {len(solved.homework.cells)}.", "cell")
    # A public test that needs what a hidden one leaves behind still counts, but gives no feedback.
    public = [each for each in _tried(name, workshop, is_public=True) if each.trial and not each.problem]
    marking = public if workshop.public else _tried(name, workshop, is_public=False)
    for number, each in enumerate(marking):
        if each.problem:
            raise BuildError(each.problem, "tests", number)
    has_hidden = any(test.hidden or without_hidden_tests(test.code) != test.code for test in spec.tests)
    public_trials, trials = ([each.trial for each in tried if each.trial] for tried in (public, marking))
    key = Key(public_trials, trials, spec.replaces_cell, spec.all_or_nothing, has_hidden)
    seconds = time_limit(max((each.seconds for each in marking), default=0), LEAST_SECONDS)
    return Built(key, "", blank=_blank(spec, workshop.public), seconds=seconds)


def _blank(spec: AssertsSpec, is_public: bool) -> Blank:
    seeding = "" if is_public else spec.seeding
    return Blank(spec.cell, is_tested=True, replaces_cell=spec.replaces_cell, seeding=seeding)


def _tried(name: str, workshop: Workshop, is_public: bool) -> list[_Tried]:
    """A test may use what an earlier question's has left, so those of all the questions are tried together."""
    slot = ("asserts", is_public)
    if slot not in workshop.shared:
        specs = {n: spec for n, spec in workshop.spec.questions.items() if isinstance(spec, AssertsSpec)}
        workshop.shared[slot] = _Rehearsal(specs, solved_of(workshop), is_public).tried()
    return [each for (owner, _), each in workshop.shared[slot].items() if owner == name]


class _Rehearsal:
    """A comparison stays in the student's child if the solution's values do not come out of it unchanged."""

    def __init__(self, specs: Mapping[str, AssertsSpec], solved: Solved, is_public: bool) -> None:
        self._specs, self._setting = specs, Setting(solved.homework, solved.files, solved.runner)
        blanks = {name: _blank(spec, is_public) for name, spec in specs.items()}
        self._seeding = "\n".join(dict.fromkeys(each.seeding for each in blanks.values() if each.seeding))
        self._run = WholeRun(self._setting, solution_of(solved.homework), blanks)
        self._found: dict[TestId, _Tried] = {}
        self._bodies: dict[TestId, list[ast.stmt]] = {}
        for name, spec in specs.items():
            for number, test in enumerate(spec.tests):
                if not (is_public and test.hidden):
                    self._read((name, number), without_hidden_tests(test.code) if is_public else test.code)
        self._kept: dict[TestId, set[int]] = {each: set() for each in self._bodies}
        self._notebook = [unit.node for unit in self._run.notebook.units]

    def _read(self, test: TestId, code: str) -> None:
        body = parse(code)
        body = parse(magics.as_python(code, is_cell=True)) if isinstance(body, SyntaxError) else body
        if isinstance(body, SyntaxError):
            self._found[test] = _Tried(None, f"line {body.lineno} of this test is not Python: {body.msg}.")
        elif code != self._spec(test).code and all(map(_is_idle, body)):
            self._found[test] = _Tried(None)  # all of it is hidden
        else:
            self._found[test], self._bodies[test] = _Tried(None), body or [ast.Pass()]

    def _spec(self, test: TestId) -> OneTestSpec:
        return self._specs[test[0]].tests[test[1]]

    def _trial(self, test: TestId, shows: str) -> Trial:
        spec, body = self._spec(test), self._bodies[test]
        replaces_cell = self._specs[test[0]].replaces_cell
        others = [node for each in self._bodies.values() for node in each] if replaces_cell else body
        splitter = Splitter(body, Libraries([*self._notebook, *others]), self._kept[test], not replaces_cell)
        trial = splitter.trial(_TRUTHS.get(shows))
        shows = shows if trial.echoes or shows not in _TRUTHS else ""
        return structs.replace(trial, shows=shows, weight=spec.weight, hint=spec.hint)

    def tried(self) -> dict[TestId, _Tried]:
        shows = {test: judge.plainly(self._spec(test).shows) for test in self._bodies}
        with closing(Comparer(self._setting)) as comparer:
            while True:
                trials = {test: self._trial(test, shows[test]) for test in self._bodies}
                before = (sum(map(len, self._kept.values())), dict(shows))
                for test, trial, outcome, report in self._reports(trials):
                    self._kept[test] |= {
                        number
                        for number, sent, is_exact in report.sent
                        if not is_exact or len(sent) > _MOST_SENT_BYTES
                    } | judge.failed_comparisons(trial, report, comparer.ask).keys()
                    if outcome.failure and outcome.failure.kind == "too_large":
                        self._kept[test] |= trial.comparisons.keys()
                    if not (shows[test] or self._specs[test[0]].replaces_cell) and report.value:
                        value = judge.plainly(report.value)
                        shows[test] = "True" if value in _TRUTHS else value
                    self._found[test] = self._settled(test, trial, outcome, report, comparer)
                if before == (sum(map(len, self._kept.values())), shows):
                    return self._found

    def _reports(self, trials: dict[TestId, Trial]) -> Iterator[tuple[TestId, Trial, Outcome, judge.Report]]:
        own = {name: {t: trial for t, trial in trials.items() if t[0] == name} for name in self._specs}
        asked = {
            name: Asked(judge.probes_of([*own[name].values()], spec.replaces_cell), _SOLUTION_SECONDS)
            for name, spec in self._specs.items()
        }
        for name, outcomes in self._run.outcomes(asked, self._seeding).items():
            for test, each in zip(own[name], judge.reports([*own[name].values()], outcomes), strict=True):
                yield test, *each

    def _settled(
        self, test: TestId, trial: Trial, outcome: Outcome, report: judge.Report, comparer: Comparer
    ) -> _Tried:
        question = self._specs[test[0]]
        if fault := judge.fault_of(trial, outcome, report, comparer.ask):
            return _Tried(
                None, f"your solution fails this test, at `{fault.written[:200]}`. {self._why(fault)}"
            )
        points = judge.points_given(report) if question.replaces_cell and question.points else None
        if points is not None and 0 <= points != question.points:
            return _Tried(
                None, f"the last line of this test gives {points:g} points, not the question's own."
            )
        if points == question.points:
            trial = structs.replace(
                trial, gives_points=True, weakness="it counts the points inside the student's process"
            )
        elif not (trial.comparisons or trial.shows or trial.weakness):
            trial = structs.replace(trial, weakness="it only has to run without an error")
        return _Tried(trial, seconds=report.seconds)

    def _why(self, fault: judge.Fault) -> str:
        failure = fault.raised.failure if fault.raised else None
        if failure is None:
            return f"It gives {fault.got[:200] or 'nothing'}."
        units = self._run.notebook.units
        causes = (each for index, each in self._run.failures.items() if failure.name in units[index].binds)
        failure = next(causes, failure)
        return f"{failure.type or failure.kind}: {failure.message}".removesuffix(": ")


def _is_idle(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)


def weak_spots(key: Key) -> Iterator[tuple[Place, str]]:
    for number, trial in enumerate(key.marking):
        if trial.weakness:
            yield ("tests", number), f"a student could fool this test, because {trial.weakness}."


def how_judged(key: Key) -> str:
    count, weak = len(key.marking), len(list(weak_spots(key)))
    hidden = count - len(key.public)
    parts = [f"{count} test{'s' * (count != 1)}"]
    parts += [f"{hidden} hidden" if hidden else "partly hidden"] * key.has_hidden
    parts += [f"{weak} could be fooled"] * bool(weak)
    return ", ".join(parts)


# A public test is meant to be seen, and a hidden one is never compiled for students.
BUILDER: Builder[AssertsSpec, Key] = Builder(
    build, lambda *_: (), how_judged=how_judged, weak_spots=weak_spots
)
