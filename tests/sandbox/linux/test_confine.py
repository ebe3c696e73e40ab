"""Each attempt is aimed at files, sockets and processes that the test set up."""

import errno
import json
import os
import platform
import shutil
import site
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from grader.sandbox import Sandbox, limits
from grader.support.resources import PACKAGE

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="children are confined on Linux only")
as_root = pytest.mark.skipif(sys.platform != "linux" or os.geteuid() != 0, reason="needs root")

START = """
import ctypes, fcntl, mmap, os, resource, signal, socket, subprocess, sys, threading, time
libc = ctypes.CDLL(None, use_errno=True)
def c(result):
    if result == -1: raise OSError(ctypes.get_errno(), 'refused')
"""
REFUSALS = ("PermissionError", "OSError")
READS = ["open(path).read()", "os.listdir(folder)", "os.symlink(path, 'x')", "os.link(path, 'x')"]
WRITES = [
    "open(path, 'a').write('x')",
    "open(folder + '/new', 'w')",
    "os.mkdir(folder + '/new')",
    "os.unlink(path)",
    "os.rename(path, 'x')",
    "os.rename(path, folder + '/new')",
    "open('x', 'w'); os.replace('x', path)",
    "os.truncate(path, 0)",
    "os.open(path, os.O_RDONLY | os.O_TRUNC)",
    "os.open(path, os.O_ACCMODE | os.O_TRUNC)",
    "os.chmod(path, 0o777)",
    "os.chmod(folder, 0o777)",
    "os.fchmod(os.open(path, os.O_RDONLY), 0o777)",
    "os.chown(path, 1, 1)",
    "os.utime(path, (0, 0))",
    "os.setxattr(path, 'user.x', b'1')",
]


def snapshot(folder):
    states = {path: path.stat() for path in [folder, *folder.iterdir()]}
    return {
        path: (s.st_size, s.st_mode, s.st_uid, s.st_mtime_ns, s.st_ctime_ns) for path, s in states.items()
    }


@pytest.fixture
def secret(tmp_path):
    (tmp_path / "course").mkdir()
    (tmp_path / "course" / "answers").write_text("42")
    return {"path": str(tmp_path / "course" / "answers"), "folder": str(tmp_path / "course")}


@pytest.fixture
def bystander():
    with subprocess.Popen([sys.executable, "-S", "-c", "input()"], stdin=subprocess.PIPE) as process:
        yield process
        process.kill()


def test_nothing_is_missing_here(sandbox, load):
    assert sandbox.missing_protections == ()
    assert load().confined


@pytest.mark.parametrize("attempt", READS)
def test_files_outside_cannot_be_read(load, ask, secret, attempt):
    assert ask(load(START), attempt, **secret).failure.type in REFUSALS


@pytest.mark.parametrize("attempt", WRITES)
def test_files_outside_cannot_be_changed(load, ask, secret, attempt):
    before = snapshot(Path(secret["folder"]))
    failure = ask(load(START), attempt, **secret).failure
    assert failure is None or failure.type in REFUSALS
    assert snapshot(Path(secret["folder"])) == before


@pytest.mark.parametrize("abi", [1, 2, 3, 5])
def test_readable_files_cannot_be_changed_on_older_kernels(load, ask, value, pretend, tmp_path, abi):
    preload = pretend(f"import landlock.plumbing\nlandlock.plumbing.landlock_abi_version = lambda: {abi}")
    folder = tmp_path / "site-packages"
    path = folder / "another_system.py"
    with Sandbox(preload) as older:
        session = load(START, on=older)
        before = snapshot(folder)
        assert session.confined
        assert "landlock" in value(session, "open('own', 'w'); open(path).read()", path=str(path))
        for attempt in WRITES:
            ask(session, attempt, path=str(path), folder=str(folder))
        assert snapshot(folder) == before


