import ast
from unittest.mock import Mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.submission import Cell, Submission, analyse, from_source, whole_program

COLAB = "# Commented out IPython magic to ensure Python compatibility.\n"


def as_cells(*sources):
    return Submission("ex.ipynb", tuple(Cell(number, text) for number, text in enumerate(sources, 1)), {}, "")


def value(submission):
    analysis, scope = analyse(submission, ["a"]), {"get_ipython": Mock()}
    assert not analysis.notes
    for statement in (analysis.fuller or analysis).program.statements:
        exec(statement.source, scope)
    return scope["a"]


@pytest.mark.parametrize("make", [from_source, as_cells], ids=["file", "cell"])
@pytest.mark.parametrize(
    "source",
    [
        "%matplotlib inline\na = 1",
        "!pip install it's (broken\na = 1",
        "!wget one \\\n  two\na = 1",
        "pip install numpy\ncd /content\na = 1",
        "len?\n??len\nnp.*load*?\na = 1",
        "files = !ls\nbest = %timeit -o f()\na = 1",
        "%%time\na = 1",
        "\n%%capture --no-stderr out\n!ls\na = 1",
        "%time a = max(0,\n  1)",
        "a = %time 1",
        "if True:\n    !ls\n    %time a = 1",
        "%ls\na = (5\n% 4)",
        "%ls\na = 5 \\\n% 4",
        "%ls\na = len('''\n%d\n!x''') - 5",
        "%ls\ncd = ls = 2\nls -= 1\na = ls",
        "a\u200f =\xa0\u202a2 \u2212 1\u202c",
        "%ls\na = len('\u200f')",
        "get_ipython().run_line_magic('matplotlib', 'inline')\nget_ipython().system('ls')\na = 1",
        "get_ipython().run_cell_magic('time', '', 'b = 1\\na = b\\n')",
        "get_ipython().run_line_magic('time', 'a = 1')",
        "if True:\n    get_ipython().system('ls')\n    get_ipython().run_line_magic('time', 'a = 1')",
        "b = 1\n\x0cif b: a = 1",
        COLAB + "# %%time\n# # a comment\n# if True:\n#     a = 1\n\n# a = 2",
        COLAB + "# %%time\n# The code below was restored.\na = 1",
        COLAB + "b = 1\n# %time a = b",
        "ש = 'ש'; a = len(ש); b = 2",
        "\x0ca = 1",
    ],
)
def test_what_ipython_and_editors_add_changes_nothing(make, source):
    assert value(make(source)) == 1


@pytest.mark.parametrize(
    "cells",
    [
        ["a = 1", "%%bash\na=2"],
        ["a = 1", "%%writefile other.py\na = 2"],
        ["  b = 1\n  a = b"],
        [
            "%%writefile n.txt\n0",
            "%%writefile -a n.txt\n1",
            "with open('n.txt') as f: a = int(f.read().split()[1])",
        ],
    ],
)
def test_cells(cells, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert value(as_cells(*cells)) == 1


@pytest.mark.parametrize(
    ("broken", "line"),
    [
        ("def f(x)\n    return x", 1),
        ("def f(x):\n    return g(x\n", 2),
        ("def f(x):\n    return x)", 2),
        ("def f(x):\n    y = 'open\n    return y", 2),
        ('def f(x):\n    """open\n    return x', 2),
        ("def f(x):\n    y = 1\n      return y", 3),
        ("def f(x):\n    y = 1\n\treturn y", 3),
        ("def f(x):\n    # to do\n", 2),
        ("@wrap\ndef f(x):\n    print x", 3),
        ("  def f(x):\n    return x", 1),
        ("deff f(x):\n    return x", 1),
        ("class f:\n    def fit(self):\n        ?!\n        = 1", 4),
        ("f = [1, 2", 1),
        ("f = [\n1 2,\n]", 2),
        ("f =", 1),
        ("f = “text”", 1),
        ("k = 1\n f = 2", 2),
        ("for i in range(3)\n    f = i\nelse:\n    pass", 1),
        ("f = " + "(" * 5000 + ")" * 5000, 1),
        ("f = " + "-" * 50_000 + "1", 1),
        ("f = 1" + " + 1" * 50_000, 1),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_syntax_error_costs_only_what_needs_it(broken, line):
    before = "def before(x):\n    return [\nx,\n]\n"
    source = f"{before}{broken}\nvalue = 'def f(:'\ndef after(x):\n    return x\nneedy = f(1)"
    definitions = analyse(from_source(source), ["before", "f", "value", "after", "needy"]).definitions
    faults = {name: found.syntax_fault for name, found in definitions.items()}
    assert faults == {"before": None, "f": faults["f"], "value": None, "after": None, "needy": faults["f"]}
    assert faults["f"].params["line"] == 4 + line
    assert len(faults["f"].blocks[0].text) < 300


def test_a_syntax_error_is_shown_with_a_caret_and_told_once():
    analysis = analyse(as_cells("a = 1", "%ls\ndef f(x):\n\treturn x +* 2", "what is this"), ["a", "f"])
    fault = analysis.definitions["f"].syntax_fault
    assert (fault.key, fault.params["cell"], fault.params["line"]) == ("syntax.cell", 2, 3)
    assert fault.blocks[0].text == "    return x +* 2\n              ^"
    assert [note.params["cell"] for note in analyse(as_cells("a = 1", "so what is this"), ["a"]).notes] == [2]
    assert fault not in analysis.notes


def test_a_broken_definition_that_was_replaced_costs_nothing():
    assert analyse(as_cells("def f(:", "def f(): return 1"), ["f"]).definitions["f"].syntax_fault is None


def test_statements_know_their_lines():
    program = whole_program(as_cells("x = 1", "!ls \\\n -l\n\n@d\ndef f():\n    pass\nimport a, b.c"))
    assert [(each.cell, each.line, each.binds) for each in program.statements] == [
        (1, 1, ("x",)),
        (2, 4, ("f",)),
        (2, 7, ("a",)),
        (2, 7, ("b",)),
    ]


PIECES = [
    *"\n\n\n\n\n\naf1()[]'#\\:,;%!?@\t\x0cש\u200f*.",
    *[
        " = ",
        "    ",
        "'''",
        "%%time",
        "def f(a):",
        "class f:",
        "return ",
        "lambda:",
        "else:",
        "global a",
        "yield",
    ],
    *["import a", "from . import a", "from a import *", "if __name__ == '__main__':"],
]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join), st.sampled_from([from_source, as_cells]))
def test_any_text_gives_statements_that_parse_alone(text, make):
    for statement in (
        analyse(make(text), ["a", "f"]).program.statements + whole_program(make(text)).statements
    ):
        assert len(ast.parse(statement.source).body) == 1
        assert statement.line >= 1
