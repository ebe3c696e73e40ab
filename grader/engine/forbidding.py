"""Whether an answer depends on a forbidden function: it is run again, with that function taken away."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from typing import NamedTuple

from msgspec.structs import replace

from grader.engine.tasks import Task, ask_hidden
from grader.records.notes import Block, Note
from grader.records.program import Program, Statement
from grader.records.values import encode
from grader.sandbox.protocol import Outcome, Probe, Session
from grader.submission.guarding import GUARD, Guarded
from grader.support.printable import printable

_SLOWDOWN = 4  # each call and each statement passes through a guard
_SHOWN_COLUMNS = 200


class Changed(NamedTuple):
    task: Task
    public: list[Outcome]
    hidden: list[Outcome]
    note: Note


class Ban:
    def __init__(self, rules: Sequence[str], program: Program, open_session: Callable[..., Session]) -> None:
        self._rules, self._program, self._open = rules, program, open_session
        self._guarded = Guarded()

    @staticmethod
    def may_apply(rules: Iterable[str], sources: Iterable[str]) -> bool:
        """Code that never names a forbidden thing is not run again."""
        words = "|".join(re.escape(rule.rpartition(".")[2]) for rule in rules)
        mention = re.compile(rf"\b(?:{words}|pylab|getattr|import_module|__import__)\b")
        return any(map(mention.search, sources))

    def changed(self, tasks: Sequence[Task], load_seconds: float) -> Iterator[Changed]:
        """The answers that reach for something forbidden, and come out otherwise without it."""
        guarded = [self._guarded_task(task) for task in tasks]
        with closing(self._open(self._guarded_program(), seconds=_SLOWDOWN * load_seconds)) as session:
            at_load = self._refusals(session)
            public = [(session.ask(t.public, t.question.seconds), self._refusals(session)) for t in guarded]
            hidden = [
                (ask_hidden(session, [task], [outcomes])[0], self._refusals(session))
                for task, (outcomes, _) in zip(guarded, public, strict=True)
            ]
        suspects = [
            Changed(task, seen, unseen, self._note(task, shown or at_load))
            for task, (seen, shown), (unseen, secret) in zip(tasks, public, hidden, strict=True)
            if at_load or shown or secret or any(_has_ended_its_child(each) for each in (*seen, *unseen))
        ]
        if not suspects:
            return
        with closing(self._open(self._program, seconds=load_seconds)) as session:
            for suspect in suspects:
                task = suspect.task
                seen = session.ask(task.public, task.question.seconds)
                if _summary([*seen, *ask_hidden(session, [task], [seen])[0]]) != _summary(
                    [*suspect.public, *suspect.hidden]
                ):
                    yield suspect

    def _guarded_program(self) -> Program:
        program, guarded = self._program, self._guarded
        start = f"from grader.sandbox.child.withholding import start\nstart({list(self._rules)!r}, {GUARD!r})"
        statements = (
            replace(each, source=guarded.source(each.source, each.line, each.cell, is_kept=each.echoes))
            for each in program.statements
        )
        modules = {name: guarded.source(source, module=name) for name, source in program.modules.items()}
        return replace(
            program, statements=(Statement(f"exec({start!r}, {{}})", 1), *statements), modules=modules
        )

    def _guarded_task(self, task: Task) -> Task:
        """The answer itself may be the forbidden function, or inherit its methods."""
        public, hidden = (
            [replace(probe, source=self._guarded.probe(probe.source, task.question.id)) for probe in probes]
            for probes in (task.public, task.hidden)
        )
        question = replace(task.question, seconds=_SLOWDOWN * task.question.seconds)
        return task._replace(question=question, public=public, hidden=hidden)

    def _refusals(self, session: Session) -> list[tuple[int, int]]:
        """The place and the rule of each call that was refused since the last time."""
        (outcome,) = session.ask([Probe(f"{GUARD}.take()")], 1)
        places, rules = range(-1, len(self._guarded.places)), range(len(self._rules))
        pairs = outcome.value if isinstance(outcome.value, list) else []
        return [
            (pair[0], pair[1])
            for pair in pairs
            if isinstance(pair, list | tuple) and list(map(type, pair)) == [int, int]
            if pair[0] in places and pair[1] in rules
        ]

    def _note(self, task: Task, refusals: Sequence[tuple[int, int]]) -> Note:
        """Of several lines, the first that names the answer, or else the first of all."""
        places = [(self._guarded.places[place], self._rules[rule]) for place, rule in refusals if place >= 0]
        if not places:
            name = self._rules[refusals[0][1]] if refusals else ", ".join(self._rules)
            return Note("forbidden", {"name": name}, "somewhere")
        place, rule = min(places, key=lambda found: task.question.id not in found[0].text)
        blocks = (Block("code", printable(place.text[:_SHOWN_COLUMNS])),)
        if place.module:
            return Note(
                "forbidden", {"name": rule, "line": place.line, "module": place.module}, "module", blocks
            )
        if place.cell is not None:
            return Note("forbidden", {"name": rule, "line": place.line, "cell": place.cell}, "cell", blocks)
        return Note("forbidden", {"name": rule, "line": place.line}, "", blocks)


def _has_ended_its_child(outcome: Outcome) -> bool:
    """What that child had refused is then unknown."""
    return outcome.failure is not None and outcome.failure.kind in ("crash", "memory")


def _summary(outcomes: Iterable[Outcome]) -> list[bytes | str]:
    return [outcome.failure.type if outcome.failure else encode(outcome.value) for outcome in outcomes]