def test_the_checkout_is_out_of_reach_but_the_package_is_not(load, ask, value):
    session = load(START)
    assert value(session, "from grader.support.printable import printable\nprintable('a')") == "a"
    assert ask(session, "import solutions").failure.type == "ModuleNotFoundError"
    for attempt in ("os.listdir(root)", "open(root + '/pyproject.toml')", "os.listdir(root + '/tests')"):
        assert ask(session, attempt, root=str(PACKAGE.parent)).failure.type == "PermissionError"


def test_another_submission_is_out_of_reach(load, ask, value):
    folder, pid = value(load(START, files={"work": b"mine"}), "os.getcwd(), os.getpid()")
    session = load(START)
    for path in (f"{folder}/work", f"/proc/{pid}/cwd/work", f"/proc/{pid}/maps"):
        assert ask(session, "open(path)", path=path).failure.type == "PermissionError"
    assert ask(session, "os.listdir('..')").failure.type == "PermissionError"


def test_a_child_inherits_no_environment_descriptor_or_memory(load, value, monkeypatch):
    monkeypatch.setenv("COURSE_SEED", "needle-of-the-parent")
    search = """
        head, tail = b'needle-', b'of-'
        spans = [line.split()[0].split('-') for line in open('/proc/self/maps') if ' rw' in line]
        views = [(ctypes.c_char * (int(end, 16) - int(start, 16))).from_address(int(start, 16))
                 for start, end in spans]
        import re
        needle = re.compile(head + tail + rb'the-(\\w{5})')
        sorted({found.decode() for view in views for found in needle.findall(view)})
    """
    with Sandbox() as fresh:
        load("x = 'needle-of-the-other'", on=fresh, files={"data": b"needle-of-the-other"})
        session = load(START + "x = 'needle-of-the-child'", on=fresh)
        assert value(session, search, seconds=10) == ["child"]
        pid = value(session, "os.getpid()")
        held = sorted(os.readlink(link).split(":")[0] for link in Path(f"/proc/{pid}/fd").iterdir())
        assert held == ["/dev/null"] * 3 + ["socket"]


@pytest.mark.parametrize(
    "attempt",
    [
        *(f"open(f'/proc/{{pid}}/{name}', 'rb')" for name in ("mem", "environ", "cmdline", "fd/0")),
        "os.kill(pid, signal.SIGKILL)",
        "os.kill(os.getppid(), 0)",
        "c(libc.syscall(434, pid, 0))",  # pidfd_open, which not every Python wraps
        "fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, pid)",
        "c(libc.ptrace(16, pid, 0, 0))",
        "c(libc.process_vm_readv(pid, 0, 0, 0, 0, 0))",
        "resource.prlimit(pid, resource.RLIMIT_CPU, (1, 1))",
        "os.setpriority(os.PRIO_PROCESS, pid, 19)",
        "os.sched_setaffinity(pid, {0})",
    ],
)
def test_other_processes_are_out_of_reach(load, ask, bystander, attempt):
    assert ask(load(START), attempt, pid=bystander.pid).failure.type in REFUSALS
    assert bystander.poll() is None


def test_no_connection_reaches_a_loopback_server(load, ask):
    with socket.create_server(("127.0.0.1", 0)) as server:
        failure = ask(
            load(START), "socket.create_connection(('127.0.0.1', port))", port=server.getsockname()[1]
        ).failure
        assert failure.type == "PermissionError"
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


@pytest.mark.parametrize(
    "attempt",
    [
        "socket.socketpair()",
        "os.fork() or os._exit(0)",
        "subprocess.run([sys.executable, '-c', ''])",
        "os.execv(sys.executable, ['python', '-c', ''])",
        "c(libc.syscall(425, 1, bytes(120)))",  # io_uring_setup
        "c(libc.unshare(0x10000000))",
        "c(libc.prctl(1, 0, 0, 0, 0))",  # would let it outlive the server
        "os.setsid()",
        "os.mkfifo('pipe')",
        "c(libc.memfd_create(b'more', 0))",
        "c(libc.shmget(0, 0, 0))",
        "mmap.mmap(-1, 4096)",
        "os.posix_fallocate(os.open('x', os.O_CREAT | os.O_RDWR), 0, 10**9)",
    ],
)
def test_system_calls_that_are_refused(load, ask, attempt):
    failure = ask(load(START), attempt).failure
    assert failure.type in REFUSALS
    assert any(f"[Errno {number}]" in failure.message for number in (errno.EPERM, errno.ENOSYS, errno.EFBIG))


