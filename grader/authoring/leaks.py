"""What students see gives no typed answer away, and no constant passes a function's public cases."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from msgspec import structs

from grader.authoring.subject import Subject, texts_in
from grader.authoring.texts import all_texts
from grader.compare.values import leaves
from grader.engine.grading import task_for
from grader.kinds.formula import judge as formula
from grader.kinds.function import judge as function
from grader.kinds.value import judge as value
from grader.records.notes import Text
from grader.records.values import Array
from grader.render.markup import document
from grader.spec.faults import Fault, Place

_PRIVATE = {"solution", "solution_figures", "rubric"}
_TELLING_DIGITS = 3  # fewer turn up in any text by chance
_DECIMAL = r"\d+(?:\.\d+)?(?:e-?\d+)?"
_NUMBER = re.compile(rf"(?<![\d.])([-−]\s*)?({_DECIMAL})(?:\s*/\s*({_DECIMAL}))?")
_FRACTION = re.compile(rf"\\[dt]?frac\{{([-−]?{_DECIMAL})\}}\{{({_DECIMAL})\}}")
_RELATION = re.compile(r"=|\\approx|\\q?quad|\\\\|&")


class _Number(NamedTuple):
    value: float
    digits: int  # that tell something: 0 and 1 have none


def leak_faults(subject: Subject) -> Iterator[Fault]:
    texts = {place: text for place, text in all_texts(subject).items() if _is_public(place)}
    texts["setup",] = Text(subject.spec.setup)
    numbers = {place: [_numbers_in(text.en), _numbers_in(text.he)] for place, text in texts.items()}
    for question in subject.plan.questions:
        name, key = question.id, task_for(question).key
        places: list[Place] = []
        if isinstance(key, value.Key):
            places += [place for place, found in numbers.items() if any(_states(run, key) for run in found)]
            places += _computed_in(subject, name)
            places += [("questions", other, "cases") for other in _cases_giving(subject, key.expected)]
        elif isinstance(key, formula.Key):
            places += [place for place, text in texts.items() if _passes_as(text, key)]
        elif question.kind == "choice":
            label = "|".join(map(re.escape, key.right))
            stated = re.compile(
                rf"\b{name}\s*=\s*[\['\"]*({label})['\"\]]*(?![\w'\"])(?!`?,? *(or|או|/|\|))", re.I
            )
            places += [place for place, text in texts.items() if stated.search(f"{text.en}\n{text.he}")]
        for place in dict.fromkeys(places):
            yield subject.document.fault(
                place, f"students see this, and it gives away the answer to `{name}`."
            )


def constant_faults(subject: Subject) -> Iterator[Fault]:
    for question in subject.plan.questions:
        key = task_for(question).key
        if not isinstance(key, function.Key):
            continue
        cases = [case for case in key.cases if not (case.hidden or case.edge)]
        if cases[0].sent(key.call) and any(
            all(function.fault_in(constant.expected, case, key) is None for case in cases)
            for constant in cases
        ):
            problem = "one constant passes every public case. Add a case with another result."
            yield subject.fault(question.id, problem)


def _is_public(place: Place) -> bool:
    return not (place[0] == "questions" and place[2] in _PRIVATE)


def _digits(written: str) -> int:
    digits = written.partition("e")[0].replace(".", "").strip("0")
    return 0 if digits == "1" else len(digits)


def _numbers_in(text: str) -> list[_Number]:
    return [
        _Number(
            (-1 if sign else 1) * float(top) / (float(bottom or 1) or np.nan), _digits(top) + _digits(bottom)
        )
        for sign, top, bottom in _NUMBER.findall(_FRACTION.sub(r"\1/\2 ", text))
    ]


def _states(numbers: list[_Number], key: value.Key) -> bool:
    """Numbers in a row, perhaps behind a common factor, that would pass as the answer."""
    expected = key.expected.ravel()
    for start in range(len(numbers) - expected.size + 1):
        run = numbers[start : start + expected.size]
        factors = [_Number(1, 0), *(numbers[start - 1 : start] if start and expected.size > 1 else [])]
        for factor in factors if sum(number.digits for number in run) >= _TELLING_DIGITS else ():
            if key.precision.agrees(factor.value * np.array([number.value for number in run]), expected):
                return True
    return False


def _computed_in(subject: Subject, name: str) -> Iterator[Place]:
    for place, text in texts_in(subject.spec):
        if _is_public(place) and re.search(rf"<<{name}\s*(>>|,)", text.en + text.he):
            yield place


def _cases_giving(subject: Subject, answer: Array) -> Iterator[str]:
    if sum(_digits(f"{abs(entry):.6g}") for entry in answer.flat) < _TELLING_DIGITS + 1:
        return
    for question in subject.public.questions:
        key = task_for(question).key
        results = [case.expected for case in key.cases] if isinstance(key, function.Key) else []
        for result in leaves(results):
            fits = isinstance(result, np.ndarray) and result.size == answer.size
            if fits and np.allclose(result.ravel(), answer.ravel(), 0, 2e-5 * np.abs(answer).max()):
                yield question.id


def _passes_as(text: Text, key: formula.Key) -> bool:
    """Some formula of the text, or one side of an equation in it, would get the marks if it were copied."""
    if key.expected is None or not key.expected.args:
        return False
    nodes = (node for markdown in (text.en, text.he) for node in document.walk(document.parse(markdown)))
    sources = {node.text for node in nodes if node.tag in ("math", "display", "code")}
    sides = {side.strip(" \n.,") for source in sources for side in (source, *_RELATION.split(source))}
    plain = structs.replace(key, mistakes=())
    return any(formula.judge_text(plain, side).status == "passed" for side in sides if side)
