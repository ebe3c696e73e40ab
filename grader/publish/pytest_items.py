"""Submissions as pytest's files, and their questions as its tests."""

from collections.abc import Generator, Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

import pytest

from grader.course import find_course
from grader.engine.files import grade_file
from grader.records.results import Result
from grader.render.words.plain_text import TextWriter
from grader.sandbox import Sandbox
from grader.submission import is_code, is_named_for, read_submission
from grader.support.errors import InputError
from grader.support.printable import printable


class Questions:
    def __init__(self, config: pytest.Config) -> None:
        self._config, chosen = config, config.getoption("grade_course")
        try:
            self.course = find_course(Path(chosen) if chosen else None)
            self._exercises = self.course.names()
            self.writer = TextWriter(config.getoption("grade_lang"), self.course.theme)
        except (InputError, OSError) as error:
            raise pytest.UsageError(printable(str(error))) from None

    @cached_property
    def sandbox(self) -> Sandbox:
        sandbox = Sandbox()
        self._config.add_cleanup(sandbox.close)
        return sandbox

    def pytest_report_header(self) -> str:
        return f"course: {printable(self.course.origin)}"

    @pytest.hookimpl(wrapper=True)
    def pytest_collect_file(self, file_path: Path, parent: pytest.Collector) -> Generator[None, Any, Any]:
        """In place of pytest's own collector, which would import the student's file, unconfined."""
        others = yield
        if parent.session.isinitpath(file_path):
            named = [name for name in self._exercises if is_named_for(name, file_path.name)]
        else:
            named = [name for name in self._exercises if name == file_path.stem]
        if not (named and is_code(file_path.name)) or file_path.name.startswith("test_"):
            return others
        return [
            SubmissionFile.from_parent(parent, path=file_path, questions=self, exercise=max(named, key=len))
        ]


class SubmissionFile(pytest.File):
    def __init__(self, *, questions: Questions, exercise: str, **node: Any) -> None:
        super().__init__(**node)
        self.questions, self._exercise = questions, exercise

    def collect(self) -> Iterator[pytest.Item]:
        try:
            plan = self.questions.course.plan(self._exercise)
        except InputError as error:
            raise self.CollectError(printable(str(error))) from None
        for question in plan.questions:
            yield QuestionItem.from_parent(self, name=question.id)

    @cached_property
    def result(self) -> Result | InputError:
        """Graded once and whole, as one answer may follow from another."""
        course, sandbox = self.questions.course, self.questions.sandbox
        try:
            return (
                grade_file(
                    lambda student: course.plan(self._exercise, sandbox=sandbox, student=student),
                    lambda: read_submission(self.path),
                    sandbox,
                )
                .or_raise()
                .result
            )
        except InputError as error:
            return error


class QuestionItem(pytest.Item):
    def runtest(self) -> None:
        assert isinstance(self.parent, SubmissionFile)
        result, writer = self.parent.result, self.parent.questions.writer
        if isinstance(result, InputError):
            pytest.fail(printable(str(result)), pytrace=False)
        marked = next(question for question in result.questions if question.id == self.name)
        self.user_properties.append(("status", marked.status))
        if marked.status in ("manual", "unchecked") or marked.is_passed_over:
            pytest.skip(writer.status(marked))
        if marked.status != "passed":
            parts = writer.status(marked), writer.feedback(marked), writer.notes(result.notes)
            pytest.fail("\n".join(filter(None, parts)), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name
