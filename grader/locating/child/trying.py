"""Tries edits of the student's functions, and sends back what each gives. It never learns what is right."""

import ast
from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from copy import deepcopy
from traceback import walk_tb
from types import CodeType, FrameType, FunctionType
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from msgspec import to_builtins

from grader.locating.child.counting import OutOfSteps, Run, run_counted
from grader.locating.child.functions import LiveFunction, inner_codes, listings, live_functions, place_in
from grader.locating.edits.ranking import Edit, edits_of
from grader.locating.edits.sites import Site, replaced, sites
from grader.locating.edits.sorts import Seen, Sort, sort_of
from grader.records.values import Value, decode, encode
from grader.sandbox.child.probing import student_code
from grader.sandbox.child.restoring import writable
from grader.sandbox.child.student_code import StudentCode
from grader.sandbox.protocol import Probe

_MOST_STEPS, _STEPS_IF_UNKNOWN, _LARGEST_FUNCTION, _LARGEST_RESULT = 40_000, 4000, 1500, 1 << 20
_MOST_FUNCTIONS = 30
# Work is counted in units of about a microsecond.
_RUN_WORK, _NODE_WORK, _STEP_WORK, _ARRAY_STEP_WORK, _CALL_WORK, _BYTE_WORK = 90, 3.5, 0.5, 2.5, 1.5, 0.002
_NOTE = "_grader_note_"
# Where the child is not confined, an edit of code that uses one of these could damage the student's files.
_TOUCHES_FILES = {
    "open", "os", "shutil", "subprocess", "pathlib", "Path", "unlink", "save", "savez", "savetxt", "savefig",
    "dump", "write", "write_text", "to_csv", "to_pickle", "tofile", "exec", "eval",
}  # fmt: skip


class _Bench(NamedTuple):
    edits: list[tuple[LiveFunction, Edit]]
    codes: dict[int, CodeType | None]
    step_work: float
    most_steps: int


_benches: WeakKeyDictionary[StudentCode, _Bench] = WeakKeyDictionary()


class _Survey:
    """What runs, and the sorts of its local names."""

    def __init__(self) -> None:
        self.codes: dict[int, CodeType] = {}
        self.lines: defaultdict[str, set[int]] = defaultdict(set)
        self.names: defaultdict[int, dict[str, Sort]] = defaultdict(dict)

    def __call__(self, frame: FrameType, event: str, _argument: object) -> None:
        code = self.codes.setdefault(id(frame.f_code), frame.f_code)
        lines = self.lines[code.co_filename]
        if frame.f_lineno in lines and event != "return":
            return
        lines.add(frame.f_lineno)
        known = self.names[id(code)]
        own = {
            f"self.{name}": value
            for name, value in getattr(frame.f_locals.get("self"), "__dict__", {}).items()
        }
        known.update({name: sort_of(v) for name, v in (frame.f_locals | own).items() if name not in known})


def survey(names: dict[str, Any], probes: list[bytes]) -> Value:
    """The source of the functions that these probes run."""
    seen = _Survey()
    for probe in probes:
        run_counted(names, decode(probe, Probe), _STEPS_IF_UNKNOWN, seen)
    return to_builtins(listings(seen.codes.values(), student_code(names)))


