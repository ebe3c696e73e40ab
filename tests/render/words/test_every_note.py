"""Every note that the code can emit has a message in both languages.

Notes are found by reading the source. A code or variant may be a literal, a conditional, an f-string, an entry
of a constant table, or a variable, parameter or result of a function that has such values. For anything else,
the test asks for a line in COMPUTED.
"""

import ast
from collections import defaultdict
from functools import cache
from itertools import product
from typing import get_args

import pytest

from grader.locating.edits.sites import Topic
from grader.locating.story import Happening
from grader.records.notes import LANGUAGES
from grader.support.message_files import built_in_message
from grader.support.resources import PACKAGE
from tests.render.words.catalogues import built_in

# The values of expressions that the source alone does not show, by "code: expression".
COMPUTED = {
    ": what": [],  # the catalogue takes a key in place of a note
    ": slip.code": ["scaled", "offset", "negated", "order", "shape"],
    **{f"{code}: self.part": ["whole", "gradient", "step", "term"] for code in ("scaled", "negated")},
    **{f"scaled: {word}": ["times", "over"] for word in ("scaling.word", "self.scaling.word")},
    "scaled: '_size' * (name in size_names(symbols))": ["", "_size"],
    "scaled: '_and_factor' * self.has_factor": ["", "_and_factor"],
    "error: failure.kind": ["memory", "crash", "too_large"],
    "line: repair.topic": get_args(Topic),
    "line: event.what": get_args(Happening),
    "classroom.term.open: part.state": ["pending", "grader_error", "unreadable"],
    "up_to_sign: options['each']": ["row", "column", "whole"],
    "up_to_order: options['each']": ["row", "column"],
    "computes: '_'.join(filter(None, [part, 'sizes' * bool(layout.fixed)]))": [
        *("", "row", "component"),
        *("sizes", "row_sizes", "component_sizes"),
    ],
    "classroom.skipped: file.fault": ["link", "outside", "too_deep", "denied", "encrypted", "method"],
    "classroom.attempt: code": ["after_choice", "no_answers", "returns", "drops_answers", "unreadable"],
    "classroom.stale: why": ["answer", "worth", "automatic", "unclear", "question"],
    "classroom.left_out: reason": [
        *("grader_error", "pending", "unreadable", "absent"),
        *("excused", "newer", "unidentified", "unmatched", "unknown", "twice"),
    ],
}
NEED_NO_MESSAGE = {
    *("hint", "known_mistake"),  # their words are always the instructor's
    "derivation",  # made only for its blocks
    "classroom.skipped",  # a file with no reason is not skipped
}


