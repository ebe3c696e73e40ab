"""Where a course folder keeps its files."""

from pathlib import Path

SETTINGS = "exercises/course.yaml"


class Layout:
    path: Path

    def spec_path(self, name: str) -> Path:
        return self.path / "exercises" / f"{name}.yaml"

    def solution_path(self, name: str) -> Path:
        return self.path / "solutions" / f"{name}.py"

    def is_secret(self, file: Path) -> bool:
        """A spec, the seed, a reference solution or the course's own Python."""
        folders = [(self.path / name).resolve() for name in ("exercises", "solutions")]
        is_solved = file.suffix in (".py", ".ipynb") and file.resolve().is_relative_to(folders[1])
        return is_solved or (file.suffix in (".yaml", ".py", ".ipynb") and file.resolve().parent in folders)

    def solved_path(self, name: str) -> Path:
        """The solved notebook, of an exercise that is one."""
        return self.path / "solutions" / name / f"{name}.ipynb"
