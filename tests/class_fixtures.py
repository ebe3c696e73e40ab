"""Fixtures for the tests of gradebooks, downloads, batches, marking and statistics."""

import csv
import io
import zipfile

import msgspec
import pytest

from grader.desk.marking import give_mark, seen
from grader.desk.questions import find_question, questions_of
from grader.gradebook.final_marks import ClassGrades
from grader.gradebook.intake import Delivery, receive
from grader.gradebook.records import Assignment, ResultEntry, Student
from grader.gradebook.store import Gradebook
from grader.records.notes import Text
from grader.records.plan import Criterion, Plan, Question
from grader.records.results import QuestionResult, Result
from grader.submission import from_source
from tests.in_process import run_here


def give(book, student, question, mark, **saw):
    """Mark as a person does. `saw` replaces the revision or the digest that they had before them."""
    grades, ref = ClassGrades(book), find_question(questions_of(book), question)
    before = msgspec.structs.replace(seen(grades.answer(student, *ref)), **saw)
    mark = msgspec.structs.replace(mark, reason=mark.reason or "agreed in person")
    give_mark(grades, ref, [before], mark, "TA 1")


def _question(name, kind, points):
    key = msgspec.Raw(msgspec.msgpack.encode("secret key"))
    rubric = (Criterion(1.5, Text("Names the cause")), Criterion(0.5, Text("Gives an example")))
    return Question(name, kind, points, Text(name), "", key, rubric=rubric if kind == "text" else ())


@pytest.fixture
def book(tmp_path):
    """A gradebook for `quiz`, in which `fit` is worth 8 and `essay` 2."""
    questions = (_question("fit", "function", 8), _question("essay", "text", 2))
    with Gradebook(tmp_path, create=True) as opened:
        opened.add_plan(Plan("quiz", Text("Quiz"), questions, False, "plan-1", reference="secret source"))
        opened.set_assignment(Assignment({"quiz": "plan-1"}, "en"))
        yield opened


@pytest.fixture
def hand_in(book):
    """Store an attempt and its result. An essay awaits a person; without one the grade is final."""

    def store(student, fit=8, *, essay="", declared=("", ""), status="partial", plan="plan-1", **details):
        source = f"fit = {fit!r}\nessay = {essay!r}\n# by {declared}\n"
        submission, files = from_source(source), book.keep_files({"quiz.py": source.encode()})
        questions = (
            QuestionResult("fit", "passed" if fit == 8 else status, fit, 8),
            QuestionResult("essay", "manual" if essay else "missing", 0, 2, answer=essay),
        )
        receive(book, [Delivery(Student(student, **details), submission.digest, files)])
        result = Result("quiz", fit, 10, questions, "quiz.py")
        book.save(
            ResultEntry(student, result, plan, submission.digest, submission.digest, declared), submission
        )

    return store


@pytest.fixture(scope="session")
def read_csv():
    def read(path):
        return list(csv.DictReader(io.StringIO(path.read_bytes().decode("utf-8-sig"), newline="")))

    return read


@pytest.fixture(scope="session")
def grades(read_csv):
    return lambda folder: {row["student"]: row for row in read_csv(folder / "grades.csv")}


@pytest.fixture(scope="session")
def zipped():
    def pack(files, method=zipfile.ZIP_DEFLATED):
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w", method) as archive:
            for name, content in files.items():
                archive.writestr(name, content)
        return buffer.getvalue()

    return pack


@pytest.fixture(scope="session")
def lay_out():
    def write(folder, files):
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return folder

    return write


@pytest.fixture(scope="session")
def cli():
    """The command in this process, for all that starts no child."""

    def run(*args, status=0):
        result = run_here(*args)
        assert result.exit_code == status, result.output
        return result.output

    return run
