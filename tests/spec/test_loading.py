import textwrap

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.kinds.exercise_spec import ExerciseSpec
from grader.spec.faults import SpecError
from grader.spec.loading import load
from tests.conftest import ROOT

HEAD = "title: T\nquestions:\n  q:\n"


def read(text):
    return load(ExerciseSpec, textwrap.dedent(text).encode() if isinstance(text, str) else text, "ex.yaml")[0]


def faults(text):
    with pytest.raises(SpecError) as raised:
        read(text)
    return [str(fault) for fault in raised.value.faults]


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("1/38·[88,−11]", [88 / 38, -11 / 38]),
        ("1e-6", 1e-6),
        ("-.5", -0.5),
        ("010", 10),
        ("2.10", 2.1),
        ("[2/57, 0, −1]", [2 / 57, 0, -1]),
        ("[[1, 2], [3, 4]]", [[1, 2], [3, 4]]),
        ("2^3", 8),
        (r"\frac{1}{4}", 0.25),
    ],
)
def test_numbers_mean_what_they_say(typed, value):
    np.testing.assert_allclose(read(f"{HEAD}    expect: {typed}").questions["q"].expect, value, rtol=1e-15)


def test_yaml_s_booleans_and_dates_stay_text():
    spec = read("""
        title: 2024-13-45
        questions:
          on: {options: {no: a, off: b, 2.10: c}, expect: no}
    """)
    assert spec.title.en == "2024-13-45"
    assert (list(spec.questions["on"].options), spec.questions["on"].expect) == (["no", "off", "2.10"], "no")


@pytest.mark.parametrize(
    ("body", "line", "words"),
    [
        ("    expect: 2_2", 4, "Write numbers like"),
        ("    points: 2,5", 4, "points"),
        ("    expect: 1/0", 4, "expect"),
        ("    expect: __import__('os').getcwd()", 4, "expect"),
        ("    expect: [[1, 2], [3]]", 4, "rows differ"),
        ("    expect: 1\n    expect: 2", 5, "duplicate key `expect`, first given on line 4"),
        ('    prompt: "$\\theta$"', 4, "single quotes"),
        ('    prompt: "$\\frac{1}{2}$"', 4, "single quotes"),
        ('    prompt: {he: שלום, en: "$\\nabla f$"}', 4, "single quotes"),
        ('    prompt: "$\\sum x$"', 4, "single quotes"),
        ("    prompt: {en: Yes, or no}", 4, "quotes around text with a comma"),
        ("    prompt: note: this", 4, "colon"),
        ("    points:\xa01\n    expect: 1", 4, "no-break space"),
        ("\tpoints: 1", 4, "tabs"),
        ("    pionts: 1", 4, "Did you mean `points`?"),
        ("    feature_map: cubic", 4, "not among the `features`"),
        ("    function: q(x", 4, "not a signature"),
        ("    function: q(x)\n    inputs: {x: N^2}", 5, "Write `**`"),
        ("    options: {a: A}\n    expect: b", 3, "not an option"),
        ("    points: 2\n    rubric: [{points: 1, text: T}]", 3, "adds up to 1"),
        ("    rubric: [Says why]", 4, "as in `{points: …, text: …}`"),
        ("    expect: !!python/object/apply:os.getcwd []", 4, "tags"),
        ("    expect: *nowhere", 4, "no anchor"),
        ("    expect: 1\n---\nmore: 1", 6, "second document"),
        ("    expect: 1\x07", 4, "control character"),
        ("    expect: " + "[" * 40 + "]" * 40, 4, "nested deeper"),
    ],
)
def test_a_fault_has_its_line_and_a_way_out(body, line, words):
    assert any(f.startswith(f"ex.yaml:{line}: ") and words in f for f in faults(HEAD + body)), faults(
        HEAD + body
    )


def test_every_fault_is_reported_at_once():
    found = faults("""\
        titel: T
        features: {line: '[1, x'}
        questions:
          2nd: {expect: 1}
          q: {points: many, points: -1, fits: {features: lin, data: D}}
    """)
    assert [fault.split(":")[1] for fault in found] == ["1", "1", "2", "4", "5", "5", "5", "5"]


def test_aliases_cannot_blow_up():
    levels = "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(12))
    assert "over the limit" in faults(f"a0: &a0 x\n{levels}")[0]


def test_a_line_break_in_double_quotes_is_not_taken_for_latex():
    assert read('title: "one\\ntwo"\nquestions: {q: {expect: 1}}').title.en == "one\ntwo"


def test_a_bom_and_crlf_change_nothing():
    clean = (ROOT / "exercises/ex2_2.yaml").read_bytes()
    assert repr(read(b"\xef\xbb\xbf" + clean.replace(b"\n", b"\r\n"))) == repr(read(clean))


@pytest.mark.parametrize(
    ("data", "words"),
    [(b"", "key: value"), ("title: שלום".encode("cp1255"), "UTF-8"), (b"#" * 2**21, "1 MB")],
)
def test_a_file_that_is_no_spec(data, words):
    assert words in faults(data)[0]


@given(st.data())
def test_a_damaged_spec_is_read_or_refused_and_never_crashes(data):
    lines = (ROOT / "exercises/ex2_3.yaml").read_text(encoding="utf-8").splitlines()
    place = data.draw(st.integers(0, len(lines) - 1))
    junk = data.draw(st.sampled_from(["", "[]", "{}", "[[a], b]", "{a: {b: c}}", "-1", "x y", "'", "&a"]))
    lines[place] = f"{lines[place].partition(':')[0]}: {junk}"
    try:
        assert read("\n".join(lines).encode()).questions
    except SpecError as error:
        assert all(1 <= fault.line <= len(lines) + 1 for fault in error.faults)
