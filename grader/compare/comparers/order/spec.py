from typing import Literal

import numpy as np

from grader.compare.comparers.building import PartsSpec


class Order(PartsSpec):
    """The reference's rows, columns or items, in any order."""

    each: Literal["row", "column"] = "row"

    compares = (np.ndarray, list)


SPEC = Order
