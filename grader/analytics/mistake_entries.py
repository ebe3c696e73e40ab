"""A student's wrong answer as an entry for a spec's `mistakes`."""

import ast
import json
import textwrap
from collections.abc import Collection

from grader.kinds.registry import KINDS
from grader.records.notes import LANGUAGES
from grader.records.plan import Question
from grader.records.results import QuestionResult
from grader.render.words.messages import Catalogue
from grader.submission import Submission, analyse
from grader.submission.syntax import bound_names, parse
from grader.support.printable import printable


def answer_field(result: QuestionResult, question: Question) -> str:
    answer = KINDS[question.kind].as_mistake(result)
    quoted = printable(" ".join(answer.split())).replace("'", "''")
    return f"answer: '{quoted}'"


def code_field(submission: Submission, question: Question, right: Collection[str]) -> str:
    """The body of the wrong function, or the wrong class. Empty if it cannot stand alone.

    `right` are the answers of the student's that passed, for which the reference's will do.
    """
    analysis = analyse(submission, [question.id])
    definition = analysis.definitions.get(question.id)
    if definition is None or analysis.program.modules:
        return ""
    body: list[ast.stmt] = []
    for index in definition.statements:
        statement = analysis.program.statements[index]
        parsed = parse(statement.source)
        if isinstance(parsed, SyntaxError):
            return ""
        is_given = statement.source == "import numpy as np" or bool(set(statement.binds) & set(right))
        body += [] if is_given else parsed
    try:
        code = _function_body(body, question) if question.signature else ast.unparse(ast.Module(body, []))
    except RecursionError:
        return ""
    return f"code: |\n{textwrap.indent(printable(code), '  ')}" if code else ""


def _function_body(body: list[ast.stmt], question: Question) -> str:
    [asked] = ast.parse(f"def {question.signature}: pass").body
    assert isinstance(asked, ast.FunctionDef)
    parameters = [each.arg for each in asked.args.args]
    if not body or {"*", *parameters} & set(bound_names(*body)):
        return ""  # a global of the student's would hide a parameter
    *helpers, last = body
    if (
        isinstance(last, ast.FunctionDef)
        and last.name == question.id
        and ast.dump(_untyped(last.args)) == ast.dump(_untyped(asked.args))
        and not last.decorator_list
        and not any(
            isinstance(node, ast.Name) and node.id == last.name for node in ast.walk(ast.Module(body, []))
        )
        and not set(bound_names(*helpers)) & set(bound_names(*last.body))
    ):
        lines = last.body[1:] if ast.get_docstring(last) is not None else last.body
        return ast.unparse(ast.Module([*helpers, *lines], []))
    return f"{ast.unparse(ast.Module(body, []))}\nreturn {question.id}({', '.join(parameters)})"


def _untyped(arguments: ast.arguments) -> ast.arguments:
    for each in arguments.args:
        each.annotation = None
    return arguments


def mistake_entry(name: str, field: str) -> str:
    """Indented as a question's keys are. Its hint is harmless to students if it is pasted as it stands."""
    hints = (
        f"  {each}: {json.dumps(Catalogue(each).say('stats.hint'), ensure_ascii=False)}" for each in LANGUAGES
    )
    lines = "\n".join([field, "hint:  # name the cause", *hints])
    return textwrap.indent(f"mistakes:\n  {name}:\n{textwrap.indent(lines, '    ')}", "    ")
