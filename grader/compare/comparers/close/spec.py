from msgspec import structs

from grader.compare.comparers.building import ComparerSpec, CompareSetup
from grader.records.values import RowOrder
from grader.reference.workshop import Workshop


class Close(ComparerSpec):
    """The reference's result, to within the tolerance."""

    row_order: RowOrder = "auto"
    """Whether the rows of a DataFrame or a Series must be in the reference's order (`fixed`) or not (`free`)."""

    def build(self, setup: CompareSetup, workshop: Workshop) -> CompareSetup:
        return setup.with_tables(lambda table: structs.replace(table, row_order=self.row_order))


SPEC = Close
