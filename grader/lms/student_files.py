"""Students' files, in folders and in archives. Nothing is unpacked to disk, and no link is followed."""

import io
import os
import re
import stat
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath

from msgspec import Struct, msgpack

from grader.engine.blanks import is_blank
from grader.gradebook.records import digest
from grader.records.notes import Note
from grader.records.plan import Plan
from grader.submission import MAX_FILE_BYTES, Submission, choose_submission, is_clutter, is_code, is_named_for
from grader.support.printable import printable

MAX_STUDENT_BYTES = MAX_FILE_BYTES  # of one student's code, notebooks and archives, unpacked
MAX_STUDENT_FILES = 10_000
MAX_NESTING = 2  # archives inside a student's files
MAX_FOLDER_DEPTH = 20
# zipfile bounds what deflate expands to, but not bzip2 or LZMA.
_BOUNDED_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_UTF8_NAME, _ENCRYPTED = 0x800, 0x1
# cp862 has Hebrew where cp437 has accented letters. One such letter alone in a Latin word is an accent.
_ACCENTED = re.compile(rb"(?<![\x80-\x9a])(?:(?<=[A-Za-z])[\x80-\x9a](?![\x80-\x9a])|[\x80-\x9a][a-z])")
ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OverflowError)


class File(Struct, frozen=True):
    parts: tuple[str, ...]  # of its path
    size: int = 0
    read: Callable[[], bytes] = bytes
    fault: str = ""  # why it must not be read: a variant of the message `classroom.skipped`
    is_folder: bool = False


class Contents(Struct, frozen=True):
    """One student's files, by path. Those that cannot be a submission are listed without their bytes."""

    files: dict[str, bytes]
    skipped: tuple[Note, ...] = ()

    @property
    def digest(self) -> str:
        return digest(msgpack.encode((list(self.files), self.skipped)), *self.files.values())


def shown(name: str) -> str:
    """A file's name as text on one line, whatever bytes it was made of."""
    return printable(name.encode(errors="surrogateescape").decode(errors="backslashreplace")).replace(
        "\n", "\\n"
    )