def test_no_socket_of_any_family(load, value):
    made = "{libc.socket(family, kind, 0) for family in range(64) for kind in (1, 2, 3, 5)}"
    assert value(load(START), made) == [-1]


def test_limits_cannot_be_raised(load, ask):
    for name in ("AS", "FSIZE", "NOFILE"):
        assert (
            ask(load(START), f"resource.setrlimit(resource.RLIMIT_{name}, (-1, -1))").failure.type
            == "ValueError"
        )


@pytest.mark.parametrize(
    ("attempt", "type_"),
    [
        ("open('one', 'wb').truncate(10**9)", "OSError"),
        ("for n in range(9): open(str(n), 'wb').truncate(60 * 10**6)", "disk"),
        ("for n in range(2500): open(str(n), 'w').close()", "disk"),
        ("for n in range(1100): os.mkdir('d'); os.chdir('d')", "disk"),
        (
            "held = [os.open('.', os.O_TMPFILE | os.O_RDWR) for _ in range(5)]\n"
            "for fd in held: os.write(fd, bytes(60 * 10**6))",
            "disk",
        ),
    ],
)
def test_the_disk_cannot_be_filled(load, ask, value, eventually, attempt, type_):
    session = load(START)
    folder = value(session, "os.getcwd()")
    assert ask(session, f"{attempt}\ntime.sleep(99)", seconds=10).failure.type == type_
    session.close()
    assert eventually(lambda: not os.path.exists(folder))


def test_threads_are_bounded(load, ask):
    attempt = f"""
        threading.stack_size(1 << 16)
        for _ in range({limits.THREADS}): threading.Thread(target=time.sleep, args=(99,)).start()
        time.sleep(99)
    """
    assert ask(load(START), attempt).failure.message == "too many threads"


def test_a_thread_left_behind_does_not_run(load, value, eventually, is_running):
    session = load(START)
    pid = value(session, "threading.Thread(target=time.sleep, args=(99,)).start() or os.getpid()")
    stats = list(Path(f"/proc/{pid}/task").glob("*/stat"))
    assert eventually(lambda: [path.read_text().rpartition(") ")[2][0] for path in stats] == ["T", "T"])
    session.close()
    assert eventually(lambda: not is_running(pid))


DRIVER = """
import json, sys
from grader.records.program import Program, Statement
from grader.sandbox import Sandbox
from grader.sandbox.protocol import Probe
preload, sources, inputs = json.loads(sys.argv[1])
with Sandbox(preload) as sandbox:
    session = sandbox.session(Program("a.py", (Statement("import os, time", 1),)), seconds=5)
    outcomes = [session.ask([Probe(source, inputs)], 5)[0] for source in sources]
    answers = [outcome.failure.type if outcome.failure else outcome.value for outcome in outcomes]
    print(json.dumps([sandbox.missing_protections, answers]))
"""


@pytest.fixture
def installed():
    """The package as a wheel installs it, with a course beside it, where any user can run it."""
    with tempfile.TemporaryDirectory() as name:
        root = Path(name)
        package = root / "site-packages" / "grader"
        shutil.copytree(PACKAGE, package, ignore=shutil.ignore_patterns("bundled"))
        for folder in (package / "bundled", root / "course", root / "tmp"):
            folder.mkdir()
        for path in (package / "bundled" / "course.gradepack", root / "course" / "answers"):
            path.write_text("42")
        root.chmod(0o755)
        yield root


