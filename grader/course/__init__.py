"""Finding a course, and getting its plans."""

from pathlib import Path

from grader.course.folder import CourseFolder
from grader.course.interface import Course, Entry
from grader.course.layout import SETTINGS
from grader.support.errors import InputError
from grader.support.resources import BUNDLED_COURSE

__all__ = ["PACK_SUFFIX", "Course", "CourseFolder", "Entry", "find_course"]

PACK_SUFFIX = ".gradepack"


def find_course(path: Path | None = None) -> Course:
    """The course at `path`; without one, the nearest at or above the working folder, or else the bundled one."""
    if path is not None:
        course = _course_at(path.resolve())
        if course is None:
            raise InputError(f"{path} is not a course: it holds neither {SETTINGS} nor a {PACK_SUFFIX} file.")
        return course
    here = Path.cwd()
    nearest = next(filter(None, map(_course_at, (here, *here.parents))), None)
    if nearest:
        return nearest
    return CourseFolder(BUNDLED_COURSE, public=True) if BUNDLED_COURSE.is_dir() else _pack(BUNDLED_COURSE)


def _course_at(path: Path) -> Course | None:
    if path.is_file():
        return _pack(path)
    if (path / SETTINGS).is_file():
        return CourseFolder(path)
    packs = sorted(pack for pack in path.glob(f"*{PACK_SUFFIX}") if not pack.name.startswith("."))
    if len(packs) > 1:
        raise InputError(
            f"{path} holds several packs ({', '.join(p.name for p in packs)}). Choose one with --course."
        )
    return _pack(packs[0]) if packs else None


def _pack(path: Path) -> Course:
    from grader.course.pack import Pack

    return Pack(path)
