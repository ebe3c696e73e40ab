"""Following a file statement by statement, within a budget of work that is linear in its size.

A statement is followed exactly while that is cheap. If it is not, it is *surveyed*: each function is read once,
and all the objects met are tangled together, so that whatever needs one of them needs the statement. If the
surveys too cost more than the file's size warrants, it is *skimmed*; should an answer then need it, or should
that fail too, nothing may be left out.
"""

import ast
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager

from grader.submission.flow.heap import CODE, NOTHING, Kind, Scope, Step, Thing, TooIntricate, Variable, items
from grader.submission.flow.library import Arguments
from grader.submission.flow.skimming import Skimming
from grader.submission.parsing import Unit

# A unit of work is about one node of a syntax tree.
_EXACT_WORK, _EXACT_WORK_OF_ONE_STEP = 40_000, 8_000
_SURVEY_WORK = 150_000
_WORK_PER_CHARACTER = 2
_NEVER_TANGLED = (Kind.TEXT, Kind.LIBRARY, Kind.FUNCTION, Kind.CLASS, Kind.SCOPE)
_STATE_OF_A_STEP = (
    "step",
    "author",
    "home",
    "scope",
    "bound",
    "allowance",
    "surveyed",
    "branches",
    "under_way",
    "may_have_returned",
)
_SITE = ast.Pass(lineno=1)


class Flow(Skimming):
    """Feed it a file's statements in order with `add`, then ask what the grader's `use` of a name needs."""

    def __init__(self, siblings: Mapping[str, str]) -> None:
        super().__init__(siblings)
        self.gave_up = False
        self._exact_work = _EXACT_WORK
        self._survey_work = self._skim_work = _SURVEY_WORK

    def add(self, index: int, unit: Unit) -> None:
        self.bound = dict.fromkeys(unit.binds)
        work = _WORK_PER_CHARACTER * len(unit.source)
        if not self._take_step(index, work, lambda: self.follow_unit(unit)):
            self.step.is_skimmed = True
            self.places[self.step] = self.home.name, unit
            self.gave_up = self.gave_up or self.home is not self.main or not self._skim_within(unit, work)
        if self.gave_up:
            for name in unit.binds:
                self.home.variables.setdefault(name, Variable(NOTHING, frozenset([self.step])))

    def _skim_within(self, unit: Unit, work: int) -> bool:
        is_done = self._attempt(self.step, lambda: self.skim(unit), self._skim_work + work)
        self._skim_work = self.allowance
        return is_done

    def follow_module(self, module: Scope, units: Iterable[Unit]) -> None:
        """A sibling's statements are steps of their own, so that only those that are needed run."""
        importer = self.step
        paused = {name: getattr(self, name) for name in _STATE_OF_A_STEP}
        self.home = self.scope = module
        self.step, self.branches, self.under_way = Step(None), [], set()
        try:
            for unit in units:
                if not unit.in_main:
                    self.add(-1 if importer.index is None else importer.index, unit)
                    self.step.after.update([] if importer.index is None else [importer])
        except RecursionError:
            self.gave_up = True
        vars(self).update(paused)

    def use(self, name: str) -> Step:
        """Fetching the name and, if it is code, calling it and each of its methods."""

        def call_it() -> None:
            things = self.look_up(name)
            if (variable := self.main.variables.get(name)) and variable.bound_by:
                self.author = max(variable.bound_by, key=lambda binder: binder.index or 0)
                self.used(things, self.places[self.author][1].node)
            arguments = Arguments(_SITE, spread=frozenset([self.new(Kind.ARRAY, _SITE)]))
            for kinds in (CODE, [Kind.FUNCTION]):  # a function may return the function that is asked for
                if code := frozenset(thing for thing in things | items(things) if thing.kind in kinds):
                    with self.perhaps():
                        things = self.exercise(code, arguments)

        self.gave_up |= not self._take_step(None, _EXACT_WORK_OF_ONE_STEP // 4, call_it)
        return self.step

    def _take_step(self, index: int | None, work: int, follow: Callable[[], None]) -> bool:
        self.step.seen, self.step.made = set(), {}
        self.step = step = Step(index)
        self.rely_on(self.settings("sys"))
        self.surveyed, self.may_have_returned = None, False
        lent = min(self._exact_work, _EXACT_WORK_OF_ONE_STEP)
        is_done = self._attempt(step, follow, lent + work)
        self._exact_work -= lent - min(lent, self.allowance)
        if not is_done:
            self.surveyed, step.seen = set(), set()
            is_done = self._attempt(step, lambda: self._survey(follow), self._survey_work + work)
            self._survey_work = min(self._survey_work, self.allowance)
        return is_done

    def _attempt(self, step: Step, follow: Callable[[], None], allowance: int) -> bool:
        self.author, self.allowance = step, allowance
        try:
            follow()
        except (TooIntricate, RecursionError):
            self.step, self.scope, self.under_way, self.may_have_returned = step, self.home, set(), False
            self.abandon_branches()
            self.allowance = 0
            return False
        return True

    def _survey(self, follow: Callable[[], None]) -> None:
        step = self.step
        with self.perhaps():
            follow()
        assert self.surveyed is not None
        with self._aside(), self.perhaps():
            self.read_modules(step.seen)
            while unread := [
                thing
                for thing in {*step.seen, *step.made.values()} - self.surveyed
                if thing.kind is Kind.FUNCTION
            ]:
                self.call(frozenset(unread), Arguments(_SITE))
        if step.index is not None:
            self._tangle({*step.seen, *step.made.values()})

    def _tangle(self, things: set[Thing]) -> None:
        step, knot = self.step, Thing(Kind.DATA)

        def pull() -> None:
            if self.surveyed is None:
                raise TooIntricate
            self.step.after.add(step)
            with self._aside():
                self.read(things)

        knot.on_read = pull
        self.spend(len(things))
        for thing in things:
            if thing.kind not in _NEVER_TANGLED:
                thing.fields["<knot>"] = {knot}
        self.change(thing for thing in things if thing.kind is Kind.SCOPE and thing.node)
        for name in self.bound:
            if variable := self.home.variables.get(name):
                self.home.variables[name] = variable._replace(things=variable.things | {knot})

    @contextmanager
    def _aside(self) -> Iterator[None]:
        """What is met here has to run, but is too doubtful to be held against the student."""
        step = self.step
        kept = step.needs, step.reads, step.library
        step.needs, step.reads, step.library = step.after, set(), {}
        try:
            yield
        finally:
            step.needs, step.reads, step.library = kept
