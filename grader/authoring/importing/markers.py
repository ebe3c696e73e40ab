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
        if not is_solution:
            blank += [
                f"{m[1]}{m[2]} ..."
                if (m := _ONE_LINE.fullmatch(line)) and m[2]
                else f"{m[1]}..."
                if m
                else line
                for line in lines
            ]
            continue
        code = [line for line in lines if line.strip() and not line.lstrip().startswith("#")]
        indent = re.sub(r"\S.*", "", code[0] if code else blank[-1])
        body = parse("\n".join(line.removeprefix(indent) for line in code))
        headers = [
            line
            for line in code
            if (m := re.match(rf"{indent}(?:def|class) (\w+).*:\s*$", line)) and m[1] in given_words
        ]
        names = (
            []
            if isinstance(body, SyntaxError) or indent
            else [name for name in bound_names(*body) if name in given_words]
        )
        names = [
            name
            for name in names
            if not any(re.search(rf"(def|class) {name}\b|^(from|import) .*\b{name}\b", line) for line in code)
        ]
        blank += [
            *(f"{header}\n{indent}    ..." for header in headers),
            *(f"{name} = ..." for name in names),
        ] or [f"{indent}..."]
    return "\n".join(blank)


def blank_prose(source: str) -> str:
    return _PROSE_SOLUTION.sub(ANSWER_HERE, source)
