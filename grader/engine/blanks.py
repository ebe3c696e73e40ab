"""Telling a file that is still as it was handed out from one that a student has worked in."""

from grader.records.plan import Plan, Question
from grader.submission import Submission, analyse


def is_blank(plan: Plan, submission: Submission) -> bool:
    if homework := plan.homework:
        from grader.homework.grouping import is_added_by_release

        given = {cell.source.strip() for cell in homework.cells} | {""}
        cells = (*submission.cells, *submission.prose)
        return submission.modules.items() <= homework.modules.items() and all(
            cell.source.strip() in given or is_added_by_release(cell) for cell in cells
        )
    analysis = analyse(submission, [question.id for question in plan.questions])

    def is_answered(question: Question) -> bool:
        definition = analysis.definitions.get(question.id)
        if definition is None:  # a starter has every name, and a notebook that only asks for an id has none
            return bool(analysis.definitions) or analysis.may_be_bound_unseen(question.id)
        source = analysis.program.statements[definition.last].source
        return not (definition.is_stub or source.strip() == question.starter.strip())

    if any(map(is_answered, plan.questions)):
        return False
    from grader.homework.handout_answers import writing_beside

    return not writing_beside(plan, submission).everything
