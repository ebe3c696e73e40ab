from grader.compare.comparers.building import ComparerSpec, CompareSetup
from grader.reference.workshop import Workshop


class Span(ComparerSpec):
    """Columns that span what the reference's do."""

    terms: list[str] = []
    """Names for the reference's columns, where they are not monomials."""

    def build(self, setup: CompareSetup, workshop: Workshop) -> CompareSetup:
        return setup._replace(options={"terms": []}) if workshop.secret else setup


SPEC = Span
