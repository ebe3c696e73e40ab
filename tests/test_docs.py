import doctest
import json
import re
import shlex
import shutil

import pytest

from grader.cli import SUMMARIES
from grader.render.handout import Handouts
from tests.conftest import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def read(path):
    return path.read_text(encoding="utf-8")


def blocks(path, language):
    return re.findall(rf"```{language}\n(.*?)```", read(path), re.DOTALL)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`.*?`", "", read(page), flags=re.DOTALL)
    for file, anchor in re.findall(r"\]\((?!https?:)([\w./-]*)(?:#([\w-]+))?\)", prose):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", read(target), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings
            ]


def test_the_readme_lists_every_page_and_the_reference_every_command():
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in read(PAGES[0])] == []
    assert [name for name in SUMMARIES if f"`grade {name}" not in read(ROOT / "docs/commands.md")] == []


def test_ci_runs_the_readme_s_test_command():
    assert blocks(PAGES[0], "sh")[1].strip() in read(ROOT / ".ci/run")


def test_the_readme_s_examples_run(run_grade, tmp_path):
    first, _, use = blocks(PAGES[0], "sh")
    assert run_grade(*shlex.split(first.rpartition("bin/grade")[2])).returncode == 0
    shutil.make_archive(tmp_path / "moodle", "zip", ROOT / "solutions/ex2_2")
    for line in use.splitlines():
        args = shlex.split(line, comments=True)[1:]
        # The untouched starter loses marks, and the marking page would wait for a person.
        done = run_grade(*args, *["--list"] * (args[0] == "mark"), cwd=tmp_path)
        assert done.returncode == (args[0] == "ex2_2"), (line, done.stderr)


def test_the_json_example_is_a_real_result(run_grade, tmp_path):
    source = read(ROOT / "solutions/ex2_2.py").replace("y) ** 2)", "y) ** 2) / 2")
    (tmp_path / "ex2_2.py").write_text(source)
    real = json.loads(run_grade("ex2_2", tmp_path / "ex2_2.py", "--format", "json").stdout)
    shown = json.loads(blocks(ROOT / "docs/commands.md", "json")[0])
    (question,) = shown.pop("questions")
    shown["course"] = shown["course"] and real["course"]  # a folder of this computer
    assert shown.items() - {("confined", True)} <= {(k, v) for k, v in real.items() if k in shown}
    note = next(each for each in real["questions"] if each["id"] == question["id"])["feedback"][0]
    assert note["text"].startswith(question["feedback"][0]["text"].removesuffix("…"))


def test_the_formula_page_s_examples(make_course, sandbox, grade_source):
    page = ROOT / "docs/formulas.md"
    assert doctest.testfile(str(page), module_relative=False, encoding="utf-8") == (0, 5)
    course = make_course("title: T\n" + "".join(blocks(page, "yaml")).replace(" in {-1, 1}", ""))
    answers = """
update = "theta + 3 eta/N X^T((X theta - y)|X theta - y|)"
derivation = ["2/N X^T(X theta - y) = 0", "X^T X theta = X^T y", "theta = (X^T X)^-1 X^T y"]
"""
    results = grade_source(course.plan("ex", sandbox=sandbox), answers)
    assert (results["update"].score, results["derivation"].score) == (0.25, 1)


def test_the_gradient_page_s_example(make_course, sandbox, grade_source):
    plan = make_course(blocks(ROOT / "docs/gradients.md", "yaml")[0]).plan("ex", sandbox=sandbox)
    wrong = "def l3_gradient(X, y, theta): return 3 / len(y) * X.T @ (X @ theta - y) ** 2"
    shown = [
        block.text for note in grade_source(plan, wrong)["l3_gradient"].feedback for block in note.blocks
    ]
    assert "3/N·Σ_{i=1}^N (x_iᵀθ − y_i)²·x_i" in shown


def test_the_handout_page_s_overrides(make_course, sandbox):
    examples = [
        block for kind in ("toml", "css", "jinja") for block in blocks(ROOT / "docs/handouts.md", kind)
    ]
    files = {re.search(r"templates/\S+", example)[0]: example for example in examples}
    course = make_course("title: T\nquestions: {q: {expect: 1, points: 2}}", **files)
    page = Handouts("en", course.theme).html([course.plan("ex", sandbox=sandbox, public=True)])
    assert all(text in page for text in ("Spring term", "#7a1f3d", "marks"))
