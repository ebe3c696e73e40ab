"""Puts the templates, and the bundled course as a pack, into the wheel. The solutions stay out.

It is also the build backend: hatchling's own, but for what a wheel needs and an editable install does not.
"""

import os
import shutil
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

from hatchling import build
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

_MOST_WORKERS = 4  # each has to import the compiler


def __getattr__(name: str) -> Any:
    return getattr(build, name)


def get_requires_for_build_wheel(config_settings: dict[str, Any] | None = None) -> list[str]:
    """Compiling the bundled homework runs its solved notebook."""
    return [*build.get_requires_for_build_wheel(config_settings), "matplotlib", "pandas"]


class BundleCourse(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self.scratch = Path(tempfile.mkdtemp())
        if version == "editable":  # it reads the checkout itself
            return
        sys.path.insert(0, self.root)
        os.environ.setdefault("GRADER_CACHE", str(self.scratch / "plans"))
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        from grader.course import CourseFolder
        from grader.course.pack import write_pack

        root, pack = Path(self.root), self.scratch / "course.gradepack"
        course = CourseFolder(root)
        with ProcessPoolExecutor(min(os.cpu_count() or 1, _MOST_WORKERS)) as pool:
            write_pack(course, course.names(), pack, pool=pool)
        build_data["force_include"] |= {
            str(pack): "grader/bundled/course.gradepack",
            str(root / "templates"): "grader/templates",
        }

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        shutil.rmtree(self.scratch)
