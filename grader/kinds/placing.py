"""Where in the blank notebook a question is, for the kinds that can be asked there."""

from grader.homework.recording import label
from grader.homework.solved import Solved
from grader.homework.source_text import definitions
from grader.records.homework import Blank
from grader.reference.workshop import Workshop
from grader.spec.faults import BuildError, suggest
from grader.spec.question import PlacedSpec


def solved_of(workshop: Workshop) -> Solved:
    if workshop.solved is None:
        raise BuildError(
            "this question is in a notebook, so the exercise needs `notebook`. `grade import` writes both."
        )
    return workshop.solved


def placed_blank(spec: PlacedSpec, solved: Solved) -> Blank:
    homework, cell = solved.homework, spec.cell
    calls = solved.calls(cell, spec.module, spec.function) if spec.function else []
    if spec.module:
        if spec.module not in homework.solved_modules:
            raise BuildError(
                f"the solved notebook imports no such module. {suggest(spec.module, homework.solved_modules)}",
                "module",
            )
        source, cell = (
            homework.solved_modules[spec.module],
            min((call.cell for call in calls), default=len(homework.cells) + 1),
        )
    elif not 0 < cell <= len(homework.cells):
        raise BuildError(f"the blank notebook has cells 1 to {len(homework.cells)}.", "cell")
    else:
        source = "\n".join(
            each.source for group in solved.notebook.groups if cell == group.place for each in group.cells
        )
    is_class = any(name.startswith(f"{spec.function}.") for name in definitions(source))
    key = label(spec.cell, spec.module, spec.function)
    ranks = (rank for name, rank in solved.recording.returned.items() if f"{name}.".startswith(f"{key}."))
    return Blank(
        cell, function=spec.function, module=spec.module, is_whole_class=is_class, rank=min(ranks, default=0)
    )
