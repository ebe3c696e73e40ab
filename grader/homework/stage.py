"""Runs a notebook up to each of its questions, on the student's own work or on the solution's values."""

from collections.abc import Callable, Collection, Generator, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing
from typing import NamedTuple

from grader.homework import choosing
from grader.homework.child import cells, outputs, stand_ins, training
from grader.homework.child.stand_ins import LINK
from grader.homework.placing import PlacedNotebook
from grader.records.homework import Homework
from grader.records.values import Value
from grader.sandbox.protocol import AskingInTurn, Failure, Outcome, Probe, Runner, Session, tool_probe
from grader.submission import Submission

LEAST_SECONDS, TOOL_SECONDS, _STAND_IN_SECONDS = 4.0, 30.0, 10.0


class Setting(NamedTuple):
    homework: Homework
    files: Mapping[str, bytes]
    runner: Runner


class Visit(NamedTuple):
    """A child that has just run the cell of one question."""

    name: str
    ask: Callable[[Sequence[Probe], float], list[Outcome]]
    failures: dict[int, Failure]  # of the statements that the question rests on, by index


def solution_of(homework: Homework) -> Submission:
    code, prose = (tuple(c for c in homework.solved_cells if c.is_prose is sort) for sort in (False, True))
    return Submission("solution.ipynb", code, homework.solved_modules, "", prose)


