"""The verdict on an answer that is written in a notebook's cells, and not in a variable."""

from collections.abc import Mapping, Sequence

from msgspec import structs

from grader.homework.handout_answers import writing_beside
from grader.homework.written import Writing
from grader.kinds.judging import Verdict, for_a_person
from grader.records.plan import Plan, Question
from grader.records.results import NOT_FOUND
from grader.submission import Submission


def written_verdict(name: str, writing: Writing, in_code: Verdict) -> Verdict:
    """`in_code` is the verdict without these cells. No zero is given while the answer may be somewhere else."""
    if found := writing.answers.get(name):
        texts = [in_code.answer * (in_code.status == "manual"), *(each.text for each in found)]
        verdict = for_a_person("\n\n".join(filter(None, texts)))
        return structs.replace(verdict, cells=tuple(each.cell for each in found if each.cell))
    code = writing.code_below.get(name, ())
    if in_code.status in ("manual", "grader_error") or not (code or writing.everything):
        return in_code
    verdict = for_a_person("\n\n".join(each.text for each in (*code, *writing.everything)))
    clues = (note for note in in_code.notes if note.key not in ("missing", "missing.untouched"))
    return structs.replace(verdict, notes=(NOT_FOUND, *clues), cells=tuple(e.cell for e in code if e.cell))


def with_written_cells(
    plan: Plan, submission: Submission, questions: Sequence[Question], verdicts: Mapping[str, Verdict]
) -> dict[str, Verdict]:
    """For the free-text questions of an ordinary exercise."""
    writing = writing_beside(plan, submission)
    return {each.id: written_verdict(each.id, writing, verdicts[each.id]) for each in questions}
