from msgspec import structs

from grader.compare.comparers.building import ComparerSpec, CompareSetup
from grader.records.values import RowOrder, Table, Value
from grader.reference.workshop import Workshop


class Close(ComparerSpec):
    """The reference's result, to within the tolerance."""

    row_order: RowOrder = "auto"
    """Whether the rows of a DataFrame or a Series must be in the reference's order (`fixed`) or not (`free`)."""

    def build(self, setup: CompareSetup, workshop: Workshop) -> CompareSetup:
        cases = [structs.replace(case, expected=self._ordered(case.expected)) for case in setup.cases]
        return setup._replace(cases=cases)

    def _ordered(self, value: Value) -> Value:
        if isinstance(value, dict):
            return {key: self._ordered(part) for key, part in value.items()}
        if isinstance(value, list):
            return type(value)(map(self._ordered, value))
        return structs.replace(value, row_order=self.row_order) if isinstance(value, Table) else value


SPEC = Close
