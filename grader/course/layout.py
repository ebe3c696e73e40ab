"""Where a course folder keeps its files."""

from pathlib import Path

SETTINGS = "exercises/course.yaml"


class Layout:
    path: Path

    def spec_path(self, name: str) -> Path:
        return self.path / "exercises" / f"{name}.yaml"

    def solution_path(self, name: str) -> Path:
        return self.path / "solutions" / f"{name}.py"
