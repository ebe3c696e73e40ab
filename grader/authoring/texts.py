"""Every text is there in each language, and its formulas can be typeset."""

import re
from collections.abc import Iterator

from grader.authoring.subject import Subject, texts_in
from grader.compare.comparers.preparing import read_options
from grader.records.notes import Text
from grader.records.plan import Plan
from grader.render.text_faults import formula_faults, missing_translations, texts_of
from grader.spec.called import CalledSpec
from grader.spec.faults import Fault, Place


def printed_texts(plan: Plan) -> dict[Place, Text]:
    """With their numbers filled in, by their places in the spec."""
    names, texts = {question.id for question in plan.questions}, {}
    for label, text in texts_of(plan).items():
        steps = label.removeprefix(f"{plan.exercise}: ").split(".")
        is_label = "options" in steps[1:2]
        place = tuple(int(step) - 1 if step.isdigit() and not is_label else step for step in steps)
        texts[("questions", *place) if steps[0] in names and steps[1:] else place] = text
    return texts


def all_texts(subject: Subject) -> dict[Place, Text]:
    """Hints too, which a plan keeps inside its keys."""
    texts = dict(texts_in(subject.spec))
    for name, question in subject.spec.questions.items():
        if isinstance(question, CalledSpec):
            options = read_options(question.compare.by, question.compare.model_extra or {})
            texts |= dict(texts_in(options, ("questions", name, "compare")))
    texts |= printed_texts(subject.plan)
    return {place: text for place, text in texts.items() if not subject.is_quoted(text)}


def wording_faults(subject: Subject, lang: str) -> Iterator[Fault]:
    for name, question in subject.spec.questions.items():
        if not question.prompt:
            yield subject.fault(name, "it has no `prompt`. Say what is asked.")
    texts = all_texts(subject)
    places = list(texts)
    numbered = {str(number): text for number, text in enumerate(texts.values())}
    for finding in (*missing_translations(numbered, lang), *formula_faults(numbered)):
        number, _, problem = finding.partition(" ")
        if problem.startswith("has"):
            problem = (
                f"this {problem}. If you teach in one language, add `lang: en` or `lang: he` to course.yaml."
            )
        yield subject.document.fault(places[int(number)], problem)
    for place, text in texts.items():
        if re.search(r"\$[^$]*<<(?!\s)[^$]+>>", f"{text.en} {text.he}"):
            yield subject.document.fault(place, "`<<…>>` is not computed here. Write the number itself.")
