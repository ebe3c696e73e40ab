"""Calls of code that is not the student's."""

import ast
from abc import ABC, abstractmethod
from pathlib import PurePosixPath
from typing import NamedTuple

from grader.submission.flow import conduct
from grader.submission.flow.heap import CODE, NOTHING, Kind, Thing, Things, elements, items, texts, union
from grader.submission.flow.names import Names

_ANY_FILE = "*"
_DRAWS = "draws"  # the name of an object whose methods use the global random generator


class Arguments(NamedTuple):
    site: ast.AST
    positional: tuple[Things, ...] = ()
    keywords: dict[str, Things] = {}
    spread: Things = NOTHING  # may go to any parameter

    def at(self, position: int) -> Things:
        return self.positional[position] if position < len(self.positional) else self.spread

    def all(self) -> Things:
        return self.spread.union(*self.positional, *self.keywords.values())

    def may_be(self, keyword: str, value: bool) -> bool:
        """Whether the keyword is given, and not as the literal opposite of `value`."""
        return any(
            given.arg == keyword and getattr(given.value, "value", value) is not (not value)
            for given in getattr(self.site, "keywords", ())
        )


class Library(Names, ABC):
    def __init__(self) -> None:
        super().__init__()
        self._files: dict[str, Thing] = {}
        self._buffers: set[Thing] = set()  # whatever is given one may write to it
        self._overwriting: set[Thing] = set()  # objects made with `copy=False`

    @abstractmethod
    def exercise(self, things: Things, arguments: Arguments) -> Things:
        """Call these in every way that a stranger might."""

    def call_library(self, dotted: str, arguments: Arguments) -> Things:
        root, name = dotted.partition(".")[0], dotted.rpartition(".")[2]
        self._use_buffers(arguments)
        if root == name and name in conduct.RETURNS_A_CONSTANT:
            return NOTHING
        if name == "open":
            return self._open(arguments.at(0), arguments, 1)
        if dotted == "decimal.getcontext" or conduct.CHANGES_SETTINGS.fullmatch(dotted):
            self.alter(self.settings(dotted))
        if dotted.rpartition(".")[0] in ("list", "dict", "set", "numpy.ndarray"):  # list.append(xs, 1)
            return self.call_method(arguments.at(0), name, arguments)
        if root == "numpy" and (out := union(arguments.positional[conduct.out_position(name) :][:1])):
            self.change(out)
            return out
        self._use_chance(dotted, arguments)
        self._use_files(
            "save" if dotted == "joblib.dump" else name, arguments.at(0) | arguments.at(1), arguments
        )
        returned = self._use_arguments(name, arguments, NOTHING)
        if name.endswith("_") and root == "torch":
            self.change(arguments.at(0))
        return self._result(root, name, arguments, returned) | self._shared(name, arguments.at(0), arguments)

    def _result(self, root: str, name: str, arguments: Arguments, returned: Things) -> Things:
        site, given = arguments.site, arguments.all()
        if name in conduct.FLATTENS and root not in conduct.NUMERIC:
            given |= items(given)
        if name in conduct.RANDOM_GENERATORS:
            return frozenset([self.new(Kind.STREAM, site)])
        if name in conduct.RETURNS_AN_ITERATOR or root == "itertools":
            sources = [thing for thing in given if thing.kind is Kind.STREAM]
            stream = self.new(Kind.STREAM, site, elements(given) | returned)
            self.hold(stream, sources, "sources")
            stream.on_read = lambda: self._use_arguments(name, arguments, NOTHING)
            return frozenset([stream])
        if root == "copy":
            held = elements(given) if name == "copy" else NOTHING
            lasting = (
                thing for thing in given | items(given) if thing.kind in (*CODE, Kind.OBJECT, Kind.STREAM)
            )
            return frozenset([self.new(Kind.DATA, site, held), *lasting])
        if root == name or root == "random":
            picked = elements(given) | returned if name in conduct.RETURNS_AN_ELEMENT else NOTHING
            return picked | {self.new(Kind.DATA, site, elements(given))}
        is_object = root in ("sklearn", "scipy") and (
            name[:1].isupper() or name in ("make_pipeline", "clone")
        )
        if root in conduct.NUMERIC and not is_object:
            array = self.new(
                Kind.ARRAY, site, given | items(given) if name in conduct.NEVER_CALLS else NOTHING
            )
            if name == "vectorize":  # np.vectorize(np.linalg.det) is still that function
                return given | {array}
            return frozenset([array])
        made = self.new(Kind.OBJECT, site, given | items(given) | returned)
        if conduct.DRAWS_BY_DEFAULT.fullmatch(name) and "random_state" not in arguments.keywords:
            made.name = _DRAWS
        if name in conduct.BUFFERS:
            self._buffers.add(made)
        if arguments.may_be("copy", False):
            self._overwriting.add(made)
        return frozenset([made]) | (
            elements(given) | returned if name in conduct.RETURNS_AN_ELEMENT else NOTHING
        )

    def _shared(self, name: str, source: Things, arguments: Arguments) -> Things:
        """What the result may share memory with."""
        if name in conduct.RETURNS_A_VIEW or any(arguments.may_be(word, False) for word in ("copy", "deep")):
            return frozenset(thing for thing in source if thing.kind is not Kind.TEXT)
        return arguments.keywords.get("out", NOTHING)

    def call_method(self, receivers: Things, name: str, arguments: Arguments) -> Things:
        site = arguments.site
        objects = frozenset(thing for thing in receivers if thing.kind in (Kind.OBJECT, Kind.INSTANCE))
        if name == "open":
            return self._open(NOTHING, arguments, 0)
        self._use_files(name, arguments.at(0), arguments)
        self._use_buffers(arguments)
        if objects & self._overwriting:
            self.change(arguments.all())
        if name in conduct.STORES_ITS_ARGUMENTS:
            stored = arguments.all()
            for receiver in receivers:
                self.hold(receiver, elements(elements(stored)) if name in ("extend", "update") else stored)
            returned = NOTHING
        else:
            returned = self._use_arguments(name, arguments, receivers)

        result = self._shared(name, receivers, arguments)
        is_in_place = (name.endswith("_") and not name.endswith("__")) or arguments.may_be("inplace", True)
        if name in conduct.CHANGES_ITS_RECEIVER or is_in_place:
            self.change(receivers)
            result |= receivers if is_in_place else NOTHING
        elif objects:
            result |= self._use_objects(objects, name, arguments)
        if name in ("sample", "rvs") and not any(thing.kind is Kind.STREAM for thing in receivers):
            self._use_chance(f"scipy.{name}", arguments)

        held = items(receivers)
        if name in conduct.RETURNS_AN_ELEMENT or name == "send":
            result |= elements(receivers) if name not in ("max", "min") else NOTHING
        if name in conduct.RETURNS_AN_ITERATOR:
            return result | {self.new(Kind.STREAM, site, held)}
        if conduct.RETURNS_AN_ARRAY.fullmatch(name) and name != "tolist":
            return result | {self.new(Kind.ARRAY, site)}
        if objects:
            return result | {self.new(Kind.OBJECT, site, objects | held)}
        if receivers and all(thing.kind is Kind.ARRAY for thing in receivers) and name != "tolist":
            return result | {self.new(Kind.ARRAY, site)}
        shares_items = name in ("copy", "values", "items", "keys", "union")
        return result | {self.new(Kind.DATA, site, elements(receivers) if shares_items else returned)}

    def _use_objects(self, objects: Things, name: str, arguments: Arguments) -> Things:
        parts = list(self.reachable(objects, set()))
        code = frozenset(part for part in parts if part.kind in CODE)
        if code and not name.startswith("__"):
            with self.perhaps():
                self.exercise(code, Arguments(arguments.site, spread=arguments.all()))
        if conduct.LEAVES_ITS_RECEIVER.fullmatch(name):
            return NOTHING
        self._draw_for(parts)
        self.change(part for part in parts if part.kind in (Kind.OBJECT, Kind.INSTANCE))
        return NOTHING if conduct.RETURNS_AN_ARRAY.fullmatch(name) else objects  # `fit` returns its model

    def _use_arguments(self, name: str, arguments: Arguments, receivers: Things) -> Things:
        """Changes to the arguments, and calls of those that are code. Gives what such calls return."""
        keywords = arguments.keywords
        self.change(keywords.get("out", NOTHING) | keywords.get("output", NOTHING))
        overwrites = any(word.startswith("overwrite_") and arguments.may_be(word, True) for word in keywords)
        if overwrites or arguments.may_be("copy", False):
            self.change(arguments.all())
        elif name in conduct.CHANGES_ITS_FIRST_ARGUMENT:
            self.change(arguments.at(0))
            for changed in arguments.at(0):
                self.hold(changed, union(arguments.positional[1:]))
        if name in conduct.NEVER_CALLS:
            return NOTHING
        given = arguments.all()
        self._draw_for(list(given))
        code = frozenset(t for t in given | items(given) if t.kind in CODE or t.kind is Kind.LIBRARY)
        if not code:
            return NOTHING
        data = (elements(given | receivers) - code) | {self.new(Kind.ARRAY, arguments.site)}
        with self.perhaps():
            return self.exercise(code, Arguments(arguments.site, spread=data))

    def _use_buffers(self, arguments: Arguments) -> None:
        if self._buffers:
            self.change(arguments.all() & self._buffers)

    def _use_chance(self, dotted: str, arguments: Arguments) -> None:
        """Draws are tied to each other only after a seed: before one, their order decides nothing."""
        root, name = dotted.partition(".")[0], dotted.rpartition(".")[2]
        if name in conduct.RANDOM_GENERATORS:
            return
        if root in ("random", "torch", "tensorflow"):
            generator = root
        elif dotted.startswith(("numpy.random.", "numpy.matlib.rand", "pylab.rand", "pylab.seed")) or (
            root in ("sklearn", "scipy")
            and name.islower()
            and conduct.DRAWS_BY_DEFAULT.fullmatch(name)
            and "random_state" not in arguments.keywords
        ):
            generator = "numpy"
        else:
            return
        state = self.named(Kind.STREAM, generator)
        if name not in conduct.SEEDS:
            self._draw(state)
            return
        if not self.branches and not self.may_have_returned and self.step.index is not None:
            state.changed_by = None  # nothing before this seed bears on what follows it
        self.alter(state)

    def _draw_for(self, things: list[Thing]) -> None:
        if any(thing.name == _DRAWS and thing.kind is Kind.OBJECT for thing in things):
            self._draw(self.named(Kind.STREAM, "numpy"))

    def _draw(self, state: Thing) -> None:
        if state.changed_by and self.step.index is not None:  # the grader seeds its own calls
            self.alter(state)

    def _open(self, path: Things, arguments: Arguments, mode_position: int) -> Things:
        mode = arguments.keywords.get("mode") or arguments.at(mode_position)
        opened = [self.new(Kind.STREAM, arguments.site)]
        self._use_files("load", path, arguments)
        if any(thing.kind is not Kind.TEXT or set(thing.name) & set("wax+") for thing in mode):
            opened = self._files_named(path)  # so that writing through the handle changes the file
            self._use_files("save", path, arguments)
        return frozenset(opened)

    def _use_files(self, name: str, path: Things, arguments: Arguments) -> None:
        if conduct.WRITES_FILES.fullmatch(name):
            is_one_file = name.startswith(("save", "to"))
            for file in self._files_named(path if is_one_file else NOTHING):
                self.rely_on(self._file(_ANY_FILE))
                self.alter(file)
        elif conduct.READS_FILES.fullmatch(name):
            files = self._files_named(path if name not in ("listdir", "glob") else NOTHING)
            self.spend(len(self._files))
            for file in (
                self._files.values() if self._file(_ANY_FILE) in files else (*files, self._file(_ANY_FILE))
            ):
                self.rely_on(file)

    def _files_named(self, path: Things) -> list[Thing]:
        stems = [PurePosixPath(text).name.partition(".")[0] for text in texts(path)]  # np.save adds a suffix
        return [self._file(stem) for stem in stems or [_ANY_FILE]]

    def _file(self, stem: str) -> Thing:
        return self._files.setdefault(stem, Thing(Kind.STREAM))
