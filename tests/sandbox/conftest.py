import ast
import time
from pathlib import Path
from textwrap import dedent

import pytest

from grader.records.program import Program, Statement
from grader.sandbox.protocol import Probe


def _program(source, **fields):
    source = dedent(source).strip("\n")
    lines = source.split("\n")
    statements = []
    for node in ast.parse(source).body:
        first = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
        binds = (node.name,) if isinstance(node, ast.FunctionDef) else ()
        statements.append(Statement("\n".join(lines[first - 1 : node.end_lineno]), first, binds=binds))
    return Program("work.py", tuple(statements), **fields)


@pytest.fixture
def load(sandbox):
    """Open a session on source text, one statement a line; it is closed after the test."""
    sessions = []

    def open_session(source="", *, on=sandbox, seconds=2, modules=None, imports=(), **options):
        program = (
            _program(source, modules=modules or {}, imports=imports) if isinstance(source, str) else source
        )
        sessions.append(on.session(program, seconds=seconds, **options))
        return sessions[-1]

    yield open_session
    for session in sessions:
        session.close()


@pytest.fixture(scope="session")
def ask():
    def one(session, source, seconds=2, seed=0, **inputs):
        [outcome] = session.ask([Probe(dedent(source), inputs, seed)], seconds)
        return outcome

    return one


@pytest.fixture(scope="session")
def value(ask):
    def of(session, source, **options):
        outcome = ask(session, source, **options)
        assert outcome.failure is None
        return outcome.value

    return of


@pytest.fixture(scope="session")
def eventually():
    def wait(condition):
        deadline = time.monotonic() + 30
        while not condition() and time.monotonic() < deadline:
            time.sleep(0.01)
        return condition()

    return wait


@pytest.fixture(scope="session")
def is_running():
    def check(pid):
        try:
            return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
        except OSError:
            return False

    return check


@pytest.fixture
def pretend(tmp_path, monkeypatch):
    """Install a module for `preload`, which makes the server's system look like another."""

    def install(source):
        packages = tmp_path / "site-packages"
        packages.mkdir()
        (packages / "another_system.py").write_text(dedent(source))
        monkeypatch.syspath_prepend(packages)
        return ["another_system"]

    return install
