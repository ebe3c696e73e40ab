import re
import shutil
import subprocess
import sys

from tests.conftest import ROOT


def test_the_kind_that_the_architecture_page_adds_is_graded_and_verified(tmp_path, make_course):
    for folder in ("grader", "templates"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    (tmp_path / "grader/kinds/word").mkdir()
    page = (ROOT / "docs/architecture.md").read_text("utf-8")
    for path, code in re.findall(r"```python\n# (grader/kinds/word/\S+)\n(.*?)```", page, re.DOTALL):
        (tmp_path / path).write_text(code)
    registry = tmp_path / "grader/kinds/registry.py"
    listed = registry.read_text().replace("for package in (", "for package in (word, ")
    registry.write_text(
        listed.replace("\nif TYPE_CHECKING", "from grader.kinds import word\nif TYPE_CHECKING")
    )
    course = make_course(
        "title: T\nquestions: {capital: {word: Paris, prompt: Not Paris.}}", "capital = 'Paris'"
    )

    def grade(*words):
        command = [sys.executable, "-m", "grader", *words, "--course", course.path]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout

    assert "Score: 1/1" in grade("ex", course.solution_path("ex"))
    assert "gives away the answer to `capital`" in grade("verify", "--lang", "en")
