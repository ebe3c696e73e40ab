"""What students see gives no typed answer away, and no constant passes a function's public cases."""

from collections.abc import Iterable, Iterator
from contextlib import closing

from grader.authoring.subject import Subject, texts_in
from grader.authoring.texts import all_texts
from grader.compare.case_set import CaseSet
from grader.compare.referee import Referees
from grader.engine.tasks import task_for
from grader.kinds.building import Published
from grader.kinds.registry import builder_of
from grader.records.notes import Text
from grader.render.markup import document
from grader.spec.faults import Fault, Place

_PRIVATE = {"solution", "solution_figures", "rubric"}


def leak_faults(subject: Subject) -> Iterator[Fault]:
    keys = {question.id: task_for(question).key for question in subject.public.questions}
    published = Published(
        _public(all_texts(subject).items()) | {("setup",): Text(subject.spec.setup)},
        _public((place, text) for place, text in texts_in(subject.spec) if not subject.is_quoted(text)),
        _formulas_in,
        {
            ("questions", name, "cases"): [case.expected for case in key.cases]
            for name, key in keys.items()
            if isinstance(key, CaseSet)
        },
    )
    for question in subject.plan.questions:
        problem = f"students see this, and it gives away the answer to `{question.id}`."
        for place in dict.fromkeys(
            builder_of(question.kind).leaks(question.id, task_for(question).key, published)
        ):
            yield subject.document.fault(place, problem)


def constant_faults(subject: Subject) -> Iterator[Fault]:
    for question in subject.plan.questions:
        key = task_for(question).key
        if not isinstance(key, CaseSet):
            continue
        cases = [case for case in key.cases if not (case.hidden or case.edge)]
        with closing(Referees(subject.runner)) as referee:
            is_too_easy = cases[0].sent(key.call) and not all(
                key.first_fault([constant.expected] * len(cases), cases, referee) for constant in cases
            )
        if is_too_easy:
            problem = "one constant passes every public case. Add a case with another result."
            yield subject.fault(question.id, problem)


def _public(texts: Iterable[tuple[Place, Text]]) -> dict[Place, Text]:
    return {place: text for place, text in texts if not (place[0] == "questions" and place[2] in _PRIVATE)}


def _formulas_in(text: Text) -> set[str]:
    nodes = (node for markdown in (text.en, text.he) for node in document.walk(document.parse(markdown)))
    return {node.text for node in nodes if node.tag in ("math", "display", "code")}
