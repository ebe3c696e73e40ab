"""The exercise under test, and what is found about it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from grader.course import CourseFolder
from grader.course.cache import Sources
from grader.course.compiling import compile_plan
from grader.course.specs import read_exercise, shown
from grader.records.notes import Text
from grader.records.plan import Plan
from grader.records.results import QuestionResult
from grader.render.words.plain_text import TextWriter
from grader.sandbox.protocol import Runner
from grader.spec.faults import Fault, Place
from grader.spec.fields import Record
from grader.spec.question import QuestionSpec

_ACCEPTED = re.compile(r"#\s*accepted:\s*\w")
_UNGRADED: dict[str, Any] = {"theory": Text(), "statement": Text(), "figures": []}
_UNGRADED_IN_QUESTION: dict[str, Any] = dict.fromkeys(("prompt", "section", "solution", "hint"), Text()) | {
    "figures": [],
    "solution_figures": [],
    "mistakes": {},
}


@dataclass
class Findings:
    faults: list[Fault] = field(default_factory=list)
    accepted: list[Fault] = field(default_factory=list)  # faults that the author has looked at, and keeps
    equivalent: list[Fault] = field(default_factory=list)  # mutants in which no difference was found
    weak: list[Fault] = field(default_factory=list)  # tests that a student could fool
    caught: int = 0
    raised: int = 0  # of those that were caught
    stalled: int = 0  # likewise
    survived: int = 0

    def __add__(self, other: "Findings") -> "Findings":
        return Findings(
            *(mine + theirs for mine, theirs in zip(vars(self).values(), vars(other).values(), strict=True))
        )


def weighed(faults: Iterable[Fault], source: str) -> Findings:
    """For faults that take judgement: `# accepted: why` on a fault's line of `source` keeps it."""
    lines, findings = re.split(r"\r\n?|\n", source), Findings()
    for fault in faults:
        is_accepted = any(map(_ACCEPTED.search, lines[fault.line - 1 : fault.line]))
        (findings.accepted if is_accepted else findings.faults).append(fault)
    return findings


def texts_in(value: object, place: Place = ()) -> Iterator[tuple[Place, Text]]:
    """Every text of a spec, with the keys that lead to it."""
    if isinstance(value, Text):
        yield from [(place, value)] if value else []
    elif isinstance(value, Record | dict | list):
        parts = enumerate(value) if isinstance(value, list) else dict(value).items()
        for key, part in parts:
            yield from texts_in(part, (*place, key))


class Subject:
    def __init__(self, course: CourseFolder, name: str, runner: Runner) -> None:
        self.course, self.name, self.runner = course, name, runner
        self.spec, self.document = read_exercise(course, name, Sources())
        self.reference_file = shown(course.solution_path(name))

    @cached_property
    def plan(self) -> Plan:
        return self.course.plan(self.name, sandbox=self.runner)

    @cached_property
    def public(self) -> Plan:
        return self.course.plan(self.name, sandbox=self.runner, public=True)

    @property
    def spec_source(self) -> str:
        return self.course.spec_path(self.name).read_text("utf-8-sig")

    def is_quoted(self, text: Text) -> bool:
        """Whether `grade import` took it from the instructor's notebook, which is theirs to word."""
        homework = self.plan.homework
        if homework is None or (text.en and text.he and text.en != text.he):
            return False
        words = set(re.findall(r"\w+", text.get("en")))
        sources = [self.name, *(cell.source for cell in (*homework.cells, *homework.solved_cells))]
        return any(words <= set(re.findall(r"\w+", source)) for source in sources)

    def fault(self, question: str, problem: str, *place: str | int) -> Fault:
        return self.document.fault(("questions", question, *place), problem)

    def redrawn(self, seed: str, questions: dict[str, QuestionSpec]) -> Plan:
        """A plan of just these questions, with other cases and without texts."""
        kept = {
            name: questions.get(name, written).model_copy(update=_UNGRADED_IN_QUESTION)
            for name, written in self.spec.questions.items()
            if name in questions or any(each.may_read(written) for each in questions.values())
        }
        spec = self.spec.model_copy(update=_UNGRADED | {"questions": kept})
        return compile_plan(
            self.course, self.name, Sources(), self.runner, public=False, reseed=seed, spec=spec
        )

    def told(self, result: QuestionResult) -> str:
        """What a student would read, on one line."""
        writer = TextWriter("en", self.course.theme)
        said = [writer.by_language(note)["en"] for note in result.feedback if note.code != "case"]
        evidence = [
            " ".join("; ".join(text.splitlines()) for _, text in writer.block_pieces(block))
            for note in result.feedback
            for block in note.blocks
        ]
        return "\n".join(
            " ".join(line.split())[:400] for line in (" ".join(said) or result.status, *evidence)
        )