def list_edits(names: dict[str, Any], probes: list[bytes], right: list[str]) -> bytes:
    """Chooses the quickest of these failing probes. The functions and classes in `right` are left alone.

    Gives that probe's index, and the rank, topic and place of each edit, the likeliest first. They are
    encoded here, as flattening thousands of them would take longer than trying them.
    """
    sources = student_code(names)
    runs = [run_counted(names, decode(probe, Probe), _MOST_STEPS // 4) for probe in probes]
    index = min(range(len(runs)), key=lambda n: runs[n].steps // 200)
    probe, seen = decode(probes[index], Probe), _Survey()
    run = run_counted(names, probe, _STEPS_IF_UNKNOWN, seen)
    codes = list(seen.codes.values())
    if any(_TOUCHES_FILES.intersection(code.co_names) for code in codes):
        return encode([index, []])
    edits: list[tuple[LiveFunction, Edit]] = []
    for function in live_functions(codes, sources):
        if function.code.co_qualname.partition(".")[0] not in right and function.size <= _LARGEST_FUNCTION:
            parts = [*inner_codes(function.code), function.code]
            local = {name: sort for code in parts for name, sort in seen.names[id(code)].items()}
            known = Seen(function.tree, _sorts(function, names, probe), local, _other_functions(function))
            edits += [(function, edit) for edit in edits_of(known, seen.lines[function.code.co_filename])]
    raised = _raising_line(run, sources)
    edits.sort(
        key=lambda pair: (
            pair[1].rank,
            (pair[0].code.co_filename, pair[1].line) != raised,
            pair[1].topic == "name",
        )
    )
    has_arrays = any(sort.family == "array" for sorts in seen.names.values() for sort in sorts.values())
    step_work = _STEP_WORK + has_arrays * _ARRAY_STEP_WORK + len(encode(probe.inputs)) * _BYTE_WORK / 10
    step_work += _CALL_WORK * run.library_calls / (run.steps + 10)
    whole = run_counted(names, probe, _MOST_STEPS)
    most_steps = 4 * whole.steps + 400 if whole.outcome else _STEPS_IF_UNKNOWN
    _benches[sources] = _Bench(edits, {}, step_work, most_steps)
    places = ((edit, place_in(function.origin, edit.line)) for function, edit in edits)
    return encode([index, [[edit.rank, edit.topic, at.line, at.cell, at.module] for edit, at in places]])


def _other_functions(function: LiveFunction) -> list[str]:
    scope = function.objects[0].__globals__
    own = (
        name
        for name, value in scope.items()
        if isinstance(value, FunctionType) and value.__globals__ is scope
    )
    return sorted(name for name in own if name != function.code.co_name)[:_MOST_FUNCTIONS]


def _raising_line(run: Run, sources: StudentCode) -> tuple[str, int] | None:
    frames = [] if not run.error or isinstance(run.error, OutOfSteps) else walk_tb(run.error.__traceback__)
    places = ((frame.f_code.co_filename, line) for frame, line in frames)
    return next((place for place in reversed(list(places)) if place[0] in sources.origins), None)


def _sorts(function: LiveFunction, names: dict[str, Any], probe: Probe) -> dict[ast.AST, Sort]:
    """Runs a copy of the function in which each expression reports its first value."""
    copy = deepcopy(function.tree)
    nodes = [node for _, node, _ in sites(function.tree, Site(copy, "", None))]
    for number, ((parent, field, position), node, _) in enumerate(list(sites(copy, Site(copy, "", None)))):
        is_slicing = any(isinstance(part, ast.Slice | ast.Starred) for part in getattr(node, "elts", [node]))
        is_read = isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
        if isinstance(node, ast.expr) and is_read and not is_slicing and field != "func":
            noted = ast.Call(ast.Name(_NOTE, ast.Load()), [ast.Constant(number), node], [])
            if position is None:
                setattr(parent, field, noted)
            else:
                getattr(parent, field)[position] = noted
    sorts: dict[ast.AST, Sort] = {}

    def note(number: int, value: object) -> object:
        if nodes[number] not in sorts:
            sorts[nodes[number]] = sort_of(value)
        return value

    scope = function.objects[0].__globals__
    if code := function.compiled(ast.fix_missing_locations(copy)):
        scope[_NOTE] = names[_NOTE] = note
        try:
            with _installed(function, code):
                run_counted(names, probe, _STEPS_IF_UNKNOWN)
        finally:
            scope.pop(_NOTE)
    return sorts


@contextmanager
def _installed(function: LiveFunction, code: CodeType) -> Iterator[None]:
    try:
        function.install(code)
        yield
    finally:
        function.install(function.code)


def try_edits(
    names: dict[str, Any], numbers: Collection[int], probe: bytes, work: float, is_first: bool
) -> Value:
    """Tries these edits in order, until `work` is spent. `is_first` says that `list_edits` chose this probe.

    Gives the work that was spent, and each result once: its value, the inputs that were
    changed, and the edits that give it.
    """
    bench, asked, spent = _benches[student_code(names)], decode(probe, Probe), 0.0
    results: dict[bytes, list[Any]] = {}
    for number in numbers:
        if spent >= work:
            break
        function, edit = bench.edits[number]
        if number not in bench.codes:
            spent += _NODE_WORK * function.size
            new = edit.built()
            with replaced(edit.site, new, edit.replaces):
                bench.codes[number] = function.compiled(function.tree)
        if code := bench.codes[number]:
            may_add_rounds = edit.rank > 2 and isinstance(edit.old, ast.Constant) and edit.topic == "index"
            most_steps = (
                bench.most_steps + may_add_rounds * _MOST_STEPS // 4 if is_first else 10 * _MOST_STEPS
            )
            with _installed(function, code):
                run = run_counted(names, asked, most_steps)
            spent += _RUN_WORK + bench.step_work * run.steps
            if run.outcome and len(sent := encode(run.outcome)) <= _LARGEST_RESULT:
                spent += _BYTE_WORK * len(sent)
                results.setdefault(sent, [run.outcome.value, run.outcome.changed, []])[2].append(number)
    return [spent, [[writable(value), *rest] for value, *rest in results.values()]]
