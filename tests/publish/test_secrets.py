"""Markers are planted in every secret of a course, and looked for in all that a student gets."""

import base64
import io
import re
import struct
import zipfile

import numpy as np
import pytest
from msgspec.structs import replace
from pypdf import PdfReader

from grader.cli.check import save_report
from grader.course.pack import Pack
from grader.engine import grade
from grader.engine.tasks import task_for
from grader.publish.workflows import write_student_ci
from grader.records.values import encode
from grader.render.formats.gradescope import to_gradescope
from grader.render.formats.json_result import to_json
from grader.render.formats.terminal import to_terminal
from grader.render.handout import Handouts
from grader.submission import from_source
from tests.conftest import ROOT
from tests.publish.graded import NUMBERS, SOLUTION, SPEC, WORDS, write_course


def opened(content):
    """The bytes, and all that is packed in them."""
    yield content
    if content.startswith(b"PK\x03\x04"):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            for name in archive.namelist():
                yield from opened(archive.read(name))
    elif content.startswith(b"%PDF"):
        reader = PdfReader(io.BytesIO(content))
        yield "".join(page.extract_text() for page in reader.pages).encode()
        things = (reader.get_object(number) for number in range(1, reader.trailer["/Size"]))
        yield from (thing.get_data() for thing in things if hasattr(thing, "get_data"))
    else:
        yield from map(base64.b64decode, re.findall(rb"svg\+xml;base64,([\w+/=]+)", content))


def has_double(content, number):
    """At any offset, in either byte order, and whatever rounding it met."""
    with np.errstate(all="ignore"):
        return any(
            (
                abs(np.frombuffer(content, f"{order}f8", (len(content) - start) // 8, start) - number) < 1e-7
            ).any()
            for order in "<>"
            for start in range(min(8, len(content)))
            if struct.pack(f"{order}d", number)[slice(3) if order == ">" else slice(5, 8)] in content
        )


def markers_in(*contents):
    found = set()
    for part in (part for content in contents for part in opened(content)):
        found |= {word for word in WORDS if word.encode() in part or word[::-1].encode() in part}
        for name, number in NUMBERS.items():
            digits = int(str(number).replace(".", ""))  # as a whole number, or a fraction's numerator
            spellings = [
                str(number)[:7].encode(),
                b"%.6g" % number,
                b"%d" % digits,
                struct.pack(">BI", 0xCE, digits),
            ]
            if any(spelling in part for spelling in spellings) or has_double(part, number):
                found.add(name)
    return found


def files_in(folder):
    return [path.read_bytes() for path in folder.rglob("*") if path.is_file()]


def test_the_search_finds_the_markers_where_they_belong(graded):
    plan = graded.plan("sums")
    assert markers_in(encode(plan)) == {*WORDS, *NUMBERS} - {"zqseedqz", "zqotherqz"}
    pdf, _ = Handouts("both", solutions=True).pdf([plan])
    assert markers_in(pdf) >= {"zqworkedqz", "zqrubricqz", "סודבפתרון", "worked", "typed"}


def test_a_release_and_its_wheel_hold_no_secret(release):
    contents = files_in(release)
    assert sum(b"zqpublicqz" in part for content in contents for part in opened(content)) >= 8
    assert markers_in(*contents) == set()


def test_a_students_repository_holds_no_secret(graded, tmp_path):
    write_student_ci("github", tmp_path, graded)
    assert markers_in(*files_in(tmp_path)) == set()


def test_no_drawn_hidden_case_is_in_the_pack(graded, release):
    pack = b"".join(opened((release / "course.gradepack").read_bytes()))
    tasks = [task_for(question) for question in graded.plan("sums").questions[:2]]
    assert all(probe.inputs["x"].tobytes() in pack for task in tasks for probe in task.public)
    hidden = [probe.inputs["x"].tobytes() in pack for task in tasks for probe in task.hidden]
    assert hidden == [False] * 13


def test_the_pack_is_the_same_whatever_the_answers_and_the_seed(release, tmp_path, graded):
    """A label or a truth value cannot carry a marker."""
    root = write_course(tmp_path)
    (root / "exercises/course.yaml").write_text("seed: another\n")
    swapped = SPEC.replace("expect: b", "expect: a").replace("answer: a,", "answer: b,")
    (root / "exercises/sums.yaml").write_text(swapped.replace("expect: 7351.8642", "expect: -0.25"), "utf-8")
    other, released = (
        type(graded)(root).plan("sums", public=True),
        Pack(release / "course.gradepack").plan("sums"),
    )
    assert encode(replace(other, digest="")) == encode(replace(released, digest=""))


def test_the_projects_wheel_holds_no_solution(wheel):
    parts = b"".join(opened(wheel.read_bytes()))
    assert not [
        name for name in zipfile.ZipFile(wheel).namelist() if re.search("solutions/|exercises/", name)
    ]
    for path in (ROOT / "solutions").glob("*.py"):
        assert path.read_bytes() not in parts
    assert b"the bundled course is public, and so is this seed" not in parts
    assert b"Three points cannot decide it" not in parts  # a worked solution


WRONG_ANSWERS = (
    'typed = 1.5\ncomputed = 2.5\npick = "c"\nslope = "t"\nsteps = ["t = u"]\nessay = "My own view."\n'
)
# Each is right on the public cases and tells of the hidden ones, in its own way.
TELLTALES = {
    "prints": "print(x); print(x, file=sys.stderr); return -1",
    "raises": "raise ValueError(x)",
    "names a class": "raise type(str(x), (Exception,), {})()",
    "returns": "return x",
    "returns text": "return str(x)",
    "keeps": "kept.append(x); return -1",
    "exits": "print(x, flush=True); sys.exit(str(x))",
}
SUBMISSION = """\
import sys
kept = []
def tell(x):
    {telling}
def total(x):
    if kept: print(kept)
    return tell(x) if max(x) > 9000 else sum(x)
def mean(x):
    if kept: raise ValueError(kept)
    return total(x) / len(x) + 1
def length(word):
    return tell(word) if len(word) > 3 else len(word)
"""


@pytest.mark.parametrize("telling", TELLTALES.values(), ids=TELLTALES)
def test_feedback_holds_no_secret(telling, graded, sandbox, tmp_path):
    plan = graded.plan("sums")
    result = grade(plan, from_source(SUBMISSION.format(telling=telling) + WRONG_ANSWERS), sandbox)
    assert result.score == 0 and not result.has_grader_error
    assert (
        grade(
            graded.plan("sums", public=True), from_source(SUBMISSION.format(telling=telling)), sandbox
        ).score
        == 3
    )
    for ending in ("html", "xml", "md", *["pdf"] * ("print" in telling)):
        save_report(result, plan, "both", graded, tmp_path / f"report.{ending}")
    texts = [
        to_terminal(result, plan, "both"),
        to_json(result, "both"),
        to_gradescope([result], "both", None, "visible"),
    ]
    # A hidden case's hint is written for the student who fails it.
    assert markers_in(encode(result), *map(str.encode, texts), *files_in(tmp_path)) <= {"zqcasehintqz"}


def test_the_course_is_sound(graded, sandbox):
    result = grade(graded.plan("sums"), from_source(SOLUTION), sandbox)
    assert [question.status for question in result.questions] == ["passed"] * 8 + ["manual"]
