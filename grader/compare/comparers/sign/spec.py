from typing import Literal

import numpy as np

from grader.compare.comparers.building import PartsSpec


class Sign(PartsSpec):
    """The reference's result, but that each row or column may be negated."""

    each: Literal["row", "column", "whole"] = "row"

    compares = (np.ndarray,)


SPEC = Sign
