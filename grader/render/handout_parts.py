"""What a handout shows of a plan, beyond the plan's own texts."""

import ast
import symtable
from collections.abc import Iterator

import numpy as np
from msgspec import Struct

from grader.records.notes import LANGUAGES, Text
from grader.records.plan import Dataset, Plan
from grader.records.theme import Theme
from grader.render.words.messages import Catalogue, short

_WHOLE_SAMPLES, _FIRST_SAMPLES, _FIRST_COLUMNS = 14, 5, 8


class DataTable(Struct, frozen=True):
    """Samples run across, so that a data set's long names and many columns fit a page."""

    name: str
    caption: Text
    rows: list[tuple[str, list[str]]]
    shown: int
    samples: int


def data_table(name: str, dataset: Dataset, theme: Theme) -> DataTable:
    samples = max((len(column) for column in dataset.columns.values()), default=0)
    shown = samples if samples <= _WHOLE_SAMPLES else _FIRST_SAMPLES
    rows = []
    for label, column in dataset.columns.items():
        first = np.asarray(column[:shown])
        if first.ndim == 1:
            rows.append((label, [_cell(value) for value in first.tolist()]))
            continue
        places = list(np.ndindex(first.shape[1:]))
        for place in places[:_FIRST_COLUMNS]:
            cells = [_cell(value) for value in first[:, *place].tolist()]
            rows.append((f"{label}[:, {', '.join(map(str, place))}]", cells))
        if len(places) > _FIRST_COLUMNS:
            rows.append(("…", ["…"] * len(first)))
    captions = (_caption(dataset, shown, samples, Catalogue(language, theme)) for language in LANGUAGES)
    return DataTable(name, Text(*captions), rows, shown, samples)


def _caption(dataset: Dataset, shown: int, samples: int, catalogue: Catalogue) -> str:
    own = dataset.caption.get(catalogue.language).strip()
    sentences = [own if not own or own[-1] in ".?!" else f"{own}."]
    if shown < samples:
        sentences.append(catalogue.say("handout.first_samples", shown=shown, count=samples))
    if dataset.synthetic:
        sentences.append(catalogue.say("handout.synthetic"))
    if dataset.file:
        sentences.append(catalogue.say("handout.file", file=dataset.file))
    return " ".join(filter(None, sentences))


def _cell(value: float | str) -> str:
    if isinstance(value, str):
        return value
    typed = repr(value).removesuffix(".0")  # a number that someone typed is shown to its last digit
    return (typed if len(typed) <= 12 else short(value)).replace("-", "−")


def reference_code(plan: Plan) -> dict[str, str]:
    """For each question, the reference's statements that make its name, after the helpers they first need.

    Run in the questions' order after the plan's set-up, these define every answer.
    """
    statements = ast.parse(plan.reference).body
    lines = plan.reference.split("\n")
    binders: dict[str, list[int]] = {}
    for index, statement in enumerate(statements):
        for name in set(_bound(statement)):
            binders.setdefault(name, []).append(index)
    in_setup = set(map(ast.dump, ast.parse(plan.setup).body))
    shown = {index for index, statement in enumerate(statements) if ast.dump(statement) in in_setup}
    code = {}
    for question in plan.questions:
        needed, waiting = set(), list(binders.get(question.id, ()))
        while waiting:
            if (index := waiting.pop()) not in needed:
                needed.add(index)
                used = _globals(symtable.symtable(ast.unparse(statements[index]), "reference", "exec"))
                waiting += [each for name in used for each in binders.get(name, ()) if each not in shown]
        shown |= needed
        parts = dict.fromkeys(_source(statements[index], lines) for index in sorted(needed))
        code[question.id] = "".join(parts).strip().replace("\n\n\n", "\n\n")
    return code


def _globals(scope: symtable.SymbolTable) -> set[str]:
    own = {symbol.get_name() for symbol in scope.get_symbols() if symbol.is_global()}
    return own.union(*map(_globals, scope.get_children()))


def _bound(node: ast.AST) -> Iterator[str]:
    """The names that a top-level statement defines or changes."""
    match node:
        case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
            yield name
        case ast.alias(name, asname):
            yield asname or name.partition(".")[0]
        case (
            ast.Name(name, ast.Store())
            | ast.Subscript(ast.Name(name), _, ast.Store())
            | ast.Attribute(ast.Name(name), _, ast.Store())
            | ast.Expr(ast.Call(ast.Attribute(ast.Name(name))))
        ):
            yield name
        case ast.comprehension() | ast.Lambda():
            pass
        case _:
            for child in ast.iter_child_nodes(node):
                yield from _bound(child)


def _source(statement: ast.stmt, lines: list[str]) -> str:
    """With its decorators, and the comment just above it."""
    decorators: list[ast.expr] = getattr(statement, "decorator_list", [])
    start = (decorators[0].lineno if decorators else statement.lineno) - 1
    while start and lines[start - 1].startswith("#"):
        start -= 1
    source = "\n".join(lines[start : statement.end_lineno]) + "\n"
    return f"\n{source}\n" if hasattr(statement, "body") else source
