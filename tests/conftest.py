import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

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
        yield playwright.chromium.launch(executable_path=program, args=flags)
