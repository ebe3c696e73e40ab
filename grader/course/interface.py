"""What a course offers, whether it is the instructor's folder or a students' pack."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec import Struct, structs

from grader.records.notes import Text
from grader.records.results import BUNDLED
from grader.records.theme import Theme
from grader.support.errors import InputError
from grader.support.resources import BUNDLED_COURSE

if TYPE_CHECKING:
    from grader.records.plan import Plan
    from grader.sandbox.protocol import Runner


class Entry(Struct, frozen=True):
    name: str
    title: Text
    points: float


def shared(sandbox: "Runner | None") -> "AbstractContextManager[Runner]":
    """The caller's sandbox, or else one that lasts as long as the block."""
    from grader.sandbox import Sandbox

    return nullcontext(sandbox) if sandbox else Sandbox()


class Course(ABC):
    path: Path

    @property
    def origin(self) -> str:
        """Where it was found, for a check to say: a folder may hold another course than the user expects."""
        return BUNDLED if self.path == BUNDLED_COURSE else str(self.path)

    @property
    @abstractmethod
    def theme(self) -> Theme: ...

    @property
    @abstractmethod
    def practice(self) -> bool: ...

    @abstractmethod
    def names(self) -> list[str]: ...

    @abstractmethod
    def entries(self) -> Sequence[Entry]: ...

    @abstractmethod
    def _plan(
        self, name: str, variant: int | None, sandbox: "Runner | None", public: bool, data: Mapping[str, Path]
    ) -> "Plan": ...

    def plan(
        self,
        name: str,
        *,
        sandbox: "Runner | None" = None,
        public: bool = False,
        data: Mapping[str, Path] = {},
        student: str = "",
    ) -> "Plan":
        """`public` asks for only what students may see. `data` swaps files in for data sets.

        Where each student has their own data, the plan is `student`'s, or else an example that is nobody's.
        """
        plan = self._plan(self.resolve(name), None, sandbox, public, data)
        if not (plan.variants and student):
            return plan
        own = self._plan(plan.exercise, plan.variant_of(student), sandbox, public, data)
        return structs.replace(own, student=student, setup=f"student_id = {student!r}\n\n{own.setup}")

    def plan_to_read(self, name: str, **options: Any) -> "Plan":
        """As `plan`, for a handout or a starter. It need not be able to grade."""
        return self.plan(name, **options)

    def plans(
        self,
        names: Iterable[str],
        *,
        public: bool = False,
        data: Mapping[str, Path] = {},
        student: str = "",
        to_read: bool = False,
    ) -> "tuple[Plan, ...]":
        """Of several exercises, each takes the files for the data sets that it has."""
        from grader.sandbox import Sandbox

        names = self.resolve_all(names)
        with Sandbox(on_demand=True) as sandbox:
            plan = partial(
                self.plan_to_read if to_read else self.plan, sandbox=sandbox, public=public, student=student
            )
            if len(names) == 1 or not data:
                return tuple(plan(name, data=data) for name in names)
            has = {name: plan(name).datasets.keys() & data.keys() for name in names}
            if unused := set(data).difference(*has.values()):
                raise InputError(f"--data {min(unused)}: none of these exercises has a data set of that name")
            return tuple(plan(name, data={each: data[each] for each in has[name]}) for name in names)

    def variants(self, name: str, *, sandbox: "Runner | None" = None, public: bool = False) -> "list[Plan]":
        """Empty where all students have the same data."""
        with shared(sandbox) as runner:
            example = self.plan(name, sandbox=runner, public=public)
            return [
                self._plan(example.exercise, index, runner, public, {}) for index in range(example.variants)
            ]

    def resolve_all(self, names: Iterable[str]) -> list[str]:
        return list(dict.fromkeys(map(self.resolve, names)))

    def resolve(self, name: str) -> str:
        """The exercise's own name, for one typed in any letter case or with a file's ending."""
        names, typed = self.names(), Path(name).stem if name.lower().endswith((".py", ".ipynb")) else name
        for candidate in (typed, *(known for known in names if known.lower() == typed.lower())):
            if candidate in names:
                return candidate
        import difflib

        close = difflib.get_close_matches(typed.lower(), names, n=1)
        advice = f"Did you mean `{close[0]}`? " if close else ""
        if self.path.is_file():
            advice += "If the exercise is new, put the course's newest course.gradepack in this folder. "
        raise InputError(
            f"there is no exercise `{name}` in {self.path}. {advice}`grade list` shows them all."
        )
