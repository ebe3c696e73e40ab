"""What a handout shows of homework that is a notebook."""

from msgspec import Struct

from grader.homework.matching import match_cells
from grader.records.homework import Cell
from grader.records.plan import Plan, Question


class Passage(Struct, frozen=True):
    """A cell or a module, and the questions that are answered in it."""

    source: str
    is_prose: bool
    questions: list[Question]
    module: str = ""


def passages(plan: Plan) -> list[Passage]:
    """Of the solved notebook if the plan has it, and otherwise of the blank."""
    if (homework := plan.homework) is None:
        return []
    blanks = [(question, question.blank) for question in plan.questions if question.blank]
    cells = homework.solved_cells or homework.cells
    found = match_cells(homework.cells, cells) if homework.solved_cells else {}

    def asked_in(at: int) -> list[Question]:
        return [q for q, its in blanks if not its.module and found.get(its.cell - 1, its.cell - 1) == at]

    shown = [
        Passage(_without_title(cell, plan) if not at else cell.source, cell.is_prose, asked_in(at))
        for at, cell in enumerate(cells)
    ]
    for name, source in (homework.solved_modules or homework.modules).items():
        if questions := [question for question, blank in blanks if blank.module == name]:
            shown.append(Passage(source, False, questions, name.replace(".", "/") + ".py"))
    return [each for each in shown if each.source.strip() or each.questions]


def _without_title(cell: Cell, plan: Plan) -> str:
    """The sheet has its own heading."""
    titles = {plan.title.en, plan.title.he}
    lines = cell.source.split("\n")
    return "\n".join(line for line in lines if not (line[:1] == "#" and line.strip("# ") in titles))
