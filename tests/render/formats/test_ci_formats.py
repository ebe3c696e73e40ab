import json
from xml.etree import ElementTree

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from grader.records.notes import Block, Note, Text
from grader.records.plan import Plan
from grader.records.results import QuestionResult, Result
from grader.render.formats.gradescope import to_gradescope
from grader.render.formats.job_summary import to_markdown
from grader.render.formats.junit import to_junit


def result_of(*statuses, said="x", name="q"):
    note = Note("comment", {"text": said}, blocks=(Block("output", said),))
    questions = [QuestionResult(name, status, 2 * (status == "passed"), 2, (note,)) for status in statuses]
    return Result("ex", sum(q.score for q in questions), 2 * len(questions), tuple(questions), notes=(note,))


@pytest.mark.parametrize(
    ("status", "element", "score"),
    [
        ("passed", "system-out", 2),
        *((status, "failure", 0) for status in ("partial", "failed", "error", "timeout", "missing")),
        ("manual", "skipped", None),
        ("unchecked", "skipped", None),
        ("grader_error", "error", None),
    ],
)
def test_an_open_mark_is_never_a_zero(status, element, score):
    result = result_of(status)
    case = ElementTree.fromstring(to_junit(result)).find("testsuite/testcase")
    assert [child.tag for child in case] == ["properties", element]
    assert (case.find("*/property[@name='score']") is None) == (score is None)
    assert json.loads(to_gradescope([result], "en", None, "visible"))["tests"][1].get("score") == score


def test_a_fault_of_the_grader_gives_gradescope_no_grade():
    report = json.loads(
        to_gradescope([result_of("passed"), result_of("grader_error")], "en", None, "visible")
    )
    assert not [part for part in (report, *report["tests"]) if "score" in part]
    assert "no grade yet" in report["output"]


HOSTILE = st.text("`~\n\r <>&|*_[]()!#$\\:/-a\x00\x1b\ud800\uffff\u202eא")


@given(said=HOSTILE, name=HOSTILE)
@example(said="```\n<img src=x>\n# a", name="![a](b) | <b>*c*</b>")
def test_what_people_wrote_stays_text(said, name):
    result = result_of("failed", "passed", said=said, name=name)
    assert ElementTree.fromstring(to_junit(result, "both").encode()).get("failures") == "1"
    assert json.loads(to_gradescope([result], "both", None, "visible"))["score"] == 2

    def shape(result, title):
        markdown = to_markdown(result, Plan("ex", Text(title), (), public=True), "both")
        tokens = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(markdown)
        return [
            each.type for token in tokens for each in (token, *(token.children or ())) if each.type != "text"
        ]

    assert shape(result, name) == shape(result_of("failed", "passed"), "Title")


def test_the_command_prints_and_writes_each_format(run_grade, tmp_path):
    reports = [f"--report={tmp_path}/out/report.{ending}" for ending in ("xml", "md")]
    done = run_grade("ex2_2", "solutions/ex2_2.py", "--format", "junit", *reports)
    assert (done.returncode, ElementTree.fromstring(done.stdout).get("tests")) == (0, "16")
    assert (tmp_path / "out/report.xml").read_text("utf-8") == done.stdout.rstrip()
    assert "**Score: 21/23**" in (tmp_path / "out/report.md").read_text("utf-8")
    report = json.loads(run_grade("ex2_2", "solutions/ex2_2.py", "--format", "gradescope").stdout)
    assert (report["score"], report["tests"][1]["visibility"]) == (21, "visible")
