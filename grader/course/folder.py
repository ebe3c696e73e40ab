"""The instructor's folder: specs, solutions and the seed. Only compiling imports YAML or pydantic."""

import re
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec

from grader.course.cache import Sources, cached
from grader.course.interface import Course, Entry, shared
from grader.course.layout import Layout
from grader.records.theme import Theme
from grader.support.errors import InputError

if TYPE_CHECKING:
    from grader.records.plan import Plan
    from grader.sandbox.protocol import Runner

_TEMPLATE_ENDINGS = (".html", ".css", ".js", ".svg", ".typ", ".toml", ".md", ".j2")


class CourseFolder(Layout, Course):
    def __init__(self, path: Path, public: bool = False) -> None:
        self.path = path
        self._public = public

    def names(self) -> list[str]:
        stems = [path.stem for path in (self.path / "exercises").glob("[!._]*.yaml") if path.stem != "course"]
        return sorted(stems, key=lambda stem: re.sub(r"\d+", lambda digits: digits[0].zfill(9), stem))

    @cached_property
    def _settings(self) -> tuple[Theme, bool]:
        def make(sources: Sources) -> bytes:
            from grader.course.specs import read_settings, theme_of

            settings, document = read_settings(self, sources)
            return msgspec.msgpack.encode((theme_of(self, settings, document, sources), settings.practice))

        return msgspec.msgpack.decode(cached(("settings", self.path), make), type=tuple[Theme, bool])

    @property
    def practice(self) -> bool:
        return self._settings[1]

    @cached_property
    def theme(self) -> Theme:
        folder, overrides = self.path / "templates", {}
        # In a checkout of the grader itself, these are its own templates.
        for path in (
            folder.rglob("[!.]*") if not (self.path / "grader" / "support" / "resources.py").is_file() else ()
        ):
            if path.suffix in _TEMPLATE_ENDINGS and path.is_file():
                try:
                    overrides[path.relative_to(folder).as_posix()] = path.read_text("utf-8-sig")
                except UnicodeDecodeError:
                    raise InputError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
        return msgspec.structs.replace(self._settings[0], overrides=dict(sorted(overrides.items())))

    def entries(self) -> list[Entry]:
        names = self.names()

        def make(sources: Sources) -> bytes:
            from grader.course.specs import read_entries

            return msgspec.msgpack.encode(read_entries(self, names, sources))

        return msgspec.msgpack.decode(cached(("entries", self.path), make, " ".join(names)), type=list[Entry])

    def plan_to_read(self, name: str, **options: Any) -> "Plan":
        """A solved notebook is not run for this: it may take minutes, or need a library that is not here."""
        name = self.resolve(name)
        if options.get("data") or not self.solved_path(name).is_file():
            return self.plan(name, **options)
        from grader.course.compiling import compile_plan

        public = self._public or options.get("public", False)
        with shared(options.get("sandbox")) as runner:
            return compile_plan(self, name, Sources(), runner, public=public, to_read=True)

    def _plan(
        self, name: str, variant: int | None, sandbox: "Runner | None", public: bool, data: Mapping[str, Path]
    ) -> "Plan":
        import numpy as np

        from grader.records.plan import Plan
        from grader.records.values import decode, encode

        public = public or self._public
        files = {dataset: path.resolve() for dataset, path in data.items()}

        def make(sources: Sources) -> bytes:
            with shared(sandbox) as runner:
                from grader.course.compiling import compile_plan

                return encode(
                    compile_plan(self, name, sources, runner, public=public, data=files, variant=variant)
                )

        return decode(
            cached(("plan", self.path, name, variant, public, sorted(files.items())), make, np.__version__),
            Plan,
        )
