"""Fingerprints of code that survive renaming, reformatting and reordering.

Each top-level statement becomes a row of tokens, without the student's own names, comments, docstrings and
annotations. Every run of `RUN` tokens is hashed, and winnowing keeps the least hash of every `WINDOW` in a
row, so two statements that share `RUN + WINDOW - 1` tokens always share a fingerprint.
"""

import ast
import builtins
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

from grader.desk.privacy import SIGNATURE
from grader.submission import Submission
from grader.submission.parsing import Unit, parse_cells, parse_module

RUN, WINDOW = 8, 3
_WORDS = re.compile(r"\w+|\S")
_BUILT_IN = frozenset(dir(builtins))
_UNREAD = {"ctx", "annotation", "returns", "type_comment", "type_params"}
_OWN = "name"


class HashedStatement(NamedTuple):
    unit: Unit
    module: str
    runs: list[int]  # the hash of the run that starts at each token
    lines: list[int]  # of each token, in the cell
    whole: int  # the hash of all its tokens
    binds: Collection[str]
    reads: Collection[str]

    @property
    def prints(self) -> set[int]:
        return {self.whole, *winnow(self.runs)}

    def lines_of(self, wanted: Collection[int]) -> set[int]:
        if self.whole in wanted:
            return set(self.lines)
        starts = (place for place, run in enumerate(self.runs) if run in wanted)
        return {line for start in starts for line in self.lines[start : start + RUN]}


def statements(submission: Submission, asked: Collection[str]) -> list[HashedStatement]:
    """`asked` are the names that the exercise gives, which mean the same in everyone's code."""
    files = {"": parse_cells(submission.cells)} | {n: parse_module(s) for n, s in submission.modules.items()}
    return [each for module, units in files.items() for each in _statements(units, module, asked)]


def statements_in(source: str, asked: Collection[str]) -> Iterator[HashedStatement]:
    return _statements(parse_module(source), "", asked)


def behind(names: Collection[str], written: Sequence[HashedStatement]) -> set[int]:
    """The places of the statements that define these names, or a name that such a statement reads."""
    defining: defaultdict[str, list[int]] = defaultdict(list)
    for place, statement in enumerate(written):
        for name in statement.binds:
            defining[name].append(place)
    found: set[int] = set()
    pending = list(names)
    while pending:
        for place in set(defining.pop(pending.pop(), ())) - found:
            found.add(place)
            pending += written[place].reads
    return found


def winnow(runs: Sequence[int]) -> set[int]:
    if len(runs) < WINDOW:
        return {min(runs)} if runs else set()
    return set(map(min, *(runs[start:] for start in range(WINDOW))))


def _statements(units: Iterable[Unit], module: str, asked: Collection[str]) -> Iterator[HashedStatement]:
    imported = {"np": ""}
    for unit in units:
        if isinstance(unit.node, ast.Import | ast.ImportFrom):
            imported |= _imports(unit.node)
        elif not (unit.fault or _is_docstring(unit.node) or SIGNATURE.match(unit.source)):
            tokens, lines, reads = _tokens(unit.node, imported, asked)
            codes = list(map(_code, tokens))
            runs = list(map(hash, zip(*(codes[start:] for start in range(RUN)), strict=False)))
            yield HashedStatement(
                unit,
                module,
                runs,
                [line + unit.shift for line in lines],
                hash(tuple(codes)),
                unit.binds,
                reads,
            )


def _imports(node: ast.Import | ast.ImportFrom) -> dict[str, str]:
    """What each name is called in its library; a module is called nothing."""
    if isinstance(node, ast.Import):
        return {alias.asname or alias.name.partition(".")[0]: "" for alias in node.names}
    return {alias.asname or alias.name: alias.name for alias in node.names}


@lru_cache(maxsize=1 << 14)
def _code(token: str) -> int:
    """Unlike the hash of a string, the same in every run."""
    return crc32(token.encode(errors="replace"))


def _tokens(
    root: ast.AST, imported: Mapping[str, str], asked: Collection[str]
) -> tuple[list[str], list[int], set[str]]:
    tokens: list[str] = []
    lines: list[int] = []
    names: set[str] = set()
    pending, line = [root], 0
    while pending:
        node = pending.pop()
        line = getattr(node, "lineno", line)
        if isinstance(node, ast.Name):
            names.add(name := node.id)
            said = [imported.get(name) or (name if name in asked or name in _BUILT_IN else _OWN)]
        elif isinstance(node, ast.Constant):
            said = _constant(node.value)
        elif isinstance(node, ast.Attribute):
            said, owner = [node.attr], node.value
            while isinstance(owner, ast.Attribute):
                owner = owner.value
            # `np.linalg.inv`, `la.inv` and `inv` are one token.
            if not (isinstance(owner, ast.Name) and owner.id in imported):
                pending.append(node.value)
                is_own = isinstance(node.value, ast.Name) and node.value.id == "self"
                said = [".", _OWN if is_own else node.attr]
        elif _is_docstring(node):
            continue
        else:
            said = [_kind(node, asked)]
            pending += reversed(_children(node))
        tokens += said
        lines += [line] * len(said)
    return tokens, lines, names


def _is_docstring(node: ast.AST) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def _constant(value: object) -> list[str]:
    if isinstance(value, str):
        return _WORDS.findall(value.casefold()) or ['""']
    if isinstance(value, int) and value.bit_length() > 64:
        return [hex(value)]  # Python refuses to write a huge one in decimal
    return [repr(value).removesuffix(".0")]


def _kind(node: ast.AST, asked: Collection[str]) -> str:
    if isinstance(node, ast.FunctionDef | ast.ClassDef) and node.name in asked:
        return node.name
    if isinstance(node, ast.keyword):
        return f"{node.arg}="
    return "Assign" if isinstance(node, ast.AnnAssign) else type(node).__name__


def _children(node: ast.AST) -> list[ast.AST]:
    children = []
    for field in node._fields:
        if field not in _UNREAD:
            value = getattr(node, field, None)
            if isinstance(value, ast.AST):
                children.append(value)
            elif isinstance(value, list):
                children += [each for each in value if isinstance(each, ast.AST)]
    return children