def skipped(path: str, reason: str) -> Note:
    limits = {"too_large": MAX_STUDENT_BYTES // 1_000_000, "too_many": MAX_STUDENT_FILES}
    limit = {"limit": limits[reason]} if reason in limits else {}
    return Note("classroom.skipped", {"file": path[-200:], **limit}, reason)


def on_disk(path: Path, parts: tuple[str, ...]) -> File:
    try:
        status = path.lstat()
    except OSError:
        return File(parts, fault="denied")
    if stat.S_ISREG(status.st_mode):
        return File(parts, status.st_size, path.read_bytes)
    return File(parts, is_folder=True) if stat.S_ISDIR(status.st_mode) else File(parts, fault="link")


def in_folder(folder: Path, leave_out: Path, parts: tuple[str, ...] = ()) -> Iterator[File]:
    try:
        names = sorted(os.listdir(folder))
    except OSError:
        yield File(parts or (shown(folder.name),), fault="denied")
        return
    for name in names:
        if not is_clutter(name) and (path := folder / name) != leave_out:
            file = on_disk(path, (*parts, shown(name)))
            if not file.is_folder:
                yield file
            elif len(parts) < MAX_FOLDER_DEPTH:
                yield from in_folder(path, leave_out, file.parts)
            else:
                yield File(file.parts, fault="too_deep")


def in_archive(archive: zipfile.ZipFile) -> Iterator[File]:
    for member in archive.infolist():
        name = _name_of(member).replace("\\", "/")
        parts = tuple(shown(part) for part in name.split("/") if part not in ("", "."))
        if name.startswith("/"):
            parts = ("..", *parts)
        if parts:
            read = partial(_read_member, archive, member)
            yield File(parts, member.file_size, read, _fault(member, parts), name.endswith("/"))


def _name_of(member: zipfile.ZipInfo) -> str:
    """A name with no flag is in UTF-8 from macOS and Canvas, and in cp862 from a Hebrew Windows."""
    if member.flag_bits & _UTF8_NAME or member.filename != member.orig_filename.replace(os.sep, "/"):
        return member.filename  # the archive said how it is written
    written = member.filename.encode("cp437")
    try:
        return written.decode()
    except UnicodeDecodeError:
        return member.filename if _ACCENTED.search(written) else written.decode("cp862")


def _fault(member: zipfile.ZipInfo, parts: tuple[str, ...]) -> str:
    if ".." in parts:
        return "outside"
    if stat.S_ISLNK(member.external_attr >> 16):
        return "link"
    if member.flag_bits & _ENCRYPTED:
        return "encrypted"
    return "" if member.compress_type in _BOUNDED_METHODS else "method"


def _read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    with archive.open(member) as stream:
        return stream.read(member.file_size + 1)  # an unbounded read would inflate all that is really there


class _Collector:
    def __init__(self, exercises: Sequence[str]) -> None:
        self.files: dict[str, bytes] = {}
        self.skipped: list[Note] = []
        self._exercises, self._bytes_left, self._files_left = exercises, MAX_STUDENT_BYTES, MAX_STUDENT_FILES

    def collect(self, files: Iterable[File], within: tuple[str, ...] = (), depth: int = 0) -> None:
        for file in files:
            if file.is_folder or (file.fault != "outside" and any(map(is_clutter, file.parts))):
                continue
            parts = (*within, *file.parts)
            self._files_left -= 1
            if self._files_left < 0:
                self.skipped.append(skipped("/".join(parts), "too_many"))
                return
            if reason := self._take(file, parts, depth):
                self.skipped.append(skipped("/".join(parts), reason))

    def _take(self, file: File, parts: tuple[str, ...], depth: int) -> str:
        path, suffix = "/".join(parts), PurePosixPath(parts[-1]).suffix.lower()
        is_named = suffix in ("", ".txt", ".pdf") and any(is_named_for(e, parts[-1]) for e in self._exercises)
        if not (is_code(parts[-1]) or suffix == ".zip" or is_named):
            if file.fault and (not suffix or file.fault == "outside"):  # it may be a folder of code
                return file.fault
            self.files[path] = b""
            return ""
        if file.fault or file.size > self._bytes_left:
            return file.fault or "too_large"
        if suffix == ".zip" and depth == MAX_NESTING:
            return "too_deep"
        self._bytes_left -= file.size
        try:
            data = file.read()
            if suffix == ".zip":
                return self._unpack(data, parts, depth)
        except ZIP_FAULTS:
            return "damaged"
        except OSError as error:
            return "denied" if isinstance(error, PermissionError) else "damaged"
        while self.files.get(path, data) != data:  # an archive may hold two files of one name
            path = f"again/{path}"
        self.files[path] = data
        return ""

    def _unpack(self, data: bytes, parts: tuple[str, ...], depth: int) -> str:
        # Counted before zipfile builds a record for each.
        if next(islice(re.finditer(b"PK\x01\x02", data), 10 * MAX_STUDENT_FILES, None), None):
            return "too_many"
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            self.collect(in_archive(archive), parts, depth + 1)
        return ""


def read_contents(files: Iterable[File], exercises: Sequence[str]) -> Contents:
    collector = _Collector(exercises)
    collector.collect(files)
    return Contents(dict(sorted(collector.files.items())), tuple(collector.skipped[:20]))


def choose(plan: Plan, assignment: Sequence[str], contents: Contents) -> Submission | None:
    """None where nothing was handed in for this exercise, or what was could not be read."""
    exercise, files = plan.exercise, contents.files
    code = [path for path in files if is_code(_name(path))]
    if not any(is_named_for(exercise, _name(path)) for path in code):
        # Never grade a leftover in place of a file that could not be read.
        if any(_may_be_meant(exercise, note, code) for note in contents.skipped):
            return None
        others = [other for other in assignment if other != exercise]
        mine = [path for path in code if is_named_for(exercise, path)]
        mine = mine or [path for path in code if not any(is_named_for(other, path) for other in others)]
        if code and not mine:
            return None
        files = {path: data for path, data in files.items() if path in mine or path not in code}
    return choose_submission(exercise, files, partial(is_blank, plan)) if files else None


def _may_be_meant(exercise: str, skipped: Note, readable: Sequence[str]) -> bool:
    name = _name(str(skipped.params["file"]))
    return not readable or is_code(name) or is_named_for(exercise, name) or skipped.variant == "too_many"


def _name(path: str) -> str:
    return path.rpartition("/")[2]
