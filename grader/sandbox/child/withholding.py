"""Takes forbidden functions away from student code that `submission/guarding.py` has rewritten.

A statement that calls one is left out, and so is each statement that then fails. Libraries keep them all.
"""

import builtins
import sys
from collections.abc import Sequence
from types import ModuleType
from typing import Any, NoReturn

_GIVEN_AS_INPUTS = ("ndarray", "generic", "DataFrame", "Series")


class Withheld(BaseException):
    pass


class _Leniency:
    def __init__(self, forgiven: type[Exception]) -> None:
        self.is_on = False
        self._forgiven = (Withheld, forgiven)

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> bool:
        return self.is_on and isinstance(error, self._forgiven)


class _Guard(_Leniency):
    def __init__(self, rules: Sequence[str]) -> None:
        super().__init__(Exception)
        self.where_tried = _Leniency(NameError)  # the student's own `except` must still get its errors
        self._rules = [rule.removeprefix("builtins.").split(".") for rule in rules]
        self._roots = {"builtins" if hasattr(builtins, rule[0]) else rule[0] for rule in self._rules}
        self._refused: dict[tuple[int, int], None] = {}

    def take(self) -> list[list[int]]:
        refused, self._refused = self._refused, {}
        return [list(pair) for pair in refused]

    def called(self, thing: Any, place: int) -> Any:
        rule = self._broken_rule(thing)
        if rule is None:
            return thing

        def refuse(*_: object, **__: object) -> NoReturn:
            self._refused[place, rule] = None
            self.is_on = self.where_tried.is_on = True
            raise Withheld

        return refuse

    def passed(self, thing: Any, place: int) -> Any:
        """A function that is handed to a library. A class is left alone, for the sake of `isinstance`."""
        is_function = callable(thing) and not isinstance(thing, type) and hasattr(thing, "__name__")
        return self.called(thing, place) if is_function else thing

    def asked(self, thing: Any, answer: str) -> Any:
        """What a probe calls, if that is the answer or a method of it."""
        given = vars(sys.modules["submission"]).get(answer)
        owner = getattr(thing, "__self__", None)
        is_answer = thing is given or (isinstance(given, type) and isinstance(owner, given))
        return self.called(thing, -1) if is_answer else thing

    def _broken_rule(self, thing: Any) -> int | None:
        owner = getattr(thing, "__self__", None)
        is_method = owner is not None and not isinstance(owner, ModuleType)
        module = getattr(thing, "__module__", None) or type(owner if is_method else thing).__module__
        if module == "builtins" and (unbound := getattr(thing, "__objclass__", None)):  # np.ndarray.mean
            module, is_method = unbound.__module__, True
        if not isinstance(module, str) or module.partition(".")[0] not in self._roots:
            return None
        name = str(getattr(thing, "__name__", type(thing).__name__))
        ancestors = type(owner).__mro__ if is_method else ()
        paths = [f"{module}.{name}", *(f"{kind.__module__}.{kind.__name__}.{name}" for kind in ancestors)]
        for index, rule in enumerate(self._rules):
            named = _named_by(rule)
            if len(rule) == 1 and any(kind.__name__ in _GIVEN_AS_INPUTS for kind in ancestors):
                continue  # the inputs are arrays whether or not numpy is allowed
            if (
                thing is named
                or (named is not None and owner is named)
                or any(_falls_under(path, rule) for path in paths)
                or (is_method and module.startswith(rule[0]) and name == rule[-1])  # ax.hist for plt.hist
                or (isinstance(named, ModuleType) and vars(named).get(name) is thing)
            ):
                return index
        return None


def _named_by(rule: Sequence[str]) -> object:
    """Nothing is imported: what the student's code has not loaded, it cannot call."""
    found = vars(builtins).get(rule[0]) or sys.modules.get(rule[0])
    for part in rule[1:]:
        found = getattr(found, "__dict__", {}).get(part)
    return found


def _falls_under(path: str, rule: Sequence[str]) -> bool:
    """Parts may lie between the rule's: `numpy.ndarray.mean` is still `numpy.mean`."""
    parts = iter(path.split("."))
    return next(parts) == rule[0] and all(part in parts for part in rule[1:])


def start(rules: Sequence[str], name: str) -> None:
    vars(builtins)[name] = _Guard(rules)
