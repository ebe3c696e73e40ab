"""The student's own modules that a submission imports."""

import ast
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import islice
from pathlib import Path, PurePosixPath

from grader.records.homework import Cell
from grader.submission.magics import written_file
from grader.submission.parsing import Unit, parse_cells, parse_module
from grader.submission.records import UnreadableSubmission
from grader.submission.syntax import statements_in

# The text of a file, by its path from the submission's folder; None where there is none to be read.
Fetch = Callable[[PurePosixPath], str | None]
# The `.py` files at any depth beneath a folder, with paths of the same kind.
Listing = Callable[[PurePosixPath], Iterable[PurePosixPath]]

_MOST_PACKAGE_FILES = 500


def absolute_module(node: ast.ImportFrom, package: str) -> str:
    parents = package.split(".")[: package.count(".") + 2 - node.level] if node.level else []
    return ".".join(filter(None, [*parents, node.module]))


def _imports(units: Iterable[Unit], package: str = "") -> Iterator[tuple[str, list[str]]]:
    """Each module that is imported, with the names taken from it."""
    for unit in units:
        if "import" not in unit.source:
            continue
        is_dynamic = "import_module" in unit.source or "__import__" in unit.source
        for node in ast.walk(unit.node) if is_dynamic else statements_in(unit.node):
            match node:
                case ast.Import(names):
                    yield from ((alias.name, []) for alias in names)
                case ast.ImportFrom(_, names):
                    yield absolute_module(node, package), [alias.name for alias in names]
                case ast.Call(
                    ast.Name("__import__" | "import_module") | ast.Attribute(_, "import_module"),
                    [ast.Constant(str(name)), *_],
                ):
                    yield name, []


def _possible_modules(units: Iterable[Unit], package: str = "") -> Iterator[str]:
    for module, members in _imports(units, package):
        yield from with_parents(module)
        yield from (f"{module}.{member}" for member in members)


def package_of(module: str, siblings: Iterable[str]) -> str:
    is_package = any(name.startswith(f"{module}.") for name in siblings)
    return module if is_package else module.rpartition(".")[0]


def imported_modules(
    units: Iterable[Unit], siblings: Mapping[str, str]
) -> tuple[dict[str, str], tuple[str, ...]]:
    """The siblings that these statements reach, and the installed modules that they and those import."""
    reached: dict[str, str] = {}
    installed: dict[str, None] = {}
    pending = [(list(units), "")]
    for importers, package in pending:
        for name in _possible_modules(importers, package) if siblings else ():
            if name in siblings and name not in reached:
                reached[name] = siblings[name]
                pending.append((list(parse_module(siblings[name])), package_of(name, siblings)))
        installed |= {name: None for name, _ in _imports(importers, package) if name and name not in siblings}
    return reached, tuple(installed)


def with_parents(name: str) -> list[str]:
    parts = name.split(".")[:20]
    return [".".join(parts[: count + 1]) for count in range(len(parts))]


def find_modules(cells: tuple[Cell, ...], fetch: Fetch, listed: Listing = lambda _: ()) -> dict[str, str]:
    """Source by dotted name, of each module that is imported and of all the others in its package.

    A package is a name that begins another; without `__init__.py` it is empty.
    """
    written: dict[PurePosixPath, str] = {}
    for path, text, appends in filter(None, (written_file(cell.source) for cell in cells)):
        written[path] = (written.get(path, "") if appends else "") + text
    units = parse_cells(cells)
    roots = [PurePosixPath(), *_search_path(units)][:10]

    modules: dict[str, str] = {}
    packages: dict[PurePosixPath, None] = {}
    seen: set[str] = set()

    def follow(pending: list[str]) -> None:
        for name in pending:
            if name in seen or not all(part.isidentifier() for part in name.split(".")):
                continue
            seen.add(name)
            stem = name.replace(".", "/")
            for root, file in (
                (root, file) for root in roots for file in (f"{stem}/__init__.py", f"{stem}.py")
            ):
                path = root / file
                if (source := written[path] if path in written else fetch(path)) is not None:
                    modules.update(
                        {parent: modules.get(parent, "") for parent in with_parents(name)} | {name: source}
                    )
                    if "/" in file:
                        packages[root / file.partition("/")[0]] = None
                    package = name if path.name == "__init__.py" else name.rpartition(".")[0]
                    pending += _possible_modules(parse_module(source), package)
                    break

    follow(list(_possible_modules(units)))
    for folder in list(packages):
        for path in sorted(islice(listed(folder), _MOST_PACKAGE_FILES)):
            with suppress(UnreadableSubmission):  # a file that nothing imports must not cost the submission
                follow(
                    with_parents(
                        ".".join(path.relative_to(folder.parent).with_suffix("").parts).removesuffix(
                            ".__init__"
                        )
                    )
                )
    return dict(sorted(modules.items()))


def python_files(base: Path, folder: PurePosixPath) -> Iterator[PurePosixPath]:
    """A `Listing` of the disk, once it is given the submission's folder."""
    for current, _, names in os.walk(base / folder):
        inside = PurePosixPath(Path(current).relative_to(base).as_posix())
        yield from (inside / name for name in names if name.endswith(".py"))


def _search_path(units: Iterable[Unit]) -> Iterator[PurePosixPath]:
    """Folders below the submission's own that it adds to `sys.path` or moves into."""
    for unit in units:
        if "sys.path" in unit.source or "chdir" in unit.source:
            for node in ast.walk(unit.node):
                if isinstance(node, ast.Constant) and isinstance(node.value, str):
                    folder = PurePosixPath(node.value.replace("\\", "/"))
                    if not folder.is_absolute() and ".." not in folder.parts and ":" not in node.value:
                        yield folder
