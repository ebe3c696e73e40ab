"""The children in which a course's comparers run. They hold no student code, as they are sent expected values."""

from collections.abc import Callable

from grader.records.program import Program
from grader.sandbox.protocol import Failure, Runner, Session

SECONDS = 10.0  # of processor time, to judge one case

# Gives a child for Python that imports these modules.
Referee = Callable[[tuple[str, ...]], Session]


class ComparerError(Exception):
    """The course's Python reached no verdict, which is no student's fault."""

    def __init__(self, failure: Failure) -> None:
        endings = {
            "exception": f"raised {failure.type}: {failure.message}",
            "timeout": f"took more than {SECONDS:g} seconds",
            "memory": "ran out of memory",
        }
        self.what_happened = endings.get(failure.kind, "crashed")
        super().__init__(f"the course's comparer {self.what_happened}")


class Referees:
    """A `Referee` whose children start on first use."""

    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self._sessions: dict[tuple[str, ...], Session] = {}

    def __call__(self, imports: tuple[str, ...]) -> Session:
        if imports not in self._sessions:
            self._sessions[imports] = self._runner.session(Program("", (), imports=imports), seconds=SECONDS)
        return self._sessions[imports]

    def close(self) -> None:
        for session in self._sessions.values():
            session.close()
