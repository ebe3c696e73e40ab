"""Puts the templates, and the bundled course as a pack, into the wheel. The solutions stay out.

It is also the build backend: hatchling's own, but for what a wheel needs and an editable install does not.
"""

import os
import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling import build
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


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
        from grader.course import CourseFolder
        from grader.course.pack import write_pack
        from grader.sandbox import Sandbox

        root, pack = Path(self.root), self.scratch / "course.gradepack"
        course = CourseFolder(root)
        with Sandbox() as sandbox:
            write_pack(course, course.names(), pack, sandbox)
        build_data["force_include"] |= {
            str(pack): "grader/bundled/course.gradepack",
            str(root / "templates"): "grader/templates",
        }

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        shutil.rmtree(self.scratch)
