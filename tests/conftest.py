import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest
from filelock import FileLock
from hypothesis import HealthCheck, settings

pytest_plugins = ["tests.class_fixtures"]

ROOT = Path(__file__).resolve().parent.parent

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=50,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if {"browser", "built"} & set(item.fixturenames):
            item.add_marker("slow")


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory, worker_id):
    """One plan cache for the whole run, and never the user's own."""
    base = tmp_path_factory.getbasetemp()
    os.environ["GRADER_CACHE"] = str((base if worker_id == "master" else base.parent) / "plans")


@pytest.fixture(scope="session")
def shared():
    """Outside test data, which is not part of the project."""
    folder = ROOT.parent / "shared"
    if not folder.is_dir():
        pytest.skip("the outside test data is not beside the checkout")
    return folder


@pytest.fixture(scope="session")
def sandbox():
    from grader.sandbox import Sandbox

    with Sandbox() as running:
        yield running


@pytest.fixture(scope="session")
def referee(sandbox):
    from grader.compare.referee import Referees

    with closing(Referees(sandbox)) as referees:
        yield referees


@pytest.fixture(scope="session")
def course():
    from grader.course import find_course

    return find_course(ROOT)


@pytest.fixture(scope="session")
def grade_source(course, sandbox):
    """Grade source text against a bundled exercise, or a plan; gives each question's result by id."""
    from grader.engine import grade
    from grader.submission import from_source

    def run(exercise, source, **options):
        plan = course.plan(exercise, sandbox=sandbox) if isinstance(exercise, str) else exercise
        result = grade(plan, from_source(source, f"{plan.exercise}.py"), sandbox, **options)
        return {question.id: question for question in result.questions}

    return run


@pytest.fixture(scope="session")
def run_grade():
    """Run the real command."""

    def run(*args, cwd=ROOT, env=None):
        command = [sys.executable, "-P", "-m", "grader", *map(str, args)]
        return subprocess.run(
            command, cwd=cwd, env=os.environ | (env or {}), capture_output=True, encoding="utf-8", timeout=600
        )

    return run


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    program = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if program is None and not os.environ.get("CI"):
        pytest.skip("no Chromium or Chrome on PATH")
    with sync_playwright() as playwright:
        flags = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
        # The address bar's two pop-ups cost a second for each window. This list replaces Playwright's own.
        flags.append(
            "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,AimEnabled,DestroyProfileOnBrowserClose,"
            "HttpsUpgrades,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PaintHolding,"
            "PreconnectToSearch,AvoidUnnecessaryBeforeUnloadCheckSync"
        )
        yield playwright.chromium.launch(executable_path=program, args=flags)


@pytest.fixture(scope="session")
def built(tmp_path_factory, worker_id):
    """A folder with the wheel, and an environment that has it installed; made once for all workers."""
    base = tmp_path_factory.getbasetemp()
    folder = (base if worker_id == "master" else base.parent) / "built"
    with FileLock(folder.with_suffix(".lock")):
        if not (folder / "done").exists():
            build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder]
            subprocess.run(build, cwd=ROOT, check=True)
            venv.create(folder / "env", symlinks=os.name != "nt")
            python = Path(sysconfig.get_path("scripts", "venv", {"base": folder / "env"})) / "python"
            install = [
                sys.executable,
                "-m",
                "pip",
                "--python",
                python,
                "install",
                "-q",
                "--no-deps",
                "--no-index",
            ]
            subprocess.run([*install, *folder.glob("*.whl")], check=True)
            # Dependencies come from this environment; its editable link to the checkout does not.
            libraries = Path(sysconfig.get_path("purelib", "venv", {"base": folder / "env"}))
            (libraries / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
            (folder / "done").touch()
    return folder


@pytest.fixture(scope="session")
def wheel(built):
    return next(built.glob("*.whl"))


@pytest.fixture(scope="session")
def installed(built):
    """The `grade` command of the installed wheel."""
    return Path(sysconfig.get_path("scripts", "venv", {"base": built / "env"})) / "grade"


@pytest.fixture
def make_course(tmp_path):
    from tests.courses import course_with

    return partial(course_with, tmp_path / "course")
