"""The instructor's folder: finding it, starting one, and adding an exercise to it."""

from pathlib import Path

from grader.course import CourseFolder, find_course
from grader.errors import InputError


def own_course(path: Path | None) -> CourseFolder:
    """Never the bundled course for want of another: it is not the user's to change."""
    course = find_course(path)
    if not isinstance(course, CourseFolder) or not (path or Path.cwd().is_relative_to(course.path)):
        raise InputError(
            "this needs a course folder, with its specs and solutions. "
            "Go to one, name it with --course, or make one with `grade init`."
        )
    return course
