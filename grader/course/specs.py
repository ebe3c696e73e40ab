"""Reading a course folder's YAML files."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import TypeVar

from grader.course.cache import Sources
from grader.course.interface import Entry
from grader.course.layout import SETTINGS, Layout
from grader.kinds.exercise_spec import ExerciseSpec
from grader.records.theme import Theme
from grader.spec.document import Document
from grader.spec.exercise import CourseSpec
from grader.spec.faults import SpecError
from grader.spec.fields import Record
from grader.spec.loading import load

R = TypeVar("R", bound=Record)
_LOGO_TYPES = {".png": "png", ".jpg": "jpeg", ".jpeg": "jpeg", ".svg": "svg"}


def shown(path: Path) -> str:
    """Short where the file is below the working folder."""
    return str(path).removeprefix(os.getcwd() + os.sep)


def _read(model: type[R], path: Path, sources: Sources) -> tuple[R, Document]:
    return load(model, sources.read(path) or b"", shown(path))


def read_settings(course: Layout, sources: Sources) -> tuple[CourseSpec, Document]:
    settings, document = _read(CourseSpec, course.path / SETTINGS, sources)
    if not (settings.seed or settings.practice):
        problem = "without a `seed`, anyone could draw the hidden cases. Add `seed:` with a long random text."
        raise SpecError([document.fault(("seed",), problem)])
    return settings, document


def read_exercise(course: Layout, name: str, sources: Sources) -> tuple[ExerciseSpec, Document]:
    return _read(ExerciseSpec, course.spec_path(name), sources)


def theme_of(course: Layout, settings: CourseSpec, document: Document, sources: Sources) -> Theme:
    if not settings.logo:
        return Theme(settings.name, lang=settings.lang)
    path = course.path / "exercises" / settings.logo
    logo_type = _LOGO_TYPES.get(path.suffix.lower())
    logo = sources.read(path) if logo_type else None
    if not (logo and logo_type):
        raise SpecError(
            [document.fault(("logo",), f"{shown(path)} is not there, or not a PNG, JPEG or SVG file.")]
        )
    return Theme(settings.name, logo, logo_type, lang=settings.lang)


def read_entries(course: Layout, names: Iterable[str], sources: Sources) -> list[Entry]:
    entries, faults = [], []
    for name in names:
        try:
            spec, _ = read_exercise(course, name, sources)
            entries.append(
                Entry(
                    name, spec.title, round(sum(q.points for q in spec.questions.values() if not q.bonus), 6)
                )
            )
        except SpecError as error:
            faults += error.faults
    if faults:
        raise SpecError(faults)
    return entries
