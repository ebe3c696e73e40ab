import ast
import io
import json
import re

import nbformat
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace
from nbclient import NotebookClient
from pypdf import PdfReader

from grader.records.notes import Text
from grader.records.theme import Theme
from grader.render.handout import FORMATS, Handouts
from grader.render.handout_parts import reference_code
from grader.render.starter import starter_notebook, starter_source
from grader.support.errors import InputError
from tests.in_process import run_here
from tests.render.samples import PLAN, SECRET

LOGO = b'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><circle r="4"/></svg>'


def words_of(path):
    if path.suffix == ".pdf":
        return " ".join(page.extract_text() for page in PdfReader(path).pages)
    return re.sub("<[^<>]*>", "", path.read_text(encoding="utf-8"))


@pytest.mark.parametrize("solutions", [False, True])
def test_each_format_has_everything_and_solutions_only_on_request(tmp_path, solutions):
    theme = Theme(Text("Learning 101", "למידה"), LOGO, "svg")
    written = Handouts("both", theme, solutions=solutions).write([PLAN], FORMATS, tmp_path)
    stem = "lines-solutions.both" if solutions else "lines.both"
    assert [path.name for path in written.paths] == [
        f"{stem}.html",
        f"{stem}.pdf",
        f"{stem}.ipynb",
        "rides.csv",
    ]
    assert written.warnings == []
    expected = ["Learning 101", "empirical risk", "האמפירי", "synthetic", "0.142857", "Tools", "2.5 points"]
    expected += ["risk(X, y, theta)", "A line", "scipy.optimize", "3 decimal", "Durations of the rides"]
    for text in map(words_of, written.paths[:3]):
        assert [words for words in expected if words not in text] == []
        assert [words in text for words in (SECRET, "lstsq", "Names over")] == [solutions] * 3


@pytest.mark.parametrize(
    ("student", "name", "words"),
    [("", "lines.en.html", "only an example"), ("../017", "lines-.._017.en.html", "../017")],
)
def test_personal_data_say_whose_they_are(tmp_path, student, name, words):
    plan = replace(PLAN, variants=4, student=student)
    paths = Handouts("en").write([plan], FORMATS, tmp_path).paths
    assert paths[0] == tmp_path / name
    assert all(words in text for text in [starter_source(plan), *map(words_of, paths[:3])])


def test_the_rule_on_changing_arguments_is_given_once_where_there_are_functions(tmp_path):
    for plan, count in ((PLAN, 1), (replace(PLAN, questions=PLAN.questions[1:]), 0)):
        paths = Handouts("en").write([plan], FORMATS, tmp_path).paths[:3]
        texts = [starter_source(plan), *map(words_of, paths)]
        assert [text.count("Unless its question allows it") for text in texts] == [count] * 4


def test_a_formula_in_a_hebrew_notebooks_option_runs_left_to_right():
    question = replace(PLAN.questions[2], options={"a": Text("If $x-1$", "אם $x-1$")})
    cells = nbformat.reads(Handouts("he").notebook(replace(PLAN, questions=(question,))), 4).cells
    assert any(
        'אם <span dir="ltr" style="display:inline-block">$x-1$</span>' in cell.source for cell in cells
    )


def test_a_damaged_logo_is_named():
    with pytest.raises(InputError, match="logo"):
        Handouts("en", Theme(logo=b"not a picture", logo_type="png")).pdf([PLAN])


def test_a_formula_that_both_languages_share_is_set_once():
    assert Handouts("both").html([PLAN]).count('<math display="block">') == 1


def test_several_exercises_make_one_sheet_with_contents():
    plans = [PLAN, replace(PLAN, exercise="curves", title=Text("Curves", "עקומות"))]
    handouts = Handouts("en")
    assert 'href="#curves"' in handouts.html(plans)
    pdf = PdfReader(io.BytesIO(handouts.pdf(plans)[0]))
    assert "Curves" in pdf.pages[0].extract_text()
    assert [entry.title for entry in pdf.outline if not isinstance(entry, list)] == [
        "Fitting a line",
        "Curves",
    ]


def test_a_text_without_the_language_is_shown_and_reported(tmp_path):
    written = Handouts("he").write([replace(PLAN, statement=Text("Only English"))], ["html"], tmp_path)
    assert '<div lang="en" dir="ltr"><p>Only English' in written.paths[0].read_text(encoding="utf-8")
    assert written.warnings == ["lines: statement has no Hebrew text, so the other language is shown"]


def test_someones_data_file_is_never_overwritten(tmp_path):
    (tmp_path / "rides.csv").write_text("mine")
    (warning,) = Handouts("en").write([PLAN], ["ipynb"], tmp_path).warnings
    assert "rides.csv" in warning
    assert (tmp_path / "rides.csv").read_text() == "mine"


