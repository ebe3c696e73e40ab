"""The lives of servers and children."""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import msgspec
import pytest

from grader.sandbox import Sandbox
from grader.sandbox.parent.launch import SandboxError

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="looks at /proc")


def test_starting_is_light():
    source = "import sys; from grader.sandbox import Sandbox; Sandbox().close(); print(*sys.modules)"
    assert not {"numpy", "msgspec", "ctypes"} & set(
        subprocess.check_output([sys.executable, "-c", source], text=True).split()
    )


def test_packages_are_found_where_the_parent_finds_them(load, ask, value, tmp_path, monkeypatch):
    shutil.copytree(Path(msgspec.__file__).parent, tmp_path / "target" / "msgspec")
    (tmp_path / "course").mkdir()
    (tmp_path / "course" / "answers.py").touch()
    for folder in ("target", "course"):
        monkeypatch.syspath_prepend(tmp_path / folder)
    with Sandbox() as sandbox:
        session = load("import msgspec", on=sandbox)
        assert Path(value(session, "msgspec.__file__")).is_relative_to(tmp_path)
        assert ask(session, "import answers").failure.type == "ModuleNotFoundError"


def test_the_spawn_path_needs_no_fork_or_timer_signal(load, ask, value, pretend):
    like_windows = """
        import os, signal, sys
        del os.fork, signal.setitimer, signal.SIGPROF, signal.SIGALRM
        sys.modules['resource'] = sys.modules['fcntl'] = None
        sys.platform = 'elsewhere'
    """
    with Sandbox(pretend(like_windows), spawn=True) as spawning:
        source = "import os\nprint('שלום')\nfor _ in iter(int, 1): pass\ndef f(): pass"
        session = load(source, on=spawning, seconds=0.1, stand_ins={"f": lambda args, _: args[0] + 1})
        assert not session.confined
        assert "file isolation" in spawning.missing_protections
        assert session.failures[2].frames[0].source == "for _ in iter(int, 1): pass"
        folder = value(session, "os.getcwd()")
        assert ask(session, "os.abort()").failure.kind == "crash"
        assert not os.path.exists(folder)
        assert (value(session, "f(1)"), session.output) == (2, "שלום\n")
        folder = value(session, "os.getcwd()")
    assert not os.path.exists(folder)


@on_linux
def test_a_spawned_child_is_confined_on_linux_and_draws_the_same_numbers(load, ask, value):
    draw = "import numpy as np\nnp.random.rand(), np.random.default_rng().random(), hash('a')"
    with Sandbox(spawn=True) as spawning:
        session = load(on=spawning)
        assert value(session, draw) == value(load(), draw)
        assert ask(session, "open(path)", path=__file__).failure.type == "PermissionError"
        assert ask(session, "sum(range(10**15))", seconds=0.05).failure.kind == "timeout"


DOOMED = """
import sys
from grader.records.program import Program
from grader.sandbox import Sandbox
from grader.sandbox.protocol import Probe
session = Sandbox(spawn={spawn}).session(Program("a.py", ()), seconds=1)
print(*session.ask([Probe("import os; os.getpid(), os.getppid(), os.getcwd()")], 1)[0].value, flush=True)
session.ask([Probe("open('began', 'w').close()\\n{hang}")], 999)
"""


@on_linux
@pytest.mark.parametrize(("spawn", "hang"), [(False, "sum(range(10**15))"), (True, "while True: pass")])
def test_nothing_outlives_a_killed_parent(eventually, is_running, tmp_path, spawn, hang):
    command = [sys.executable, "-c", DOOMED.format(spawn=spawn, hang=hang)]
    environment = os.environ | {"TMPDIR": str(tmp_path)}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as parent:
        child, server, folder = parent.stdout.readline().split()
        assert eventually(Path(folder, "began").exists)
        parent.kill()
    assert eventually(lambda: not is_running(child) and not is_running(server))
    # A confined child that clears up after itself can empty its folder, but not remove it.
    assert list(tmp_path.rglob("*")) == ([Path(folder)] if spawn else [])


@on_linux
def test_a_dead_server_is_the_graders_fault_and_is_replaced(load, ask, value, eventually, is_running):
    with Sandbox() as sandbox:
        session = load("import os", on=sandbox)
        child, server, folder = value(session, "os.getpid(), os.getppid(), os.getcwd()")
        os.kill(server, signal.SIGKILL)
        assert eventually(lambda: not is_running(child))
        with pytest.raises(SandboxError):
            ask(session, "1")
        assert value(session, "1") == 1
        sandbox.close()
        assert eventually(lambda: not Path(folder).parent.exists())


@on_linux
def test_a_server_that_cannot_start_says_why(load):
    with Sandbox(["no_such_module"]) as sandbox, pytest.raises(SandboxError, match="no_such_module"):
        load(on=sandbox)


@on_linux
def test_sessions_leak_nothing(load, value):
    def holdings():
        session = load("import os")
        server, folder = value(session, "os.getppid(), os.getcwd()")
        children = Path(f"/proc/{server}/task/{server}/children")
        places = ("/proc/self/fd", f"/proc/{server}/fd", Path(folder).parent)
        counts = [len(os.listdir(place)) for place in places]
        counts.append(len(children.read_text().split()) if children.exists() else 0)
        session.close()
        return counts

    before = holdings()
    for source in ["open('x', 'w')", "import os\nos.abort()"] * 10:
        load(source).close()
    assert all(now <= then for now, then in zip(holdings(), before, strict=True))


@on_linux
def test_the_server_imports_no_name_that_a_student_chose(load, value):
    session = load("import sys", imports=("this", "json.tool"))
    assert value(session, "{'this', 'json.tool'} & set(sys.modules)") == []


@on_linux
def test_a_temporary_folder_with_spaces_and_hebrew_in_the_c_locale(load, value, tmp_path, monkeypatch):
    (tmp_path / "תיקייה זמנית").mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "תיקייה זמנית"))
    monkeypatch.setenv("LC_ALL", "C")
    with Sandbox() as sandbox:
        session = load("import os", on=sandbox, files={"א": "ב".encode()})
        assert value(session, "'תיקייה זמנית' in os.getcwd(), open('א').read()") == [True, "ב"]
