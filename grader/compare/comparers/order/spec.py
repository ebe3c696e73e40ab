from typing import Literal

import numpy as np
from msgspec import structs

from grader.compare.comparers.building import PartsSpec
from grader.records.values import Table, Value


class Order(PartsSpec):
    """The reference's rows, columns or items, in any order."""

    each: Literal["row", "column"] = "row"

    compares = (np.ndarray, Table, list)

    def of_table(self, table: Table) -> Value:
        return structs.replace(table, row_order="free")


SPEC = Order