def test_a_pack_has_no_solutions_to_print():
    with pytest.raises(InputError, match="no solutions"):
        Handouts("en", solutions=True).html([replace(PLAN, public=True)])


def test_the_reference_is_shared_out_among_the_questions():
    code = reference_code(PLAN)
    assert code["risk"] == "def risk(X, y, theta):\n    return np.mean((X @ theta - y) ** 2)"
    assert code["theta"].startswith("def design(x):")
    assert code["theta"].endswith(f"# {SECRET}\ntheta = np.linalg.lstsq(design(x), y)[0]")


@given(st.text(max_size=40))
def test_no_text_leaves_the_starters_comments(text):
    risk = replace(PLAN.questions[0], prompt=Text(text), example=text, options={"a": Text(text)})
    source = starter_source(replace(PLAN, title=Text(f"coding: {text}"), questions=(risk,)), "both")
    assert ast.dump(ast.parse(source.encode())) == ast.dump(ast.parse(f"{PLAN.setup}\n{risk.starter}"))


def test_the_starter_asks_each_question():
    source = starter_source(PLAN)
    assert "# --- theta (2.5 points) ---\n# Find θ ∈ ℝ².\n" in source
    assert "#   a: A line\n#   b: x²\nshape = ...\n" in source
    assert SECRET not in source


def test_the_notebook_has_the_starters_and_a_check():
    cells = json.loads(starter_notebook(PLAN))["cells"]
    code = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    assert code == [
        PLAN.setup,
        *(q.starter for q in PLAN.questions),
        'import grader\n\ngrader.check("lines")',
    ]


@pytest.mark.parametrize(
    ("overrides", "shown"),
    [
        ({"html/course.css": "h1 { color: teal }"}, "h1 { color: teal }"),
        ({"messages/en/ours.toml": '"handout.theory" = "Recap"'}, "<h2>Recap</h2>"),
        (
            {"html/base.html": '{% extends "default/html/base.html" %}{% block head %}Ours{% endblock %}'},
            "Ours</head>",
        ),
    ],
)
def test_a_course_overrides_a_part(overrides, shown):
    assert shown in Handouts("en", Theme(overrides=overrides)).html([PLAN])


@pytest.mark.parametrize(
    ("name", "source", "cause"),
    [
        ("html/handout.html", "\n{% if %}", "html/handout.html, line 2"),
        ("html/handout.html", "{{ nothing }}", "'nothing' is undefined"),
        ("html/handout.html", "{{ say.__wrapped__.__globals__ }}", "unsafe"),
        ("html/handout.html", "{{ exercises[0].plan.datasets.D.columns.x.tofile.x }}", "unsafe"),
        ("html/handout.html", '{% include "../pyproject.toml" %}', "pyproject.toml"),
        ("pdf/course.typ", "#nothing", "unknown variable: nothing"),
        ("pdf/course.typ", '#read("../other")', "root"),
    ],
)
def test_a_bad_template_of_the_course_is_an_input_error(tmp_path, name, source, cause):
    with pytest.raises(InputError, match=cause):
        Handouts("en", Theme(overrides={name: source})).write([PLAN], ["html", "pdf"], tmp_path / "out")
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("lang", ["en", "he", "both"])
def test_every_bundled_exercise_builds_without_a_warning(course, sandbox, tmp_path, lang):
    plans = [course.plan(name, sandbox=sandbox) for name in course.names()]
    written = Handouts(lang, course.theme, solutions=True).write(plans, FORMATS, tmp_path)
    assert written.warnings == []
    notebooks = [path for path in written.paths if path.suffix == ".ipynb"]
    assert len(notebooks) == len(plans)
    for path in notebooks:
        nbformat.validate(json.loads(path.read_bytes()))


def test_the_command_makes_a_notebook_that_runs(tmp_path):
    done = run_here("handout", "ex2_2", "--to", "ipynb", "--to", "html", "--solutions", "--out", tmp_path)
    assert (done.exit_code, done.stderr) == (0, "")
    assert (tmp_path / "ex2_2-solutions.both.html").exists()
    notebook = nbformat.read(tmp_path / "ex2_2-solutions.both.ipynb", 4)
    notebook.cells[-1].source = "print(np.round(38 * theta_linear, 6))"
    NotebookClient(notebook, timeout=120, resources={"metadata": {"path": tmp_path}}).execute()
    assert notebook.cells[-1].outputs[0].text == "[ 88. -11.]\n"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["ex2_22"], "Did you mean"), (["ex2_2", "--data", "nothing=a.csv"], "--data nothing")],
)
def test_the_command_refuses_bad_input_and_writes_nothing(tmp_path, arguments, cause):
    done = run_here("handout", *arguments, "--out", tmp_path / "out")
    assert done.exit_code == 2
    assert cause in done.stderr
    assert not (tmp_path / "out").exists()
