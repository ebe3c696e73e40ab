from grader.compare.comparers.building import ComparerSpec


class Close(ComparerSpec):
    """The reference's result, to within the tolerance."""


SPEC = Close
