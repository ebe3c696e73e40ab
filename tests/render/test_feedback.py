import io
import json
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace
from pypdf import PdfReader

from grader.records.notes import Block, Note
from grader.records.results import QuestionResult
from grader.records.theme import Theme
from grader.render.formats.json_result import to_json
from grader.render.formats.terminal import to_terminal
from grader.render.report import Reports, write_report
from grader.support.errors import InputError
from grader.support.printable import printable
from tests.render.samples import HALF, PLAN, RESULT, SECRET

PASSED = replace(RESULT, questions=(QuestionResult("risk", "passed", 2, 2),), public=False)
MARKUP = '<script>alert(1)</script> #panic("x") ]; $x$ **b** {{ 7*7 }} \\ "\x1b[2J\u202e'


def from_student(text):
    blocks = (Block("code", text), Block("output", text), Block("math", text, latex=text))
    notes = (Note("comment", {"text": text}, blocks=blocks),)
    questions = tuple(QuestionResult(name, "failed", 0, 1, notes, answer=text) for name in ("theta", "why"))
    return replace(RESULT, questions=questions, submission=text, output=text, notes=notes)


def pdf_text(pdf):
    return "\n".join(page.extract_text() for page in PdfReader(io.BytesIO(pdf)).pages)


@pytest.fixture(scope="module")
def reports():
    return Reports("both")


def test_the_terminal_summary():
    assert to_terminal(RESULT, PLAN).split("\n") == [
        "lines · Fitting a line  (lines.py)",
        "",
        "  ✗ risk     0/2  Incorrect",
        "      Divide by N, not by 2N.",
        "      For example:",
        "        risk(np.eye(2), np.ones(2), np.zeros(2))",
        "        1/(2N)",
        "",
        "  ✓ theta  2.5/2.5",
        "  ○ shape    0/1  Not answered",
        "  … why      –/3  Waiting to be marked",
        "",
        "  What your code printed:",
        "    printed line",
        "",
        "Score: 2.5/8.5",
        "3 points are waiting for a person to mark them.",
        "Only the public checks ran. The course staff may run more.",
    ]


@pytest.mark.parametrize(
    ("result", "words", "shown"),
    [
        (PASSED, "printed line", False),
        (PASSED, "public", False),
        (PASSED, "unconfined", False),
        (replace(PASSED, confined=False), "unconfined", True),
        (
            replace(PASSED, questions=(QuestionResult("risk", "grader_error", 0, 2),)),
            "not your mistake",
            True,
        ),
        (replace(RESULT, output="\n".join(map(str, range(1000, 2000)))), "1999", True),
        (replace(RESULT, output="\n".join(map(str, range(1000, 2000)))), " 1500", False),
    ],
)
def test_what_is_said_when(reports, result, words, shown):
    assert (words in " ".join(to_terminal(result, PLAN).split())) is shown  # wherever its lines break
    assert (words in reports.html(result, PLAN).split("</header>")[1]) is shown


def test_the_terminal_needs_no_heavy_library():
    code = (
        "import sys, grader.render.formats.terminal, grader.render.formats.json_result, grader.render.starter;"
        "print({'jinja2', 'rich', 'markdown_it', 'math_core', 'nbformat'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_json_has_codes_and_words():
    data = json.loads(to_json(RESULT, "both"))
    assert [data[key] for key in ("format", "exercise", "score", "max_score")] == [1, "lines", 2.5, 8.5]
    (said,) = data["questions"][0]["feedback"]
    assert said["code"] == "known"
    assert said["text"] == "Divide by N, not by 2N.\nחלקו ב־N ולא ב־2N."
    assert [block["kind"] for block in said["blocks"]] == ["code", "math"]


@given(st.text(st.characters() | st.sampled_from('<>&"\\#$[]{}\x1b\ud800\n'), max_size=30))
def test_a_students_text_stays_text(reports, text):
    result = from_student(f"<i>{text}")
    terminal = to_terminal(result, PLAN, "both")
    assert printable(terminal) == terminal
    assert json.loads(to_json(result))["output"] == printable(result.output)
    assert b"<i>" not in reports.html(result, PLAN).encode()


def test_a_students_markup_is_shown_as_typed(reports):
    result = from_student(MARKUP)
    assert "&lt;script&gt;alert(1)&lt;/script&gt; #panic(&#34;x&#34;) ]; $x$ **b** {{ 7*7 }}" in reports.html(
        result, PLAN
    )
    assert '#panic("x") ]; $x$ **b** {{ 7*7 }}' in pdf_text(reports.pdf(result, PLAN))


def test_a_report_holds_no_solution_even_with_a_prying_template(reports):
    prying = Theme(overrides={"html/report.html": "{{ questions }}"})
    assert "Question(" in Reports("en", prying).html(RESULT, PLAN)
    assert SECRET not in Reports("en", prying).html(RESULT, PLAN)
    assert SECRET not in reports.html(RESULT, PLAN) + pdf_text(reports.pdf(RESULT, PLAN))


def test_the_hebrew_of_a_pdf_can_be_searched(tmp_path):
    write_report(RESULT, PLAN, "he", None, tmp_path / "new" / "report.PDF")
    text = pdf_text((tmp_path / "new" / "report.PDF").read_bytes())
    assert [word for word in ("התאמת", "הסיכון", "האמפירי", "חלקו", "המודל") if word not in text] == []


def test_an_unknown_kind_of_report_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"\.html or \.pdf"):
        write_report(RESULT, PLAN, "en", None, tmp_path / "report.docx")


def test_a_pdf_without_the_extra_says_what_to_install():
    code = "import sys; sys.modules['typst'] = None; from grader.render.markup.pdf import require_pdf; require_pdf()"
    failure = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stderr
    assert failure.endswith("pip install '.[pdf]'\n") and "InputError: a PDF needs the pdf extra" in failure


def test_a_hint_comes_before_the_evidence_and_an_answer_shows_once(reports):
    evidence = Note("handout.setup", blocks=(Block("code", "first_answer"),))
    marked = QuestionResult("theta", "failed", 0, 1, (Note("status.failed"), evidence, HALF), "first_answer")
    result = replace(RESULT, questions=(marked,))
    for text in (to_terminal(result, PLAN), reports.html(result, PLAN)):
        assert text.index("Divide by") < text.index("first_answer")
        assert text.count("first_answer") == 1
