"""An instructor's own notebook as students get it: a cell on top that sets up, and one at the end that checks."""

import json
from typing import Any

from grader.homework.grouping import is_added_by_release
from grader.records.homework import Cell
from grader.records.plan import Plan
from grader.records.theme import Theme
from grader.render.words.messages import Catalogue, languages_of
from grader.support.notebook_files import notebook_bytes, stored_cell


def released_notebook(plan: Plan, lang: str, theme: Theme | None = None, prelude: str = "") -> str:
    """The solved notebook if the plan has it, and otherwise the blank.

    No Markdown is added, as it could be taken for a written answer.
    """
    assert plan.homework
    notebook = json.loads(plan.homework.notebook.decode("utf-8-sig", "replace"), strict=False)
    given = dict(zip(plan.homework.cells, notebook["cells"], strict=True))  # with their metadata and images

    def stored(cell: Cell) -> dict[str, Any]:
        identity = cell.id or f"solved-{cell.number}"
        return stored_cell(cell.source, cell.is_prose, identity * (notebook.get("nbformat_minor", 0) >= 5))

    def added(name: str, message: str, code: str) -> Cell:
        comments = [f"# {Catalogue(each, theme).say(message)}" for each in languages_of(lang)]
        return Cell(None, "\n".join([*comments, code]), f"grader-{name}")

    language = "" if lang == "en" else f', lang="{lang}"'
    own = plan.homework.solved_cells or plan.homework.cells
    cells = [
        *([added("set-up", "handout.run_first", prelude)] if prelude else []),
        *(cell for cell in own if not is_added_by_release(cell)),  # it may come from an earlier release
        added("check", "handout.run_to_check", f'import grader\n\ngrader.check("{plan.exercise}"{language})'),
    ]
    notebook["cells"] = [given.get(cell) or stored(cell) for cell in cells]
    return notebook_bytes(notebook).decode()
