"""Where the templates and the bundled course are, in a wheel and in a checkout."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent.parent
_IS_WHEEL = (PACKAGE / "templates").is_dir()

TEMPLATES = (PACKAGE if _IS_WHEEL else PACKAGE.parent) / "templates"
# A wheel carries the course as a pack, which student code must not be able to read.
BUNDLED_COURSE = PACKAGE / "bundled" / "course.gradepack" if _IS_WHEEL else PACKAGE.parent
