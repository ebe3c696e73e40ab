import pytest

from grader.submission import Location, analyse, choose_submission, from_source


def definition(source, name="f"):
    return analyse(from_source(source), [name]).definitions[name]


@pytest.mark.parametrize(
    ("source", "is_stub"),
    [
        ('def f(x):\n    """Doc."""\n    raise NotImplementedError("here")', True),
        ("def f(x):\n    pass\n    ...\n    return None", True),
        ("class f:\n    def fit(self): ...\n    def predict(self): return", True),
        ("f = None", True),
        ("f: str = ' '", True),
        ("g, f = 1, ...", True),
        ("def f(x):\n    return x\n    raise NotImplementedError", False),
        ("class f:\n    def fit(self): ...\n    def predict(self): return 0", False),
        ("class f(Base): pass", False),
        ("f = 0", False),
        ("f = False", False),
        ("f = None\nf = 1", False),
    ],
)
def test_an_untouched_starter(source, is_stub):
    assert definition(source).is_stub == is_stub


def test_what_is_known_of_a_function():
    source = """import numpy as np
def f(): return 0
def f(): pass
X, N, unrelated = np.eye(2), 2, 0
scale = np.vectorize(lambda v: v / N)
def helper(v): return scale(X @ v)
def f(data, theta, *more, k=1):
    k += 1
    print(helper(theta))
"""
    found = definition(source)
    assert found.location == Location(None, 7)
    assert found.earlier == (Location(None, 2),)
    assert found.unused_parameters == ("data", "*more")
    assert found.uses == ("N", "X", "helper", "np", "scale")
    assert found.global_data == ("N", "X")
    assert (found.statements, found.last, found.has_return) == ((0, 1, 2, 3, 4), 4, False)


def test_a_value_built_in_steps_has_no_rival_definition():
    found = definition("def g(): return 1\nf = g()\nf = f + 1")
    assert (found.earlier, found.uses, found.function, found.global_data) == ((), ("g",), None, ())


def test_an_answer_may_come_from_a_sibling_module():
    files = {"ex.py": b"from tools import *", "tools.py": b"def f(x, y): return x\ndef g(): pass"}
    definitions = analyse(choose_submission("ex", files), ["f", "g"]).definitions
    assert definitions["f"].function and definitions["g"].is_stub


def test_a_syntax_error_in_a_sibling_module_costs_only_what_needs_it():
    files = {"ex.py": b"from tools import f, g", "tools.py": b"def f(:\ndef g(): return 1"}
    analysis = analyse(choose_submission("ex", files), ["f", "g"])
    assert analysis.definitions["f"].syntax_fault.params["module"] == "tools"
    assert analysis.definitions["g"].syntax_fault is None
    assert analysis.program.modules == {"tools": "\ndef g(): return 1"}


@pytest.mark.parametrize(
    ("written", "asked", "similar"),
    [
        ("Fit_LLS", "fit_lls", "Fit_LLS"),
        ("fit_lss", "fit_lls", "fit_lss"),
        ("thetaLinear", "theta_linear", "thetaLinear"),
        ("theta_cubic", "theta_cubic_no_bias", None),
        ("theta_cubik", "theta_cubic_no_bias", None),
        ("plot", "fit_lls", None),
    ],
)
def test_did_you_mean(written, asked, similar):
    assert analyse(from_source(f"{written} = 1"), [asked, "theta_cubic"]).similar(asked) == similar


@pytest.mark.parametrize(
    ("source", "key"),
    [
        ("def main():\n    def f(): pass", "missing.inside"),
        ("def main():\n    if True:\n        f = 1", "missing.inside"),
        ("k = 1\n# def f(x):\n#     return x", "missing.commented"),
        ("from my_answers import *", "missing.module"),
        ("from scipy.linalg import *\ndef main(): return f", None),
    ],
)
def test_where_a_missing_name_went(source, key):
    note = analyse(from_source(source), ["f"]).misplaced("f")
    assert (note and note.key) == key