class Stage:
    """With `on_stored_values`, nothing that the child says may be shown, as it has seen the answers."""

    def __init__(
        self, setting: Setting, notebook: PlacedNotebook, *, on_stored_values: bool, seed: int | None = None
    ) -> None:
        """With a `seed`, each cell draws other random numbers than the solution did."""
        self.setting, self.notebook, self._is_stored, self._seed = setting, notebook, on_stored_values, seed
        self.program = notebook.program()
        self.failures: dict[int, Failure] = {}
        self.replaced: list[str] = []  # the questions whose function the solution's now stands in for
        self.relayed = 0  # how many messages have gone to the solution
        self.output, self.confined = "", True
        self._solution: dict[str, Visit] = {}
        self._remote: dict[str, str] = {}  # for each stored object that stays with the solution, its question
        self._open = ExitStack()

    def close(self) -> None:
        self._open.close()

    def visits(self, names: Collection[str], skipped: Collection[int] = ()) -> Generator[Visit, None, None]:
        """In the order of the notebook. After a crash, a new child catches up without the statement at fault."""
        waiting = {self.notebook.asked_at[name]: name for name in names}
        skipped = set(skipped)
        while waiting:
            link = {LINK: self._relay}
            opened = self.setting.runner.session(
                self.program, seconds=TOOL_SECONDS, files=self.setting.files, stand_ins=link
            )
            with closing(opened) as session:
                yield from self._visits(session, waiting, skipped)
                self.output, self.confined = session.output, session.confined

    def _visits(self, session: Session, waiting: dict[int, str], skipped: set[int]) -> Iterator[Visit]:
        notebook, homework = self.notebook, self.setting.homework
        names = [*waiting.values()]
        if self._is_stored:
            chosen, given = choosing.on_stored_values(notebook, homework, names)
        else:
            chosen, given = choosing.on_own_work(notebook, homework, names), {}
        asks = {index: name for name, index in notebook.asked_at.items()}
        starts = {own[0]: name for name in names if (own := notebook.own(name))}
        session.ask([tool_probe(cells.prepare)], TOOL_SECONDS)
        group, sent = None, set[str]()
        for index in sorted({*chosen, *(notebook.asked_at[name] for name in self.replaced)}):
            if not waiting:
                return
            if notebook.group_of[index] != group:
                group = notebook.group_of[index]
                self._begin(session, given.get(group, {}), sent)
            if index in starts:
                self._watch(session, starts[index])
            if index in waiting:
                rests_on = notebook.dependencies.upstream([index, *notebook.own(waiting[index])])
                failed = {each: self.failures[each] for each in sorted(rests_on & self.failures.keys())}
                yield Visit(waiting.pop(index), session.ask, failed)
                if not is_alive(session):
                    return
            if index in asks:
                if asks[index] in self.replaced:
                    self._stand_in(session, asks[index])
            elif index not in skipped and not self._run(session, index, skipped):
                return

    def _run(self, session: Session, index: int, skipped: set[int]) -> bool:
        """Gives whether the child is still there."""
        limit = choosing.statement_limit(self.notebook, self.setting.homework, index, LEAST_SECONDS)
        (outcome,) = session.ask([Probe("", statement=index)], limit)
        if outcome.failure is None or outcome.failure.type == training.Stopped.__name__:
            return True
        self.failures[index] = outcome.failure
        if outcome.failure.kind == "exception":
            return True
        skipped.add(index)
        return is_alive(session)

    def _begin(self, session: Session, given: Mapping[str, str], sent: set[str]) -> None:
        stored, blanks = self.setting.homework.stored, self.notebook.blanks
        # The student's class need not name its attributes as the solution's does, so it cannot load such an object.
        classes = {blank.function: name for name, blank in blanks.items() if blank.is_whole_class}
        owners = {
            each: classes[stored[each].class_name]
            for each in given.values()
            if stored[each].class_name in classes
        }
        self._remote |= owners
        contents = {each: stored[each].content for each in set(given.values()) - sent - owners.keys()}
        sent.update(contents)
        session.ask([tool_probe(cells.begin, dict(given), contents, owners, self._seed)], TOOL_SECONDS)

    def _watch(self, session: Session, name: str) -> None:
        blank = self.notebook.blanks[name]
        if blank.shows:
            session.ask([tool_probe(outputs.watch)], TOOL_SECONDS)
        if blank.trains_with:
            results = self.setting.homework.results.get(blank.cell, []) if self._is_stored else []
            session.ask([tool_probe(training.replay, blank.trains_with, results)], TOOL_SECONDS)

    def _stand_in(self, session: Session, name: str) -> None:
        blank = self.notebook.blanks[name]
        session.ask([tool_probe(stand_ins.replace, name, blank.module, blank.function)], TOOL_SECONDS)

    def _relay(self, args: Sequence[Value], _keywords: Mapping[str, Value]) -> Value:
        """Passes a message to the solution's child. Which function it reaches is decided here."""
        match args:
            case [str(name), "load", str(digest)] if self._remote.get(digest) == name:
                message = ["load", self.setting.homework.stored[digest].content]
            case [str(name), "call", *rest] if name in self.replaced:
                message = ["call", *rest]
            case [str(name), "get" | "invoke" | "describe" | "resume", *_] if name in self._solution:
                message = list(args[1:])
            case _:
                raise LookupError
        self.relayed += 1
        blank = self.notebook.blanks[name]
        probe = tool_probe(stand_ins.serve, blank.module, blank.function, blank.is_whole_class, message)
        (outcome,) = self._solution_at(name).ask([probe], _STAND_IN_SECONDS)
        if outcome.failure:
            raise LookupError
        return outcome.value

    def _solution_at(self, name: str) -> Visit:
        homework = self.setting.homework
        if not homework.solved_cells:
            raise LookupError
        if name not in self._solution:
            solved = PlacedNotebook(
                homework.cells, homework.modules, solution_of(homework), self.notebook.blanks
            )
            stage = self._open.enter_context(closing(Stage(self.setting, solved, on_stored_values=True)))
            visits = stage.visits([name])
            self._open.callback(visits.close)
            self._solution[name] = next(visits)
        return self._solution[name]


def is_alive(session: Session) -> bool:
    return session.ask([Probe(cells.SIGN_OF_LIFE, seed=None)], TOOL_SECONDS)[0].failure is None


class ChildAt(AskingInTurn):
    """A `Session` that has run the student's own work up to one question."""

    output, confined = "", True

    def __init__(self, setting: Setting, notebook: PlacedNotebook, name: str) -> None:
        self._visits = Stage(setting, notebook, on_stored_values=False).visits([name])
        self._visit = next(self._visits)
        self.failures = self._visit.failures

    def ask(self, probes: Sequence[Probe], seconds: float) -> list[Outcome]:
        return self._visit.ask(probes, seconds)

    def close(self) -> None:
        self._visits.close()