class Source:
    def __init__(self, files):
        self.calls, self.parents, self.places = defaultdict(list), {}, {}
        for name, text in files.items():
            for node in ast.walk(ast.parse(text)):
                self.parents.update(dict.fromkeys(ast.iter_child_nodes(node), node))
                if isinstance(node, ast.Call):
                    self.calls[ast.unparse(node.func).rpartition(".")[2]].append(node)
                    self.places[node] = f"{name}:{node.lineno}"

    def keys(self):
        """The key of each note with its place. What cannot be listed stands in it as <expression>."""
        for call in self.calls["Note"]:
            for code in self.values(argument(call, 0, "code"), ""):
                for variant in self.values(argument(call, 2, "variant"), code):
                    yield f"{code}.{variant}" if variant else code, self.places[call]

    def values(self, node, code, seen=()):
        if node is None or node in seen:
            return {""} if node is None else set()

        def of(*nodes):
            return {value for each in nodes for value in self.values(each, code, (*seen, node))}

        text = ast.unparse(node)
        if f"{code}: {text}" in COMPUTED:
            return set(COMPUTED[f"{code}: {text}"])
        match node:
            case ast.Constant(str(value)):
                return {value}
            case ast.IfExp(_, first, second):
                return of(first, second)
            case ast.BoolOp(ast.Or(), options) | ast.Dict(_, options) | ast.Tuple(options):
                return of(*options)
            case ast.FormattedValue(value):
                return of(value)
            case ast.Subscript(ast.Name(name) as table) | ast.Starred(ast.Name(name) as table) if (
                name.isupper()
            ):
                return of(table)
            case ast.Call(ast.Attribute(ast.Name() as table, "get"), [_, default]) if table.id.isupper():
                return of(table, default)
            case ast.Call(ast.Name(name) | ast.Attribute(ast.Name("self"), name)):
                for each in nodes_in([*self.around(node)][-1]):
                    if isinstance(each, ast.FunctionDef) and each.name == name:
                        return of(*(part.value for part in ast.walk(each) if isinstance(part, ast.Return)))
            case ast.JoinedStr(parts):
                return set(map("".join, product(*map(of, parts))))
            case ast.BinOp(left, ast.Add(), right):
                return set(map("".join, product(of(left), of(right))))
            case ast.Name() | ast.Attribute(ast.Name("self")):
                for scope in self.around(node):
                    if given := [*self.assigned(text, scope), *self.passed(text, scope)]:
                        values = of(*given)
                        for each in nodes_in(scope):
                            if isinstance(each, ast.AugAssign) and ast.unparse(each.target) == text:
                                values |= set(map("".join, product(values, of(each.value))))
                        return {value if "<*" not in value else f"<{text}>" for value in values}
        return {f"<{text}>"}

    def around(self, node):
        while node := self.parents.get(node):
            if isinstance(node, ast.FunctionDef | ast.ClassDef | ast.Module):
                yield node

    def assigned(self, name, scope):
        is_shallow = not (isinstance(scope, ast.FunctionDef) or name.startswith("self."))
        for node in scope.body if is_shallow else nodes_in(scope):
            match node:
                case (
                    ast.Assign([target], value)
                    | ast.AnnAssign(target, _, value)
                    | ast.NamedExpr(target, value)
                ):
                    yield from unpacked(name, target, value) if value else ()
                case ast.For(target, items) | ast.comprehension(target, items):
                    for item in getattr(items, "elts", [ast.Starred(items)]):
                        yield from unpacked(name, target, item)

    def passed(self, name, scope):
        """What the callers of a function give for its parameter."""
        if not isinstance(scope, ast.FunctionDef):
            return
        owner, signature = self.parents[scope], scope.args
        is_method = isinstance(owner, ast.ClassDef)
        names = [each.arg for each in signature.posonlyargs + signature.args][is_method:]
        defaults = dict(zip(reversed(names), reversed(signature.defaults), strict=False))
        defaults |= {a.arg: b for a, b in zip(signature.kwonlyargs, signature.kw_defaults, strict=True)}
        if name not in names and name not in defaults:
            return
        called = owner.name if scope.name == "__init__" else scope.name
        module = [*self.around(scope)][-1]
        calls = [
            call
            for call in self.calls[called]
            if (not called.startswith("_") or module in self.around(call))
            and self.is_on_object(call) == (is_method and called == scope.name)
        ]
        index = names.index(name) if name in names else None
        unknown = ast.Starred(ast.Name(name))
        yield from [argument(call, index, name) or defaults.get(name) or unknown for call in calls] or [
            unknown
        ]

    def is_on_object(self, call):
        imported = imported_in([*self.around(call)][-1])
        return isinstance(call.func, ast.Attribute) and ast.unparse(call.func.value) not in imported


@cache
def nodes_in(scope):
    return list(ast.walk(scope))


@cache
def imported_in(module):
    return {each.asname or each.name for each in nodes_in(module) if isinstance(each, ast.alias)}


def argument(call, index, name):
    if index is not None and index < len(call.args):
        return call.args[index]
    return next((each.value for each in call.keywords if each.arg == name), None)


def unpacked(name, target, value):
    if isinstance(target, ast.Tuple):
        for index, part in enumerate(target.elts):
            item = value.elts[index] if isinstance(value, ast.Tuple) else ast.Starred(value)
            yield from unpacked(name, part, item)
    elif ast.unparse(target) == name:
        yield value


def test_every_note_has_a_message_in_both_languages():
    source = Source({path.relative_to(PACKAGE): path.read_text("utf-8") for path in PACKAGE.rglob("*.py")})
    keys = dict(source.keys())
    assert {"wrong", "formula.unclosed", "formula.unfit_sum", "unreadable.binary"} <= keys.keys()
    lacking = [
        f"{place}: {key} "
        + ("needs its values in COMPUTED" if "<" in key else f"has no message in {language}")
        for key, place in keys.items()
        for language in LANGUAGES
        if key not in NEED_NO_MESSAGE and built_in_message(language, key) is None
    ]
    assert not lacking, "\n".join(dict.fromkeys(lacking))


@pytest.mark.parametrize(
    ("code", "keys"),
    [
        ("Note('a', {}, 'b' if x else '')", {"a", "a.b"}),
        ("def f():\n for v in ('b', 'c'): Note('a', variant=f'{v}_d')", {"a.b_d", "a.c_d"}),
        ("T = {1: 'b'}\ndef f(): Note('a', variant=T.get(x, 'c'))", {"a.b", "a.c"}),
        (
            "class E:\n def __init__(self, v): Note('a', {}, v)\ndef no(v='c'): E(v)\nno('b'), no()",
            {"a.b", "a.c"},
        ),
        ("Note('a', variant=x.kind)", {"a.<x.kind>"}),
    ],
)
def test_notes_are_found_in_the_source(code, keys):
    assert dict(Source({"a.py": code}).keys()).keys() == keys


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_two_areas_have_a_message_of_one_name(language):
    keys = [key for area in built_in(language) for key in area]
    assert len(keys) == len(set(keys))
