"""IPython's additions to Python, rewritten line for line. Importing IPython would cost more than a check."""

import ast
import re
from pathlib import PurePosixPath

from grader.submission.layout import logical_lines
from grader.submission.syntax import parse

_RUNS_ITS_BODY = frozenset({"time", "timeit", "capture", "prun", "debug", "memit", "snakeviz"})

# Most files need none of these, so each is compiled on first use.
_CELL_MAGIC = r"(?>(?:[ \t]*+(?:#.*+)?\n)*)[ \t]*+%%(\w+)(.*)\n?"
_TIMED = r"([\w, ]++=\s*+)?%time\s+(?=\S)"
_RUN = r"%run\s+(?:-\w\s+)*[\"']?(?:[\w./]*/)?(\w+)(?:\.py)?[\"']?(?:\s|$)"
_PYLAB = "from pylab import *; from numpy import *; import numpy, numpy as np, matplotlib.pyplot as plt"
_ASSIGNED = r"[\w.]++(?>(?:,\s*+[\w.]++)*)\s*+=\s*+(?=[%!])"
_NO_PYTHON = (
    r"[%!?]|[\w.*]++\?\??\s*$|(?:pip3?|conda|cd|ls|mkdir|cat|matplotlib|load_ext)\s+(?!-=|/=)[-\w/~\"']"
)
_EXPORTED_IN_A_BLOCK = r"(?m)^([ \t]++)(get_ipython\(\)\.(?:system|magic|run_line_magic)\(.*\))$"
# Colab's export comments out each magic, and the whole of a cell that starts with a cell magic.
_EXPORT_MARK = "# Commented out IPython magic"
_COMMENTED_OUT = rf"(?m)^({_EXPORT_MARK}.*\n# %%(?:{'|'.join(_RUNS_ITS_BODY)})\b.*\n)((?:#.*\n?)*)"


def written_file(source: str) -> tuple[PurePosixPath, str, bool] | None:
    """What a `%%writefile` cell writes: the path, the text, and whether it appends."""
    magic = re.match(_CELL_MAGIC, source) if "%%" in source else None
    if not magic or magic[1] not in ("writefile", "file") or not (words := magic[2].split()):
        return None
    text = source[magic.end() :].removesuffix("\n") + "\n"
    return PurePosixPath(words[-1].strip("\"'")), text, bool({"-a", "--append"} & set(words))


def restore_exported(source: str) -> str:
    """Undo what Jupyter's and Colab's exports to `.py` do to magics."""
    if "get_ipython()" in source:
        source = re.sub(_EXPORTED_IN_A_BLOCK, _restored_line, source)
    if _EXPORT_MARK not in source:
        return source
    return re.sub(r"(?m)^# ( *%(?:time |pylab))", r"\1", re.sub(_COMMENTED_OUT, _uncommented, source))


def _restored_line(line: re.Match[str]) -> str:
    body = parse(line[2])
    return line[0] if isinstance(body, SyntaxError) else line[1] + (exported_code(body[0]) or "pass")


def _uncommented(cell: re.Match[str]) -> str:
    body = re.sub(r"(?m)^# ?", "", cell[2])
    # A student who restored the code by hand leaves true comments there.
    return cell[0] if isinstance(parse(as_python(body, is_cell=False)), SyntaxError) else cell[1] + body


def as_python(source: str, *, is_cell: bool) -> str:
    if is_cell and (magic := re.match(_CELL_MAGIC, source)) and magic[1] not in _RUNS_ITS_BODY:
        if (written := written_file(source)) and written[0].suffix != ".py":
            path, text, appends = written
            mode = "a" if appends else "w"
            return f"with open({str(path)!r}, {mode!r}, encoding='utf-8') as _file: _file.write({text!r})"
        return ""
    if is_cell and (indent := re.match(r"(?>(?:[ \t]*+\n)*)([ \t]+)", source)):
        source = re.sub(f"(?m)^{indent[1]}", "", source)  # as IPython does
    return "\n".join(map(_line_as_python, logical_lines(source)))


def _line_as_python(line: str) -> str:
    code = line.lstrip()
    indent = line[: len(line) - len(code)]
    if timed := re.match(_TIMED, code):
        return indent + (timed[1] or "") + code[timed.end() :]
    if run := re.match(_RUN, code):
        python = f"from {run[1]} import *"
    elif code.startswith("%pylab"):
        python = _PYLAB
    elif assigned := re.match(_ASSIGNED, code):
        python = assigned.group() + "[]"
    elif re.match(_NO_PYTHON, code):
        python = "pass"
    else:
        return line
    return indent + python + "\n" * code.count("\n")


def exported_code(node: ast.stmt) -> str:
    """The code inside a `%time`, `%run`, `%pylab` or `%%time` that Jupyter's export turned into a call."""
    match node:
        case ast.Expr(
            ast.Call(
                ast.Attribute(ast.Call(ast.Name("get_ipython")), method),
                [ast.Constant(str(magic)), *_, ast.Constant(str(code))],
            )
        ):
            if method == "run_cell_magic" and magic in _RUNS_ITS_BODY:
                return code
            if method == "run_line_magic" and magic in ("time", "run", "pylab"):
                return f"%{magic} {code}"
    return ""
