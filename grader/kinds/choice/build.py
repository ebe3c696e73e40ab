"""Compiles a choice."""

import re
from collections.abc import Iterator

from grader.kinds.building import Builder, Built, Published
from grader.kinds.choice.judge import Key, read_choice
from grader.kinds.choice.spec import ChoiceSpec
from grader.kinds.judging import Mistake
from grader.records.values import Value
from grader.reference.workshop import Workshop
from grader.spec.faults import BuildError, Place


def build(name: str, spec: ChoiceSpec, workshop: Workshop) -> Built:

    form = Key(list(spec.options), isinstance(spec.expect, list), None)

    def chosen(answer: Value, *place: str) -> list[str]:
        if (labels := read_choice(answer, form)) is None:
            raise BuildError(f"write {', '.join(form.labels) or 'true or false'} here, as `answer`.", *place)
        return labels

    mistakes = [
        Mistake(t, m.hint, m.credit, chosen(m.answer, "mistakes", t)) for t, m in spec.mistakes.items()
    ]
    key = Key(form.labels, form.several, chosen(spec.expect, "expect"), mistakes)
    quoted = [f'"{label}"' for label in form.labels]
    usage = f"[…] ⊆ [{', '.join(quoted)}]" if form.several else " | ".join(quoted or ["True", "False"])
    return Built(form if workshop.secret else key, f"{name} = None  # {usage}", options=spec.options)


def leaks(name: str, key: Key, published: Published) -> Iterator[Place]:
    label = "|".join(map(re.escape, key.right or ()))
    stated = re.compile(rf"\b{name}\s*=\s*[\['\"]*({label})['\"\]]*(?![\w'\"])(?!`?,? *(or|או|/|\|))", re.I)
    return (place for place, text in published.texts.items() if stated.search(f"{text.en}\n{text.he}"))


BUILDER = Builder(build, leaks)
