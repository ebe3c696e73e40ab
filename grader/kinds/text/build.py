"""Compiles a free-text question."""

from grader.kinds.building import Builder, Built
from grader.kinds.text.judge import Key
from grader.kinds.text.spec import TextSpec
from grader.records.plan import Criterion
from grader.reference.workshop import Workshop


def build(name: str, spec: TextSpec, workshop: Workshop) -> Built:
    rubric = tuple(Criterion(line.points, line.text) for line in spec.rubric)
    if spec.cell or spec.module:
        from grader.kinds.placing import placed_blank, solved_of

        return Built(Key(), "", rubric=rubric, blank=placed_blank(spec, solved_of(workshop)))
    return Built(Key(), f'{name} = r"""\n"""', rubric=rubric)


BUILDER: Builder[TextSpec, Key] = Builder(build, leaks=lambda *_: ())  # there is no one right text
