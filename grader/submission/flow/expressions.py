"""What each kind of expression may be, and what working it out touches."""

import ast
from collections.abc import Callable, Iterable

from grader.submission import syntax
from grader.submission.flow.calls import RETURNED
from grader.submission.flow.heap import NOTHING, Kind, Scope, Things, elements, items, texts, union
from grader.submission.flow.library import Arguments
from grader.submission.flow.reflection import Reflection

_Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
_Display = ast.List | ast.Tuple | ast.Set
_LONG_DISPLAY = 20  # past this, strings in a list are data and name no file or attribute


class Expressions(Reflection):
    def value(self, node: ast.AST | None) -> Things:
        self.spend(1)
        match node:
            case ast.Name():
                things = self.look_up(node.id)
                self.spend(len(things))
                return self.used(things, node)
            case ast.Constant():
                return frozenset([self.named(Kind.TEXT, node.value)]) if type(node.value) is str else NOTHING
            case None:
                return NOTHING
            case ast.Call():
                return self._called(node)
            case ast.Attribute():
                return self.attribute(
                    self.value(node.value), node.attr, node, inherited=_is_super(node.value)
                )
            case ast.BinOp():
                return self.computed(node, self.value(node.left) | self.value(node.right))
            case ast.Subscript():
                return self._indexed(node)
            case ast.List() | ast.Tuple() | ast.Set():
                return frozenset([self.new(Kind.DATA, node, self._displayed(node))])
            case ast.Dict():
                held = self.values(node.keys) | self.values(node.values)
                return frozenset([self.new(Kind.DATA, node, elements(held) if None in node.keys else held)])
            case ast.Starred() | ast.Await():
                return elements(self.value(node.value))
            case ast.BoolOp():
                first = self.value(node.values[0])
                with self.perhaps():
                    return first | self.values(node.values[1:])
            case ast.IfExp():
                self.value(node.test)
                with self.perhaps():
                    return self.value(node.body) | self.value(node.orelse)
            case ast.NamedExpr():
                self.assign(node.target, things := self.value(node.value))
                return things
            case ast.Lambda():
                return self.function(node)
            case ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
                return self._comprehension(node)
            case ast.Yield() | ast.YieldFrom():
                self.hold(self.scope, (things := self.value(node.value)) | items(things), RETURNED)
                return NOTHING
        operands = self.values(child for child in ast.iter_child_nodes(node) if isinstance(child, ast.expr))
        return self.computed(node, operands) if isinstance(node, ast.UnaryOp | ast.Compare) else NOTHING

    def values(self, nodes: Iterable[ast.AST | None]) -> Things:
        return union([self.value(node) for node in nodes])

    def computed(self, node: ast.AST, operands: Things) -> Things:
        """The result of an operator."""
        if not operands:
            return NOTHING
        kinds = {thing.kind for thing in operands}
        overloaded = items(thing for thing in operands if thing.kind is Kind.INSTANCE)
        if Kind.OBJECT in kinds:  # a tensor remembers what it was computed from
            return overloaded | {self.new(Kind.OBJECT, node, [t for t in operands if t.kind is Kind.OBJECT])}
        joins_lists = isinstance(getattr(node, "op", None), ast.Add | ast.Mult | ast.BitOr)
        if joins_lists and Kind.DATA in kinds:
            lists = frozenset(thing for thing in operands if thing.kind is Kind.DATA)
            return overloaded | {self.new(Kind.DATA, node, items(lists))}
        return overloaded | {self.new(Kind.ARRAY, node)}

    def _displayed(self, node: _Display) -> Things:
        held: list[Things] = []
        for element in node.elts:
            if isinstance(element, _Display) and len(node.elts) > _LONG_DISPLAY:
                held.append(self._displayed(element) | {self.new(Kind.DATA, (node, "rows"))})
            elif not isinstance(element, ast.Constant) or len(node.elts) <= _LONG_DISPLAY:
                held.append(self.value(element))
        return union(held)

    def _indexed(self, node: ast.Subscript) -> Things:
        things, index = self.value(node.value), self.value(node.slice)
        result = elements(things)
        for thing in things:
            if thing.kind is Kind.LIBRARY:  # np.c_[…], sys.modules[…], vars(np)[…]
                owner = "" if thing.name == "sys.modules" else thing.name.removesuffix(".__dict__") + "."
                named = frozenset(self.library(owner + text) for text in texts(index))
                result |= self.used(named, node) | {self.new(Kind.ARRAY, node)}
        return result

    def _called(self, node: ast.Call) -> Things:
        func = node.func
        target = self.value(func.value if isinstance(func, ast.Attribute) else func)
        positional: list[Things] = []
        spread, is_spreading = NOTHING, False
        for argument in node.args:
            is_spreading = is_spreading or isinstance(argument, ast.Starred)
            if is_spreading:
                spread |= self.value(argument)
            else:
                positional.append(self.value(argument))
        keywords = {}
        for keyword in node.keywords:
            if keyword.arg:
                keywords[keyword.arg] = self.value(keyword.value)
            else:
                spread |= items(self.value(keyword.value))
        arguments = Arguments(node, tuple(positional), keywords, spread)
        if isinstance(func, ast.Attribute):
            return self.call_attribute(target, func.attr, arguments, inherited=_is_super(func.value))
        return self.call(target, arguments)

    def enclosing(self) -> Scope:
        """Where a function made here looks for outer names: never in a class body."""
        scope = self.scope
        while isinstance(scope.node, ast.ClassDef) and scope.scope:
            scope = scope.scope
        return scope

    def function(self, node: syntax.Function) -> Things:
        function = self.new(Kind.FUNCTION, (node, self.scope))
        function.node, function.scope, function.step = node, self.enclosing(), self.author
        declared = node.args
        ordered = declared.posonlyargs + declared.args
        defaults = [*zip(ordered[::-1], declared.defaults[::-1], strict=False)]
        for parameter, default in [*defaults, *zip(declared.kwonlyargs, declared.kw_defaults, strict=True)]:
            self.hold(function, self.value(default), f"<default {parameter.arg}>")
        for parameter in filter(None, [*ordered, *declared.kwonlyargs, declared.vararg, declared.kwarg]):
            self.annotation(parameter.annotation)
        self.annotation(getattr(node, "returns", None))
        return frozenset([function])

    def annotation(self, node: ast.expr | None) -> None:
        """Its names must exist, but naming a library's type is no use of the library."""
        if node:
            used = dict(self.step.library)
            self.spend(len(used) >> 2)
            self.value(node)
            self.step.library = used

    def _comprehension(self, node: _Comprehension) -> Things:
        scope = self.scope_for(node, self.scope, None)
        scope.local_names = frozenset(syntax.bound_names(*(loop.target for loop in node.generators)))
        is_lazy = isinstance(node, ast.GeneratorExp)
        made = self.new(Kind.STREAM if is_lazy else Kind.DATA, node)
        source, author = self.value(node.generators[0].iter), self.author

        def one_round() -> None:
            with self.inside(scope, author):
                for position, loop in enumerate(node.generators):
                    self.assign(loop.target, elements(self.value(loop.iter) if position else source))
                    self.values(loop.ifs)
                self.hold(
                    made,
                    self.values([node.key, node.value] if isinstance(node, ast.DictComp) else [node.elt]),
                )

        run: Callable[[], None] = lambda: self.repeatedly(one_round)  # noqa: E731
        if is_lazy:
            self.hold(made, source, "sources")
            made.on_read = run
        run()
        return frozenset([made])

    def assign(self, target: ast.AST, things: Things) -> None:
        match target:
            case ast.Name():
                self.bind(target.id, things)
            case ast.Tuple() | ast.List():
                parts = elements(things)
                for element in target.elts:
                    self.assign(element, parts)
            case ast.Starred():
                self.assign(target.value, frozenset([self.new(Kind.DATA, target, things)]))
            case ast.Attribute():
                self.set_attribute(self.value(target.value), target.attr, things, target)
            case ast.Subscript():
                holders, index = self.value(target.value), self.value(target.slice)
                self.change_in_place(holders)
                stored = things | items(things) if isinstance(target.slice, ast.Slice) else things
                for holder in holders:
                    self.hold(holder, stored.union(key for key in index if key.kind is Kind.INSTANCE))
                if self.unknown_names in holders:
                    for name in texts(index):
                        self.bind_global(self.scope.module, name, things, keeping=True)


def _is_super(node: ast.expr) -> bool:
    return isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id == "super"
