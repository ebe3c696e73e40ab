"""The student's own modules that a submission imports."""

import ast
from collections.abc import Callable, Iterable, Iterator
from pathlib import PurePosixPath

from grader.submission.magics import written_file
from grader.submission.parsing import Unit, parse_cells, parse_module
from grader.submission.records import Cell
from grader.submission.syntax import statements_in

# The text of a file, by its path from the submission's folder; None where there is none to be read.
Fetch = Callable[[PurePosixPath], str | None]


def absolute_module(node: ast.ImportFrom, package: str) -> str:
    parents = package.split(".")[: package.count(".") + 2 - node.level] if node.level else []
    return ".".join(filter(None, [*parents, node.module]))


def imported_names(units: Iterable[Unit], package: str = "") -> Iterator[str]:
    """Dotted names that may be modules: `from a import b` gives both `a` and `a.b`."""
    for unit in units:
        if "import" not in unit.source:
            continue
        is_dynamic = "import_module" in unit.source or "__import__" in unit.source
        for node in ast.walk(unit.node) if is_dynamic else statements_in(unit.node):
            match node:
                case ast.Import(names):
                    yield from (alias.name for alias in names)
                case ast.ImportFrom(_, names):
                    yield (module := absolute_module(node, package))
                    yield from (f"{module}.{alias.name}" for alias in names)
                case ast.Call(
                    ast.Name("__import__" | "import_module") | ast.Attribute(_, "import_module"),
                    [ast.Constant(str(name)), *_],
                ):
                    yield name


def with_parents(name: str) -> list[str]:
    parts = name.split(".")[:20]
    return [".".join(parts[: count + 1]) for count in range(len(parts))]


def find_modules(cells: tuple[Cell, ...], fetch: Fetch) -> dict[str, str]:
    """Source by dotted name. A package is a name that begins another; without `__init__.py` it is empty."""
    written: dict[PurePosixPath, str] = {}
    for path, text, appends in filter(None, (written_file(cell.source) for cell in cells)):
        written[path] = (written.get(path, "") if appends else "") + text
    units = parse_cells(cells)
    roots = [PurePosixPath(), *_search_path(units)][:10]

    modules: dict[str, str] = {}
    pending, seen = list(imported_names(units)), set()
    while pending:
        for name in with_parents(pending.pop()):
            if name in seen or not all(part.isidentifier() for part in name.split(".")):
                continue
            seen.add(name)
            stem = name.replace(".", "/")
            for path in (root / file for root in roots for file in (f"{stem}/__init__.py", f"{stem}.py")):
                if (source := written[path] if path in written else fetch(path)) is not None:
                    modules = dict.fromkeys(with_parents(name), "") | modules | {name: source}
                    package = name if path.name == "__init__.py" else name.rpartition(".")[0]
                    pending += imported_names(parse_module(source), package)
                    break
    return dict(sorted(modules.items()))


def _search_path(units: Iterable[Unit]) -> Iterator[PurePosixPath]:
    """Folders below the submission's own that it adds to `sys.path` or moves into."""
    for unit in units:
        if "sys.path" in unit.source or "chdir" in unit.source:
            for node in ast.walk(unit.node):
                if isinstance(node, ast.Constant) and isinstance(node.value, str):
                    folder = PurePosixPath(node.value.replace("\\", "/"))
                    if not folder.is_absolute() and ".." not in folder.parts and ":" not in node.value:
                        yield folder
