"""The instructor's folder: finding it, starting one, and adding an exercise to it."""

import re
import secrets
import sys
from collections.abc import Collection, Mapping
from pathlib import Path

from grader.course import CourseFolder, find_course
from grader.course.layout import SETTINGS
from grader.support.errors import InputError
from grader.support.resources import TEMPLATES

WORKED = "variance"
SCHEMA = "exercises/schema.json"
_SCHEMA_LINE = "# yaml-language-server: $schema=schema.json\n"
_NAME = re.compile(r"[A-Za-z][A-Za-z0-9_-]{0,63}")
# A student's NAME.py would be imported in place of these.
_MODULES = {*sys.stdlib_module_names, "grader", "matplotlib", "numpy", "pandas", "scipy", "sklearn", "sympy"}


def own_course(path: Path | None) -> CourseFolder:
    """Never the bundled course for want of another: it is not the user's to change."""
    course = find_course(path)
    if not isinstance(course, CourseFolder) or not (path or Path.cwd().is_relative_to(course.path)):
        raise InputError(
            "this needs a course folder, with its specs and solutions. "
            "Go to one, name it with --course, or make one with `grade init`."
        )
    return course


def start_course(folder: Path) -> list[Path]:
    """A README or a .gitignore that is there, as in a new repository, is kept."""
    from grader.authoring.schema import schema_text

    if (folder / SETTINGS).exists():
        raise InputError(f"{folder} is already a course. `grade new NAME` adds an exercise to it.")
    course = CourseFolder(folder)
    extras = {folder / "README.md": _template("README.md"), folder / ".gitignore": _template("gitignore")}
    return _create(
        {
            course.spec_path(WORKED): _SCHEMA_LINE + _template("worked.yaml"),
            course.solution_path(WORKED): _template("worked.py"),
            course.solution_path(WORKED).with_suffix("") / "right_pairs.py": _template("worked_otherwise.py"),
            folder / SCHEMA: schema_text(),
            **{path: text for path, text in extras.items() if not path.exists()},
            folder / SETTINGS: _template("course.yaml").replace("SEED", secrets.token_hex(32)),
        }
    )


def check_name(name: str, commands: Collection[str]) -> None:
    if not _NAME.fullmatch(name):
        raise InputError(
            f"`{name}` cannot name an exercise. Use up to 64 English letters, digits, _ and -, a letter first."
        )
    if name.lower() in (*commands, "course"):
        what = "the course's settings" if name.lower() == "course" else "a command of `grade`"
        raise InputError(f"`{name}` is the name of {what}. Choose another, such as `ex_{name}`.")
    if name in _MODULES:
        raise InputError(
            f"a student's {name}.py would hide Python's `{name}`. Choose another, such as `ex_{name}`."
        )


def add_exercise(course: CourseFolder, name: str, commands: Collection[str]) -> list[Path]:
    check_name(name, commands)
    for known in course.names():
        if known.lower() == name.lower():
            raise InputError(f"{course.spec_path(known)} already exists. Nothing was written.")
    heading = _SCHEMA_LINE if (course.path / SCHEMA).is_file() else ""
    return _create(
        {
            course.spec_path(name): heading + _template("new.yaml"),
            course.solution_path(name): _template("new.py"),
        }
    )


def _template(name: str) -> str:
    return (TEMPLATES / "course" / name).read_text("utf-8")


def _create(files: Mapping[Path, str]) -> list[Path]:
    for path in files:
        if path.exists() or path.is_symlink():
            raise InputError(f"{path} already exists. Nothing was written.")
    for path in files:
        path.parent.mkdir(parents=True, exist_ok=True)
    for path, text in files.items():
        with path.open("x", encoding="utf-8", newline="\n") as file:
            file.write(text)
    return list(files)
