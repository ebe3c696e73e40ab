"""Making the blank from a solved notebook whose comments say what students fill in."""

import re
from collections.abc import Iterator

from grader.submission.syntax import bound_names, parse

_BEGIN = re.compile(
    r"(?:BEGIN|START)(?: OF)? (?:SOLUTION|YOUR CODE)|YOUR CODE (?:HERE\W+BEGINS?|STARTS HERE)", re.I
)
_END = re.compile(r"END(?: OF)? (?:SOLUTION|YOUR CODE)|YOUR CODE (?:HERE\W+ENDS?|ENDS HERE)", re.I)
_ONE_LINE = re.compile(r"(\s*)((?:[\w., \[\]]+=(?!=)|return\b)?).*#\s*SOLUTION\s*")
_PROSE_SOLUTION = re.compile(r"(?s)[^\n]*BEGIN SOLUTION.*?END SOLUTION[^\n]*|^\W*SOLUTION:?\W.*")
ANSWER_HERE = "_Type your answer here._"


def _is_marker(pattern: re.Pattern[str], line: str) -> bool:
    return line.lstrip().startswith("#") and bool(pattern.search(line))


def _parts(source: str) -> Iterator[tuple[list[str], bool]]:
    """Runs of lines, each with whether it is a solution. A solution that is never closed ends with its cell."""
    lines: list[str] = []
    is_inside = False
    for line in source.split("\n"):
        if is_inside and _is_marker(_END, line):
            yield lines, True
            lines, is_inside = [], False
        lines.append(line)
        if not is_inside and _is_marker(_BEGIN, line):
            yield lines, False
            lines, is_inside = [], True
    yield lines, is_inside


def given_text(source: str) -> str:
    return "\n".join(line for lines, is_solution in _parts(source) if not is_solution for line in lines)


def blank_code(source: str, given_words: set[str]) -> str:
    """A solution's comments and its own names are left out. `given_words` are those that students can see."""
    blank: list[str] = []
    for lines, is_solution in _parts(source):
        blank += _stubs(lines, blank[-1], given_words) if is_solution else map(_without_solution, lines)
    return "\n".join(blank)


def _without_solution(line: str) -> str:
    found = _ONE_LINE.fullmatch(line)
    return line if not found else found[1] + (f"{found[2]} ..." if found[2] else "...")


def _stubs(solution: list[str], marker: str, given_words: set[str]) -> list[str]:
    """An empty definition of each name that the solution sets, and that students can see."""
    code = [line for line in solution if line.strip() and not line.lstrip().startswith("#")]
    indent = re.sub(r"\S.*", "", code[0] if code else marker)
    headers = (re.match(rf"{indent}(?:def|class) (\w+).*:\s*$", line) for line in code)
    stubs = [f"{found[0]}\n{indent}    ..." for found in headers if found and found[1] in given_words]
    body = [] if indent else parse("\n".join(code))
    for name in () if isinstance(body, SyntaxError) else bound_names(*body):
        is_code = re.compile(rf"(def|class) {name}\b|^(from|import) .*\b{name}\b")
        if name in given_words and not any(map(is_code.search, code)):
            stubs.append(f"{name} = ...")
    return stubs or [f"{indent}..."]


def blank_prose(source: str) -> str:
    return _PROSE_SOLUTION.sub(ANSWER_HERE, source)
