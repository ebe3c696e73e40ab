import numpy as np
import pytest
from IPython.core.inputtransformer2 import TransformerManager

from grader.compare.literals import literal
from grader.compare.snippets import snippet

INPUTS = {"X": np.array([[1.5, 2.25], [3.125, 4.0]]), "y": np.array([10.0, 20.0])}
OWN = """
import numpy as np
X, y, model, calls = "my X", "my y", "my model", []
def f(A, b=0):
    calls.append((A @ b).tolist())
"""


@pytest.mark.parametrize(
    "call",
    [
        "f(X, y)",
        "f(X, b=y)",
        "f(X + 0, y)",
        "model = X\nf(model,\n  y)\n",
        "model = 'א'; f(X, y)  # a comment",
        "def model(X=X):\n    return X\n\nf(model(), y)",
    ],
)
def test_a_snippet_makes_the_call_and_changes_no_variable(call):
    exec(OWN, names := {})
    before = dict(names)
    exec(snippet(call, INPUTS), names)
    assert names["calls"] == [[60, 111.25]]
    assert {name: value for name, value in names.items() if name != "_try_it"} == before


def test_the_result_of_a_script_is_the_cells_value():
    *definition, last = snippet("z = 2 * y\nz.sum()", {"y": INPUTS["y"]}).split("\n")
    exec("\n".join(definition), names := {"np": np})
    assert eval(last, names) == 60


@pytest.mark.parametrize("exercise", ["ex2_2", "ex8_lda"])
def test_pasting_the_handouts_examples_changes_no_variable(exercise, course):
    plan = course.plan(exercise)
    typed = (
        "\n".join(line for line in q.example.split("\n") if line[:3] in (">>>", "..."))
        for q in plan.questions
    )
    pasted = "".join(TransformerManager().transform_cell(each) for each in typed if each)
    exec(plan.reference, names := {})
    before = dict(names)
    exec(pasted, names)
    assert pasted and [name for name in before if names[name] is not before[name]] == []


def test_each_of_several_matrices_keeps_its_rows_together():
    assert literal([np.eye(2), {"b": np.eye(2), "n": 1}]).split("\n") == [
        "[np.array([[1.0, 0.0],",
        "           [0.0, 1.0]]),",
        " {'b': np.array([[1.0, 0.0],",
        "                 [0.0, 1.0]]),",
        "  'n': 1}]",
    ]
