"""Whose files are whose, in a folder, a Moodle download or a Canvas download."""

import os
import re
import zipfile
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import chain
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from grader.gradebook.records import Student
from grader.gradebook.store import FILE_NAME
from grader.lms.student_files import ZIP_FAULTS, File, in_archive, in_folder, on_disk, shown
from grader.submission import is_code, is_named_for
from grader.support.errors import InputError

# Both patterns take the first id, as the rest of the name is the student's to choose.
_MOODLE = re.compile(r"(?P<folder>(?P<name>.*?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+_?)(?P<file>.*)")
_CANVAS = re.compile(
    r"(?:(?!anon_)(?P<name>[a-z\d_\x80-\U0010ffff]*?)_)?(?P<late>LATE_)?(?P<id>[1-9]\d*|anon_[A-Za-z\d]+)_"
    r"(?:(?P<attachment>[1-9]\d*)_(?P<file>.+)|(?:text|link)\.html)"
)
_UPLOADED_AGAIN = re.compile(r"-(?:\d+|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})(?=\.py$)")
_ENDING = re.compile(r"(?:\.(?:py|ipynb))*\.[^.]*$", re.IGNORECASE)
_HIDDEN = re.compile(r"\.(?!\.$).*|~.*|__MACOSX|__pycache__|Thumbs\.db|desktop\.ini")
_NOT_WORK = re.compile(r"README.*|.*\.(?:csv|tsv|xlsx?|ods|ya?ml|toml|log|gradepack)|\.\.", re.IGNORECASE)


class HandIn(Struct, frozen=True):
    student: Student
    files: Callable[[], Iterable[File]]


class Source(Struct, frozen=True):
    hand_ins: list[HandIn]
    ignored: list[str]  # what belongs to no student


class _Item(Struct, frozen=True):
    """A file or a folder at the top of the source."""

    name: str
    is_folder: bool
    files: Callable[[], Iterable[File]]


@contextmanager
def open_source(path: Path, exercises: Sequence[str], out: Path) -> Iterator[Source]:
    """`out` may lie inside the source, and is then no part of it."""
    if path.is_dir():
        if path.resolve() == out.resolve():
            raise InputError(f"--out is the folder of submissions itself. Try --out {path / 'graded'}.")
        yield _sorted_out(_folder_items(path.resolve(), out.resolve()), exercises, path)
        return
    try:
        archive = zipfile.ZipFile(path)
    except ZIP_FAULTS as error:
        raise InputError(
            f"{path} is neither a folder nor a whole zip file ({error}). Try downloading it again."
        ) from error
    with archive:
        yield _sorted_out(_archive_items(list(in_archive(archive)), exercises), exercises, path)


def _folder_items(folder: Path, out: Path) -> list[_Item]:
    items, paths = [], [folder / name for name in sorted(os.listdir(folder)) if not _HIDDEN.fullmatch(name)]
    for path in paths:
        file = on_disk(path, (shown(path.name),))
        if not file.is_folder:
            items.append(_Item(file.parts[0], False, partial(iter, (file,))))
        elif not _is_output(path, out):
            items.append(_Item(file.parts[0], True, partial(in_folder, path, out)))
    if len(paths) == len(items) == 1 and items[0].is_folder and not _MOODLE.fullmatch(items[0].name):
        inner = os.listdir(paths[0])
        if inner and all(_MOODLE.fullmatch(name) or _HIDDEN.fullmatch(name) for name in inner):
            return _folder_items(paths[0], out)  # a download, unpacked into a folder of its own
    return items


def _is_output(folder: Path, out: Path) -> bool:
    """This batch's folder, a folder that only leads to it, or an earlier batch's."""
    if folder != out and not (out.is_relative_to(folder) or os.path.isfile(folder / FILE_NAME)):
        return False
    return folder == out or not any(is_code(file.parts[-1]) for file in in_folder(folder, out))


def _archive_items(files: list[File], exercises: Sequence[str], unwrap: bool = True) -> list[_Item]:
    by_top: defaultdict[tuple[str, bool], list[File]] = defaultdict(list)
    for file in files:
        top, *rest = file.parts
        if top == "..":
            by_top["/".join(file.parts), False].append(file)
        elif rest or file.is_folder:
            by_top[top, True] += [replace(file, parts=tuple(rest))] if rest else []
        else:
            by_top[top, False].append(file)
    kept = {
        top: inside for top, inside in by_top.items() if top[0][:3] == "../" or not _HIDDEN.fullmatch(top[0])
    }
    folders = [(name, inside) for (name, is_folder), inside in kept.items() if is_folder]
    if unwrap and len(kept) == len(folders) == 1 and not _MOODLE.fullmatch(folders[0][0]):
        stems = (_ENDING.sub("", file.parts[0]).lower() for file in folders[0][1] if len(file.parts) == 1)
        if not any(stem in map(str.lower, exercises) for stem in stems):
            return _archive_items(folders[0][1], exercises, unwrap=False)  # the class's folder, zipped
    return [
        _Item(name, is_folder, partial(iter, inside)) for (name, is_folder), inside in sorted(kept.items())
    ]


