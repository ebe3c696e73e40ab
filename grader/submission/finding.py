"""Which file is the submission, in a folder or among the files that a student handed in."""

import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path, PurePosixPath

from grader.submission.layout import without_pasted_marks
from grader.submission.reading import check_size, from_bytes, read_text, refusal
from grader.submission.records import Submission, UnreadableSubmission

_CODE_FILE = re.compile(r"(.*?)(?:\.(?:py|ipynb)(?: ?\(\d+\))?)+(?:\.txt|\.json)?", re.IGNORECASE)
_CLUTTER = re.compile(r"__MACOSX|__pycache__|site-packages|venv|[.~].*|.*-checkpoint\.ipynb", re.IGNORECASE)
_LISTED_FILES = 10


def find_submission(exercise: str, folder: Path) -> Path:
    try:
        names = sorted(entry.name for entry in os.scandir(folder) if not entry.is_dir())
    except OSError as error:
        raise refusal("system", str(folder), reason=error.strerror or "") from None
    named = [name for name in names if is_code(name) and is_named_for(exercise, name)]
    # Here the student is at hand and is told which file was checked, so the exact name settles it.
    named = [name for name in named if name in (f"{exercise}.py", f"{exercise}.ipynb")] or named
    if not named:
        raise UnreadableSubmission("absent", {"exercise": exercise, "folder": str(folder.absolute())})
    if len(named) > 1:
        raise UnreadableSubmission("ambiguous", {"files": _listed(named)})
    return folder / named[0]


def read_submission(path: Path) -> Submission:
    real = Path(os.path.realpath(path))
    if os.path.islink(path) or (_in_solutions(real) and not _in_solutions(Path(os.path.abspath(path)))):
        raise refusal("link", path.name)

    def fetch(relative: PurePosixPath) -> str | None:
        sibling = real.parent / relative
        if not os.path.isfile(sibling) or sibling == real or Path(os.path.realpath(sibling)) != sibling:
            return None
        if _in_solutions(sibling) and not _in_solutions(real):
            return None
        return read_text(_read_bytes(sibling), str(relative))

    return from_bytes(_read_bytes(path), path.name, fetch)


def choose_submission(exercise: str, files: Mapping[str, bytes]) -> Submission:
    """The one submission among a student's files, which are given by relative path."""
    paths = {PurePosixPath(name.replace("\\", "/")): data for name, data in files.items()}
    kept = {path: data for path, data in sorted(paths.items()) if not any(map(is_clutter, path.parts))}
    if not kept:
        raise UnreadableSubmission("nothing", {})
    code = [path for path in kept if is_code(path.name)]
    candidates = (
        [path for path in code if is_named_for(exercise, path.name)]
        or code
        or [
            path for path in kept if is_named_for(exercise, path.name) and path.suffix in ("", ".txt", ".pdf")
        ]
    )
    if not candidates:
        raise UnreadableSubmission("none", {"exercise": exercise, "files": _listed(kept)})

    readable: dict[PurePosixPath, Submission] = {}
    refusals = []
    for path in candidates:
        try:
            readable[path] = _read_among(path, kept)
        except UnreadableSubmission as error:
            refusals.append(error)
    if not readable:
        raise refusals[0]
    imported = {name.rpartition(".")[2] for found in readable.values() for name in found.modules}
    mains = [path for path in readable if path.suffix != ".py" or path.stem not in {*imported, "__init__"}]
    distinct = {readable[path].digest: path for path in reversed(mains or list(readable))}
    if len(distinct) > 1:
        raise UnreadableSubmission("ambiguous", {"files": _listed(sorted(distinct.values()))})
    return readable[distinct.popitem()[1]]


def _read_among(path: PurePosixPath, files: Mapping[PurePosixPath, bytes]) -> Submission:
    def fetch(relative: PurePosixPath) -> str | None:
        sibling = path.parent / relative
        return read_text(files[sibling], str(relative)) if sibling in files and sibling != path else None

    return from_bytes(files[path], path.name, fetch)


def _read_bytes(path: Path) -> bytes:
    try:
        check_size(path.stat().st_size, path.name)
        if not path.is_file():
            raise refusal("not_file", str(path))
        return path.read_bytes()
    except OSError as error:
        raise refusal("system", str(path), reason=error.strerror or "") from None


def _in_solutions(path: Path) -> bool:
    return any(
        folder.name.lower() == "solutions" and (folder.parent / "exercises").is_dir()
        for folder in path.parents
    )


def is_clutter(name: str) -> bool:
    """Whether a file or folder is one that tools leave behind."""
    return bool(_CLUTTER.fullmatch(name))


def is_code(name: str) -> bool:
    return bool(_CODE_FILE.fullmatch(without_pasted_marks(name).strip())) and not is_clutter(name)


def is_named_for(exercise: str, name: str) -> bool:
    """`Copy of EX2-2 (1).ipynb` is named for ex2_2, and `ex2_21.py` is not."""
    words = r"[\W_]?".join(
        rf"{re.escape(word)}(?!\d)" if word.isdigit() else re.escape(word)
        for word in re.findall(r"\d+|[^\W\d_]+", exercise)
    )
    return bool(re.search(rf"(?<![a-z]){words}(?![a-z\d])", without_pasted_marks(name), re.IGNORECASE))


def _listed(names: Iterable[object]) -> str:
    shown = list(map(str, names))
    return ", ".join(shown[:_LISTED_FILES]) + (", …" if len(shown) > _LISTED_FILES else "")
