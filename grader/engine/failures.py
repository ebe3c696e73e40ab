"""Saying why an answer gave no value."""

from collections.abc import Iterator, Mapping

from grader.kinds.judging import Verdict
from grader.records.notes import Block, Note
from grader.records.plan import Question
from grader.records.program import Program
from grader.sandbox.protocol import Failure, Frame
from grader.submission import Definition, Location

_MOST_REBOUND = 3
_RECOGNISED = {
    "RecursionError": "recursion",
    "NotImplementedError": "unfinished",
    "EOFError": "input",
    "FileNotFoundError": "file",
    "ModuleNotFoundError": "module",
    "PermissionError": "confined",
    "LinAlgError": "singular",
}


def place(location: Frame | Location) -> str:
    """As a traceback has it, so it stays in English."""
    return f"line {location.line}" if location.cell is None else f"cell {location.cell}, line {location.line}"


def traceback(failure: Failure) -> tuple[Block, ...]:
    lines = []
    for frame in failure.frames:
        inside = "" if frame.function == "<module>" else f", in {frame.function}"
        lines += [
            f"{frame.file + ', ' if frame.file else ''}{place(frame)}{inside}",
            f"    {frame.source.strip()}",
        ]
    if failure.kind == "exception":
        lines.append(f"{failure.type}: {failure.message}".removesuffix(": "))
    return (Block("output", "\n".join(lines)),) if lines else ()


def explain(failure: Failure, question: Question, seconds: float) -> Verdict:
    blocks = traceback(failure)
    if failure.kind == "timeout":
        return Verdict("timeout", notes=(Note("timeout", {"seconds": seconds}, blocks=blocks),))
    if failure.kind != "exception":
        variant = "disk" if failure.type == "disk" else failure.kind
        return Verdict("error", notes=(Note("error", variant=variant, blocks=blocks),))
    if failure.type == "NameError" and failure.name == question.id and not failure.frames:
        return Verdict("missing", notes=(Note("missing", {"name": question.id}),))
    if failure.type == "TypeError" and question.signature and not failure.frames:
        fault = "value" if failure.message.endswith("not callable") else ""
        note = Note("signature", {"signature": question.signature}, fault, blocks)
    elif failure.type == "NameError" and failure.name:
        note = Note("error", {"name": failure.name}, "name", blocks)
    elif failure.type == "ValueError" and any(
        word in failure.message for word in ("broadcast", "dimension", "aligned")
    ):
        note = Note("error", variant="shapes", blocks=blocks)
    else:
        note = Note("error", {"type": failure.type}, _RECOGNISED.get(failure.type, ""), blocks)
    return Verdict("error", notes=(note,))


def rivals(name: str, definition: Definition) -> Iterator[Note]:
    """Other definitions in the file, which may be why an answer is not what its author saw."""
    if definition.earlier:
        yield Note("redefined", {"name": name, "place": place(definition.location)})
    for read, location in definition.rebound[:_MOST_REBOUND]:
        yield Note("redefined", {"name": read, "place": place(location)}, "global")


def root_cause(failure: Failure, program: Program, failures: Mapping[int, Failure]) -> Failure:
    """Where a name is undefined because the statement that binds it failed, that statement's failure."""
    for index in sorted(failures, reverse=True):
        if failure.type == "NameError" and failure.name in program.statements[index].binds:
            failure = located(index, program, failures)
    return failure


def located(index: int, program: Program, failures: Mapping[int, Failure]) -> Failure:
    """A child that had to be killed names no line, but its statement is known."""
    failure, statement = failures[index], program.statements[index]
    frame = Frame(statement.line, "<module>", statement.source.partition("\n")[0][:200], statement.cell)
    return (
        failure
        if failure.frames
        else Failure(failure.kind, failure.type, failure.message, failure.name, (frame,))
    )