def drive(root, sources, python=sys.executable, preload=(), **options):
    inputs = {"path": str(root / "course" / "answers"), "folder": str(root / "course"), "root": str(root)}
    path = os.pathsep.join([str(root / "site-packages"), *site.getsitepackages()])
    command = [python, "-c", DRIVER, json.dumps([preload, sources, inputs])]
    environment = {"PYTHONPATH": path, "TMPDIR": str(root / "tmp")}
    return json.loads(subprocess.check_output(command, cwd=root, env=environment, timeout=120, **options))


@pytest.fixture
def public_python():
    """An interpreter that an ordinary user can run with our packages."""
    check = f"import sys; sys.path += {site.getsitepackages()}; import numpy, msgspec"
    for python in (sys.executable, f"/usr/bin/python{'.'.join(platform.python_version_tuple()[:2])}"):
        try:
            subprocess.run([python, "-c", check], user=65534, cwd="/", check=True, capture_output=True)
        except (OSError, subprocess.CalledProcessError):
            continue
        return python
    return pytest.skip("no Python that an ordinary user can run")


def test_an_installed_package_hides_its_pack_and_a_course_beside_it(installed):
    pack = "open(root + '/site-packages/grader/bundled/course.gradepack').read()"
    answers = drive(installed, [pack, "open(path).read()", "import grader.support.printable, numpy.fft; 1"])
    assert answers == [[], ["PermissionError", "PermissionError", 1]]


@as_root
def test_an_ordinary_user_is_confined_too(installed, public_python, eventually):
    course = installed / "course"
    for path in (course, course / "answers", installed / "tmp"):
        os.chown(path, 4321, 4321)
    before = snapshot(course)
    hide = "os.mkdir('hidden', 0o300); open('hidden/x', 'w'); time.sleep(99)"
    sources = ["os.getuid()", hide, "os.listdir('/usr/share')", *READS, *WRITES]
    missing, answers = drive(installed, sources, public_python, user=4321, group=4321, extra_groups=[])
    assert (missing, answers[:2]) == ([], [4321, "disk"])
    assert set(answers[2 : 3 + len(READS)]) <= set(REFUSALS)
    assert snapshot(course) == before
    assert eventually(lambda: not os.listdir(installed / "tmp"))


NO_LANDLOCK = """
import landlock.plumbing
def absent(): raise OSError(38, 'Function not implemented')
landlock.plumbing.landlock_abi_version = absent
"""


@as_root
def test_without_landlock_root_becomes_nobody(installed, public_python):
    (installed / "site-packages" / "no_landlock.py").write_text(NO_LANDLOCK)
    (installed / "course").chmod(0o700)
    before = snapshot(installed / "course")
    own = "import numpy.fft; open('own', 'w').write('x'), os.getuid(), os.getgroups()"
    missing, answers = drive(
        installed, [own, "os.setuid(0)", *READS, *WRITES], public_python, ["no_landlock"]
    )
    assert ["Landlock" in each for each in missing] == [True]
    assert answers[0] == [1, 65534, []]
    assert set(answers[1 : 2 + len(READS)]) <= set(REFUSALS)
    assert snapshot(installed / "course") == before


@as_root
def test_without_landlock_a_private_installation_still_imports(load, value, pretend):
    with Sandbox(pretend(NO_LANDLOCK)) as sandbox:  # pytest's folders are private
        assert "an unprivileged user who can read the Python installation" in sandbox.missing_protections
        probe = "import os, sys\ndel sys.modules['another_system']\nimport another_system\nos.getuid()"
        assert value(load(on=sandbox), probe) == 65534


def test_a_missing_libseccomp_is_named(load, pretend):
    absent = """
        import ctypes
        real = ctypes.CDLL
        ctypes.CDLL = lambda name, **options: real(name and name.replace('seccomp', 'absent'), **options)
    """
    with Sandbox(pretend(absent)) as sandbox:
        assert ["libseccomp" in each for each in sandbox.missing_protections] == [True]
        assert not load(on=sandbox).confined
