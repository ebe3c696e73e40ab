"""Which file is the submission, in a folder or among the files that a student handed in."""

import ast
import os
import re
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from pathlib import Path, PurePosixPath

from msgspec.structs import replace

from grader.submission.layout import without_pasted_marks
from grader.submission.parsing import parse_cells
from grader.submission.reading import check_size, from_bytes, read_text, refusal
from grader.submission.records import Submission, UnreadableSubmission
from grader.submission.siblings import python_files

_CODE_FILE = re.compile(r"(.*?)(?:\.(?:py|ipynb)(?: ?\(\d+\))?)+(?:\.txt|\.json)?", re.IGNORECASE)
_CLUTTER = re.compile(r"__MACOSX|__pycache__|site-packages|venv|[.~].*|.*-checkpoint\.ipynb", re.IGNORECASE)
_AUXILIARY = re.compile(
    r"(?:^|[\W_])(?:tests?|conftest|utils?|helpers?|__init__)[\W_](?:.*\.)?py$", re.IGNORECASE
)
_HOLDS_NO_WORK = ("empty", "no_code", "format")
_LISTED_FILES = 10
# Whether a file is still as it was handed out. A release has a starter, and a notebook in each language.
IsBlank = Callable[[Submission], bool]


def find_submission(exercise: str, folder: Path, is_blank: IsBlank = lambda _: False) -> Path:
    try:
        names = sorted(entry.name for entry in os.scandir(folder) if not entry.is_dir())
    except OSError as error:
        raise refusal("system", str(folder), reason=error.strerror or "") from None
    named = [name for name in names if is_code(name) and is_named_for(exercise, name)]
    exact = [name for name in named if name in (f"{exercise}.py", f"{exercise}.ipynb")]

    def is_begun(name: str) -> bool:
        try:
            return not is_blank(read_submission(folder / name))
        except UnreadableSubmission:
            return True

    if len(named) > 1:
        # Here the student is at hand and is told which file was checked, so the exact name settles it.
        named = [*filter(is_begun, exact)] or [*filter(is_begun, named)] or (exact or named)[:1]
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

    return from_bytes(_read_bytes(path), path.name, fetch, partial(python_files, real.parent))


def choose_submission(
    exercise: str, files: Mapping[str, bytes], is_blank: IsBlank = lambda _: False
) -> Submission:
    """The one submission among a student's files, which are given by relative path."""
    paths = sorted((PurePosixPath(name.replace("\\", "/")), data) for name, data in files.items())
    kept = {path: data for path, data in paths if not any(map(is_clutter, path.parts))}
    readable: dict[PurePosixPath, Submission] = {}
    refused: dict[PurePosixPath, UnreadableSubmission] = {}
    for path in _candidates(exercise, list(kept)):
        try:
            readable[path] = _read_among(path, kept)
        except UnreadableSubmission as error:
            refused[path] = error
    if not readable:
        raise next(iter(refused.values()))

    texts = [path for path in readable if readable[path].is_only_text]
    rivals = [path for path in readable if not _is_module_of_another(exercise, path, readable)] or [*readable]
    rivals = [path for path in rivals if path not in texts] or texts
    if len(rivals) > 1:
        rivals = [path for path in rivals if not is_blank(readable[path])] or rivals[:1]
    if len(rivals) > 1:  # of those with the same code, the one with the most text
        rivals.sort(key=lambda path: -sum(len(cell.source) for cell in readable[path].prose))
        rivals = sorted({_program_of(readable[path]): path for path in reversed(rivals)}.values())
    rivals += [path for path, error in refused.items() if error.note.variant not in _HOLDS_NO_WORK]
    if len(rivals) > 1:
        raise UnreadableSubmission("ambiguous", {"files": _listed(rivals)})
    chosen = readable[rivals[0]]
    if texts and chosen.cells and chosen.cells[0].number is None:  # the written answers to a script
        return replace(chosen, prose=readable[texts[0]].prose)
    return chosen


def _candidates(exercise: str, paths: list[PurePosixPath]) -> list[PurePosixPath]:
    if not paths:
        raise UnreadableSubmission("nothing", {})
    named = [path for path in paths if is_named_for(exercise, path.name)]
    code = [path for path in paths if is_code(path.name)]
    main = [path for path in code if not _AUXILIARY.search(path.name.replace(exercise, "*"))] or code
    candidates = [path for path in main if is_named_for(exercise, path.name)] or main
    if candidates := candidates or [path for path in named if path.suffix.lower() in ("", ".txt", ".pdf")]:
        return candidates
    raise UnreadableSubmission("none", {"exercise": exercise, "files": _listed(paths)})


def _is_module_of_another(
    exercise: str, path: PurePosixPath, others: Mapping[PurePosixPath, Submission]
) -> bool:
    """A file with the exercise's very name yields only to a notebook of that name."""
    return path.suffix == ".py" and any(
        path.stem in (module.rpartition(".")[2] for module in found.modules)
        and (path.stem != exercise or other.stem == exercise)
        for other, found in others.items()
    )


def _program_of(submission: Submission) -> tuple[object, ...]:
    """Equal for a notebook and its export, which turns prose into comments or strings."""
    statements = (
        unit.fault.blocks if unit.fault else unit.source
        for unit in parse_cells(submission.cells)
        if not (isinstance(unit.node, ast.Expr) and re.match(r"""["']|get_ipython\(""", unit.source))
    )
    return *statements, *submission.modules.items()


def _read_among(path: PurePosixPath, files: Mapping[PurePosixPath, bytes]) -> Submission:
    def fetch(relative: PurePosixPath) -> str | None:
        sibling = path.parent / relative
        return read_text(files[sibling], str(relative)) if sibling in files and sibling != path else None

    def listed(folder: PurePosixPath) -> Iterable[PurePosixPath]:
        inside = (other for other in files if other.is_relative_to(path.parent / folder))
        return (other.relative_to(path.parent) for other in inside if other.suffix == ".py")

    return from_bytes(files[path], path.name, fetch, listed)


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
