"""Running a spec's Python beside the reference solution."""
