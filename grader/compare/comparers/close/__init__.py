"""The result is the reference's, to within the tolerance."""