def _sorted_out(items: list[_Item], exercises: Sequence[str], path: Path) -> Source:
    is_canvas = _is_canvas([item for item in items if not _is_stray(item)], exercises)
    students: dict[str, Student] = {}
    readers: defaultdict[str, list[Callable[[], Iterable[File]]]] = defaultdict(list)
    ignored = []
    for item in items:
        if item.name.startswith("../"):
            owned = None
        else:
            owned = (
                _from_moodle(item) or (_from_canvas(item) if is_canvas else None) or _plain(item, exercises)
            )
        if owned is None:
            ignored.append(item.name)
            continue
        student, name = owned
        known = students.get(student.id, student)
        if (known.origin, known.name) != (student.origin, student.name):
            raise InputError(
                f"{path}: {item.name} and another entry give the id {student.id} to different students. "
                "Grade each download into a folder of its own."
            )
        students[student.id] = known if "_assignsubmission_file" in known.folder else student
        readers[student.id].append(item.files if item.is_folder else partial(_renamed, item.files, name))
    if not students:
        raise InputError(f"{path} holds no submissions: no student's file or folder is directly in it.")
    hand_ins = [HandIn(students[each], partial(_joined, readers[each])) for each in sorted(students)]
    if is_canvas:
        hand_ins = [replace(each, files=partial(_as_uploaded, each.files, exercises)) for each in hand_ins]
    return Source(hand_ins, ignored)


def _as_uploaded(read: Callable[[], Iterable[File]], exercises: Sequence[str]) -> Iterator[File]:
    """Canvas renames `helpers.py` to `helpers-1.py` when it comes again, and the student still imports it."""
    files = list(read())
    names = [_UPLOADED_AGAIN.sub("", file.parts[-1]) for file in files]
    counts = Counter(names)
    for file, name in zip(files, names, strict=True):
        # `ex2-1.py` is the student's own spelling of ex2_1.
        is_own = any(is_named_for(e, file.parts[-1]) and not is_named_for(e, name) for e in exercises)
        yield file if is_own or counts[name] > 1 else replace(file, parts=(*file.parts[:-1], name))


def _renamed(files: Callable[[], Iterable[File]], name: str) -> Iterator[File]:
    return (replace(file, parts=(name,)) for file in files())


def _joined(readers: Sequence[Callable[[], Iterable[File]]]) -> Iterator[File]:
    return chain.from_iterable(reader() for reader in readers)


def _is_stray(item: _Item) -> bool:
    if item.is_folder or (is_code(item.name) and not item.name.startswith("../")):
        return False
    return item.name.startswith("../") or bool(
        _NOT_WORK.fullmatch(item.name) and not _CANVAS.fullmatch(item.name)
    )


def _from_moodle(item: _Item) -> tuple[Student, str] | None:
    found = _MOODLE.fullmatch(item.name)
    if not found:
        return None
    student = Student(
        found["id"] or found["name"] or item.name, found["name"], "moodle", folder=found["folder"]
    )
    return student, found["file"] or item.name


def _is_canvas(items: Sequence[_Item], exercises: Sequence[str]) -> bool:
    """Files such as `hw_2_1234_5678.py` look like Canvas's one by one, but not all together."""
    found = [match for item in items if not item.is_folder and (match := _CANVAS.fullmatch(item.name))]
    names = {match["name"] or match["id"] for match in found}
    return (
        2 * len(found) > len(items)
        and (len(names) > 1 or len({match["id"] for match in found}) == 1)
        and not any(is_named_for(each, f"{m['name']}_{m['id']}") for m in found[:9] for each in exercises)
        and not all(m["file"] and _ENDING.sub("", m["file"]).isdigit() for m in found)
    )


def _from_canvas(item: _Item) -> tuple[Student, str] | None:
    found = _CANVAS.fullmatch(item.name)
    if not found:
        return None
    student = Student(found["id"], found["name"] or "", "canvas", flagged_late=bool(found["late"]))
    return student, found["file"] or item.name


def _plain(item: _Item, exercises: Sequence[str]) -> tuple[Student, str] | None:
    if item.is_folder:
        return Student(item.name), ""
    if _is_stray(item):
        return None
    stem = _ENDING.sub("", item.name).strip() or item.name
    if len(exercises) > 1:  # one student then has several files, such as `0123_ex1.py` and `0123_ex2.py`
        names = "|".join(map(re.escape, exercises))
        stem = re.sub(rf"^(?:{names})[ _.-]+|[ _.-]+(?:{names})$", "", stem, flags=re.IGNORECASE) or stem
    return Student(stem), item.name
