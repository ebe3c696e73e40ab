"""A pack: the public plans of some exercises in one file, which is all that a student needs."""

import io
import zipfile
import zlib
from collections.abc import Mapping, Sequence
from functools import cache, cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from grader import __version__
from grader.course.interface import Course, Entry, shared
from grader.records.theme import Theme
from grader.support.errors import InputError

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from grader.records.plan import Plan
    from grader.sandbox.protocol import Runner

FORMAT = 2
MAX_ENTRY_BYTES = 256 << 20
_INDEX = "index.json"


class _Stamp(msgspec.Struct, frozen=True):
    """What the index of every format starts with."""

    format: int
    grader: str


class _Index(_Stamp, frozen=True):
    practice: bool
    theme: Theme
    exercises: list[Entry]


def _member_name(exercise: str, variant: int | None) -> str:
    return f"{exercise}.plan" if variant is None else f"{exercise}/{variant}.plan"


def _packed(course: Course, name: str, runner: "Runner") -> tuple[Entry, dict[str, bytes]]:
    from grader.course.variants import variant_faults
    from grader.records.values import encode

    plan = course.plan(name, sandbox=runner, public=True)
    if plan.variants and (faults := variant_faults(course, name, runner)):
        raise InputError("\n".join([f"{name} cannot be released:", *faults]))
    plans = [plan, *(course.variants(name, sandbox=runner, public=True) if plan.variants else ())]
    members = {_member_name(each.exercise, each.variant): encode(each) for each in plans}
    return Entry(plan.exercise, plan.title, plan.max_score), members


@cache
def _sandbox_of_worker() -> "Runner":
    """Its server ends with the worker."""
    from grader.sandbox import Sandbox

    return Sandbox()


def _packed_in_worker(course: Course, name: str) -> tuple[Entry, dict[str, bytes]]:
    return _packed(course, name, _sandbox_of_worker())


def write_pack(
    course: Course,
    names: Sequence[str],
    path: Path,
    sandbox: "Runner | None" = None,
    pool: "Executor | None" = None,
) -> None:
    """Refuses an exercise with a variant that fails its tests. With a `pool`, its processes compile."""
    from grader.support.files import write_whole

    if pool:
        parts = list(pool.map(partial(_packed_in_worker, course), names))
    else:
        with shared(sandbox) as runner:
            parts = [_packed(course, name, runner) for name in names]
    index = _Index(FORMAT, __version__, course.practice, course.theme, [entry for entry, _ in parts])
    members = {_INDEX: msgspec.json.encode(index)} | {k: v for _, own in parts for k, v in own.items()}
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for member, content in members.items():
            archive.writestr(zipfile.ZipInfo(member), content, zipfile.ZIP_DEFLATED)
    write_whole(path, packed.getvalue())


class Pack(Course):
    def __init__(self, path: Path) -> None:
        self.path = path

    def _damaged(self) -> InputError:
        return InputError(f"{self.path} is damaged, or is not a pack. Download it again.")

    def _member(self, name: str) -> bytes:
        with self.path.open("rb") as file:
            try:
                with zipfile.ZipFile(file) as archive, archive.open(name) as member:
                    content = member.read(MAX_ENTRY_BYTES + 1)
            except (zipfile.BadZipFile, zlib.error, KeyError, EOFError, OSError, RuntimeError, ValueError):
                raise self._damaged() from None
        if len(content) > MAX_ENTRY_BYTES:
            raise InputError(f"{name} in {self.path} is over the limit of {MAX_ENTRY_BYTES >> 20} MB.")
        return content

    @cached_property
    def _index(self) -> _Index:
        content = self._member(_INDEX)
        try:
            stamp = msgspec.json.decode(content, type=_Stamp)
            if stamp.format > FORMAT:
                raise InputError(
                    f"{self.path} is too new: it has format {stamp.format}, from grader {stamp.grader}, "
                    f"and this grader ({__version__}) reads format {FORMAT}. Upgrade the grader."
                )
            return msgspec.json.decode(content, type=_Index)
        except msgspec.DecodeError:
            raise self._damaged() from None

    @property
    def theme(self) -> Theme:
        return self._index.theme

    @property
    def practice(self) -> bool:
        return self._index.practice

    def names(self) -> list[str]:
        return [entry.name for entry in self._index.exercises]

    def entries(self) -> list[Entry]:
        return self._index.exercises

    def _plan(
        self, name: str, variant: int | None, sandbox: "Runner | None", public: bool, data: Mapping[str, Path]
    ) -> "Plan":
        from grader.records.plan import Plan
        from grader.records.values import decode

        try:
            plan = decode(self._member(_member_name(name, variant)), Plan)
        except msgspec.DecodeError:
            raise self._damaged() from None
        if not data:
            return plan
        from grader.course.swapping import with_data

        return with_data(plan, data)
