"""Any result that keeps the constraints, and whose objective is within a gap of the reference's."""
