import re
import shutil
import sys

import nbformat
import pytest

from grader.publish.release import write_release
from grader.publish.wheel import WHEEL
from grader.render.handout import Handouts
from grader.render.report import Reports
from tests.notebook.lab import running_lab
from tests.publish.graded import PIP, bare_environment
from tests.render.samples import PLAN, RESULT
from tests.render.seeing import assert_readable

pytestmark = pytest.mark.pages

# The formulas in which, at any depth, a part stands to the left of the one before it on its line.
MIRRORED = """notebook => [...notebook.querySelectorAll("mjx-math")].filter(formula =>
    [formula, ...formula.querySelectorAll("mjx-mrow, mjx-texatom, mjx-mn, mjx-mi, mjx-mtext, mjx-mtr")].some(row => {
        const parts = [...row.children].map(part => part.getBoundingClientRect()).filter(box => box.width);
        const isBefore = (box, last) => box.right <= last.left + 0.5 && box.top < last.bottom && last.top < box.bottom;
        return parts.some((box, place) => place && isBefore(box, parts[place - 1]));
    })
).map(formula => formula.parentElement.textContent)"""
TYPESET = "([notebook, count]) => notebook.querySelectorAll('mjx-math').length >= count"


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    home = tmp_path_factory.mktemp("lab")
    bare = {
        name: (bare_environment(home / name) / "python", PIP) for name in ("alone", "in-folder", "offline")
    }
    with running_lab(browser, home, {"installed": (sys.executable, {}), **bare}) as running:
        yield running


@pytest.fixture(scope="module")
def release(lab, course):
    write_release(course, ["ex2_2", "ex2_2_personal"], lab.folder / "week 2", "both")
    return lab.folder / "week 2"


def download(lab, notebook, folder):
    (lab.folder / folder).mkdir()
    shutil.copy(notebook, lab.folder / folder)
    return f"{folder}/{notebook.name}"


def only_sentence(output):
    output.get_by_text("UsageError").wait_for()
    return output.inner_text().strip().split("\n")[-1].removeprefix("UsageError: ")


def score(lab):
    return lab.run(-1).locator(".score").inner_text()


def test_a_downloaded_notebook_says_what_to_do_and_that_works(lab, release):
    lab.open(download(lab, release / "ex2_2/ex2_2.en.ipynb", "my work"), "alone")
    output = lab.run(0)
    assert re.fullmatch(rf"Download {WHEEL} [^.]*\.", only_sentence(output))
    assert len(output.inner_text().strip().split("\n")) == 1
    shutil.copy(release / WHEEL, lab.folder / "my work")
    assert "Error" not in lab.run(0).inner_text()
    assert score(lab) == "0 / 23"


def test_a_notebook_in_the_courses_folder_finds_the_grader(lab, release):
    lab.open("week 2/ex2_2/ex2_2.he.ipynb", "in-folder")
    assert "Error" not in lab.run(0).inner_text()
    assert score(lab) == "0 / 23"


def test_an_install_that_fails_says_so(lab, release):
    lab.open(download(lab, release / "ex2_2/ex2_2.en.ipynb", "broken"), "offline")
    (lab.folder / "broken" / WHEEL).write_text("half a download")
    output = lab.run(0)
    assert only_sentence(output).startswith("The grader is not installed yet")
    assert "Traceback" not in output.inner_text()


def test_the_personal_notebook_is_a_click_away(lab, release):
    lab.open("week 2/ex2_2_personal/ex2_2_personal.en.ipynb", "installed")
    lab.run(0)
    refusal = lab.run(1)
    refusal.get_by_text("student number").wait_for()
    assert len(refusal.inner_text().strip().split("\n")) == 1
    request = nbformat.read(release / "ex2_2_personal/ex2_2_personal.en.ipynb", 4).cells[-1].source
    lab.run(1, request.replace('""', '"17"')).locator("a[href*='/files/']").click()
    lab.notebook.locator("p", has_text="These are the data of 17").wait_for()
    assert lab.page.evaluate("jupyterapp.shell.currentWidget.context.path").endswith("personal-17.ipynb")


def formulas_in(notebook):
    prose = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    return len(re.findall(r"\$\$[^$]+\$\$|\$[^$]+\$", re.sub(r"(?s)```.*?```|`[^`]*`", "", prose)))


def mirrored(lab, name, text):
    (lab.folder / name).write_text(text, "utf-8")
    lab.open(name)
    count = formulas_in(nbformat.reads(text, 4))
    lab.page.wait_for_function(TYPESET, arg=[lab.notebook.element_handle(), count])
    assert count and lab.notebook.locator("mjx-merror").count() == 0, name
    return lab.notebook.evaluate(MIRRORED)


def test_a_mirrored_formula_is_noticed(lab):
    cell = nbformat.v4.new_markdown_cell('<div dir="rtl">\n\n$a-b$ <span dir="ltr">$c-d$</span>\n\n</div>')
    assert len(mirrored(lab, "mirror.ipynb", nbformat.writes(nbformat.v4.new_notebook(cells=[cell])))) == 1


@pytest.mark.parametrize("lang", ["he", "both"])
def test_every_formula_in_every_hebrew_notebook_runs_left_to_right(lang, lab, course):
    """Worked solutions hold all that the students' notebooks do, and more."""
    handouts = Handouts(lang, solutions=True)
    found = {
        plan.exercise: mirrored(lab, f"{plan.exercise}.{lang}.ipynb", handouts.notebook(plan))
        for plan in course.plans(course.names())
    }
    assert {name: formulas for name, formulas in found.items() if formulas} == {}


@pytest.mark.parametrize("theme", ["dark", "light"])
@pytest.mark.parametrize("lang", ["en", "he"])
def test_the_report_follows_the_theme(lang, theme, lab, release):
    lab.set_theme(theme)
    lab.open(f"week 2/ex2_2/ex2_2.{lang}.ipynb", "installed")
    lab.run(0)
    lab.run(
        1,
        "def fit_lls(X, y):\n    return X.T @ y\ndef phi_linear(x):\n    return x[99]\ntheta_linear = [1, 2]",
    )
    report = lab.run(-1).locator(".grader")
    assert report.locator("p code").count() and report.locator(".rich math").first.is_visible()
    assert not report.locator(".stand-in").first.is_visible()
    assert_readable(report, theme)


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_an_untrusted_notebook_keeps_the_reports_formulas_and_figures(theme, lab):
    page = Reports("he").fragment(RESULT, PLAN)
    output = nbformat.v4.new_output("display_data", {"text/html": page})
    cell = nbformat.v4.new_code_cell(outputs=[output])
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), lab.folder / f"{theme}.ipynb")
    lab.set_theme(theme)
    lab.open(f"{theme}.ipynb")
    lab.page.wait_for_function(TYPESET, arg=[lab.notebook.element_handle(), page.count("<math")])
    report = lab.notebook.locator(".grader")
    assert report.locator("style").count() == 0  # so it is indeed not trusted
    assert report.locator(".rich:visible").count() == 0 and report.locator("img:visible").count()
    assert report.evaluate(MIRRORED) == []
    assert report.locator("p").first.evaluate("line => getComputedStyle(line).textAlign") == "right"
    assert_readable(report, theme)
