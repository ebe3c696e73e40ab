"""What the instructor reads after an import: each task, how it is judged, and what needs a person."""

from grader.authoring.importing.importer import Imported
from grader.engine.tasks import task_for
from grader.kinds.registry import builder_of


def summary(imported: Imported, spec_file: str) -> str:
    rows = [("Question", "Cell", "Points", "How it is judged")]
    for task, question in zip(imported.tasks, imported.plan.questions, strict=True):
        how = builder_of(question.kind).how_judged(task_for(question).key)
        reason = f"BY A PERSON, because {task.for_a_person}"
        rows.append((task.name, str(task.cell), f"{question.points:g}", reason if task.for_a_person else how))
    widths = [max(len(row[column]) for row in rows) for column in range(3)]
    table = [
        f"{name:{widths[0]}}  {cell:>{widths[1]}}  {points:>{widths[2]}}  {how}"
        for name, cell, points, how in rows
    ]
    people = sum(bool(task.for_a_person) for task in imported.tasks)
    closing = f"Graded automatically: {len(imported.tasks) - people}. For a person: {people}."
    return "\n".join(
        [
            *imported.remarks,
            *[""] * bool(imported.remarks),
            *table,
            "",
            closing,
            f"Wrote {spec_file}. You can edit it.",
        ]
    )
