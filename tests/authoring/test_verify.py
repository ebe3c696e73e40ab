"""A sound exercise, spoilt in one way at a time."""

import shutil

import pytest

from grader.authoring.subject import Findings
from grader.authoring.verifying import Effort, examine
from grader.course import CourseFolder
from grader.engine.tasks import task_for

SPEC = r"""
title: {en: T, he: ת}
theory: {en: Read $x$., he: קראו.}
datasets: {D: {x: [1, 2, 4], y: [1, 2, 2]}}
features: {line: '[1, x]'}
questions:
  mean:
    prompt: $m$
    function: mean(x)
    inputs: {x: vector(N), N: 3..6}
    mistakes:
      total: {code: x.sum(), hint: {en: A sum., he: סכום.}}
      median: {code: np.median(x), hint: $M$}
  value:
    prompt: $v$
    expect: 37/3
    from: mean(D.x) + 10
    mistakes: {slip: {answer: 7, hint: $7$}}
  theta:
    prompt: $t$
    expect: 1/14·[14, 4]
    fits: {features: line, data: D}
  slope:
    prompt: $s$
    formula: 2 a + 3
    mistakes: {lost: {answer: 2 a, hint: $3$}}
  pick:
    prompt: $p$
    options: {a: {en: One, he: אחת}, b: $2$}
    expect: a
    mistakes: {other: {answer: b, hint: $b$}}
"""
REFERENCE = """import numpy as np
def mean(x):
    return x.sum() / len(x)
value = 37 / 3
theta = [1, 2 / 7]
slope = "3 + 2 a"
pick = "a"
"""


@pytest.fixture
def found(make_course, sandbox):
    def run(part, old="", new="", spec=SPEC, reference=REFERENCE, lang="both", **files):
        assert old in spec + reference
        course = make_course(spec.replace(old, new), reference.replace(old, new), **files)
        return examine(course, "ex", Effort(3, 60, lang), part, sandbox)

    return run


def messages(findings):
    return [f"{fault.line}: {fault.problem}" for fault in findings.faults]


@pytest.mark.parametrize("part", ["compile", "answers", "seeds", "texts", "mutants"])
def test_a_sound_exercise_has_no_fault(found, part):
    assert found(part).faults == []


@pytest.mark.parametrize(
    ("part", "old", "new", "message"),
    [
        ("compile", "vector(N)", "vectr(N)", "10: questions.mean.inputs: `vectr` is not defined"),
        ("answers", 'pick = "a"', "", "solutions/ex.py loses marks.\n`pick` is not defined"),
        (
            "answers",
            "np.median(x)",
            "np.mean(x)",
            "13: questions.mean.mistakes.median: this mistake gets full",
        ),
        ("answers", "np.median(x)", "mean(x) * len(x)", "median: this mistake is taken for `total`"),
        ("answers", "code: np.median(x)", "code: 'x.sort(); mean(x)'", "does not get its hint"),
        ("answers", "answer: 7", "answer: 12.333", "slip: this mistake gets full marks"),
        ("answers", "answer: b", "answer: b, credit: 1", "other: this mistake gets full marks"),
        ("answers", "[14, 4]", "[14, -4]", "theta.expect: this is [1.0, -0.2857143], but `fits` gives"),
        ("answers", "+ 10", "+ 11", "value.expect: this is 12.33333, but `from` gives 13.33333"),
        ("answers", "mean(D.x) +", "maen(D.x) +", "value.from: this raised NameError"),
        ("answers", "1/14·[14, 4]", "[1, 0.286]", "State more decimals"),
        ("texts", ", he: סכום.", "", "12: questions.mean.mistakes.total.hint: this has no Hebrew text"),
        ("texts", "en: One, ", "", "options.a: this has no English text"),
        ("texts", ", he: סכום.", "", "If you teach in one language, add `lang: en`"),
        ("texts", "    prompt: $p$\n", "", "pick: it has no `prompt`"),
        ("texts", "$M$", r"$\nosuch$", r"median.hint: (en): $\nosuch$ cannot be typeset"),
        ("texts", "$M$", "$<<value>>$", "is not computed here"),
        (
            "texts",
            "3..6}",
            "3..6}\n    compare: {by: property, holds: {that: result < 9, hint: Small}}",
            "no Hebrew",
        ),
        (
            "texts",
            "Read $x$",
            "About 12.333",
            "3: theory: students see this, and it gives away the answer to `value`",
        ),
        ("texts", "$7$", r"'$\frac{37}{3}$'", "slip.hint: students see this"),
        ("texts", "$s$", "$<<theta>>$", "answer to `theta`"),
        ("texts", "$m$", r"$\frac{1}{14}[14, 4]$", "answer to `theta`"),
        ("texts", "$s$", "$f'(a) = a + a + 3$", "answer to `slope`"),
        ("texts", "$p$", "'`pick = \"a\"`'", "answer to `pick`"),
        ("texts", "3..6}", "3..6}\n    cases: [{x: [11, 12, 14]}]", "mean.cases: students see this"),
        ("texts", "x: vector(N)", "x: 'np.arange(-N, N + 1)'", "one constant passes every public case"),
    ],
)
def test_a_fault_is_found(found, part, old, new, message):
    faults = messages(found(part, old, new))
    assert any(message in fault for fault in faults) if message else not faults, faults


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Read $x$", "Use 12 or 37 points"),
        ("$p$", '\'`pick = "a"` / `"b"`\''),
        ("$v$", "$v$\n    solution: $<<value>>$"),
    ],
)
def test_these_give_nothing_away(found, old, new):
    assert found("texts", old, new).faults == []


def test_a_leak_can_be_accepted_and_a_course_can_have_one_language(found):
    findings = found("texts", "{en: Read $x$., he: קראו.}", "About 12.333  # accepted: a check", lang="en")
    assert (findings.faults, [fault.line for fault in findings.accepted]) == ([], [3])


def test_a_starter_that_earns_marks_is_a_fault(found, monkeypatch):
    monkeypatch.setattr("grader.authoring.full_marks.starter_source", lambda plan: "pick = 'a'")
    assert messages(found("answers")) == ["27: questions.pick: the untouched starter earns marks here."]


FUNCTION = "title: $T$\nquestions:\n  f: {prompt: $f$, function: f(x), %s}"


def test_a_solution_that_is_right_only_by_the_luck_of_the_seed_is_found(found, make_course, sandbox):
    sound = {"spec": FUNCTION % "inputs: {x: 1..1000}", "reference": "def f(x): return x"}
    (question,) = make_course(*sound.values()).plan("ex", sandbox=sandbox).questions
    drawn = [case.inputs["x"] for case in task_for(question).key.cases]
    lucky = sound | {"solutions/ex/right_lucky.py": f"def f(x): return x * (x in {drawn})"}
    assert found("answers", **lucky).faults == []
    (fault,) = messages(found("seeds", **lucky))
    assert "right_lucky.py loses marks with other seeds" in fault


CLIPPED = "def f(x):\n    unused = 1\n    return min(x, 9)"
FEW = FUNCTION % "inputs: {x: 0..20}, where: x < 9 or rng.random() < 0.1, draws: {public: 1, hidden: 0}"


def test_mutants_are_caught_survive_or_are_equivalent(found):
    findings = found("mutants", spec=FEW, reference=CLIPPED)
    assert (findings.caught, findings.survived, len(findings.equivalent)) == (2, 3, 2)
    assert sorted(message.partition(" gets")[0] for message in messages(findings)) == [
        "3: `9` → `10` in `min(x, 9)`",
        "3: `9` → `8` in `min(x, 9)`",
        "3: `min(x, 9)` → `x`",
    ]
    case = next(fault for fault in messages(findings) if "→ `x`" in fault).rpartition("\n- ")[2]
    mended = found("mutants", "draws:", f"cases: [{case}], draws:", FEW, CLIPPED)
    assert (mended.caught, mended.survived, mended.faults) == (5, 0, [])


def test_an_accepted_survivor_is_no_fault_but_still_counts(found):
    findings = found("mutants", spec=FEW, reference=f"{CLIPPED}  # accepted: rare")
    assert (findings.faults, len(findings.accepted), findings.survived) == ([], 3, 3)


def test_a_line_that_no_case_runs_is_not_called_equivalent(found):
    reference = "def f(x):\n    if x is None:\n        return True\n    return x"
    (fault,) = messages(found("mutants", spec=FUNCTION % "inputs: {x: 2..9}", reference=reference))
    assert fault.startswith("3: `True` → `False`") and "no case runs this line" in fault


def test_without_inputs_to_draw_no_mutant_is_called_equivalent(found):
    findings = found(
        "mutants", spec=FUNCTION % "cases: [{x: 1}, {x: 2}]", reference="def f(x): return abs(x)"
    )
    assert (findings.survived, findings.equivalent) == (1, [])
    assert "has no `inputs`" in findings.faults[0].problem


def test_mutants_that_hang_raise_or_change_their_input_are_caught(found):
    reference = "def f(x):\n    x = x.copy()\n    while x[0] < 9:\n        x += 1\n    return x"
    findings = found("mutants", spec=FUNCTION % "inputs: {x: vector(1)}", reference=reference)
    assert (findings.stalled, findings.raised) == (3, 1)
    assert not any("copy" in fault.problem for fault in findings.equivalent)


def test_a_mutant_that_hangs_only_in_the_wider_run_survives(found):
    reference = "def f(x):\n    while x > 8:\n        x -= 1\n    return x"
    faults = messages(found("mutants", spec=FEW, reference=reference))
    assert any("`x += 1` gets full marks, but hangs" in fault for fault in faults)


def test_sharing_the_mutants_out_loses_none(make_course, sandbox):
    course = make_course(FEW, CLIPPED)
    whole = examine(course, "ex", Effort(0, 60), "mutants", sandbox)
    assert (
        sum((examine(course, "ex", Effort(0, 60), "mutants", sandbox, n, 3) for n in range(3)), Findings())
        == whole
    )


def test_the_notes_lost_minus_is_caught(course, tmp_path, sandbox):
    for name in ("exercises/course.yaml", "exercises/ex2_2.yaml", "solutions/ex2_2.py"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        shutil.copy(course.path / name, tmp_path / name)
    spec = tmp_path / "exercises" / "ex2_2.yaml"
    spec.write_text(spec.read_text("utf-8").replace("177,−37", "177,37"), "utf-8")
    faults = messages(examine(CourseFolder(tmp_path), "ex2_2", Effort(0, 0), "answers", sandbox))
    for origin in ("`fits`", "`from`", "ex2_2.py"):
        assert any("theta_cubic_no_bias.expect" in fault and f"{origin} gives" in fault for fault in faults)


def test_the_command_reports_every_exercise_and_exits_with_1(make_course, run_grade):
    course = make_course(FEW, CLIPPED, **{"exercises/broken.yaml": "title: [T"})
    done = run_grade("verify", "--seeds", 1, "--draws", 60, cwd=course.path)
    assert (done.returncode, done.stderr) == (1, "")
    for words in (
        "exercises/broken.yaml:2:",
        "solutions/ex.py:3: `min(x, 9)` → `x`",
        "2 caught, 3 survived, 2 equivalent",
        "(40%",
    ):
        assert words in done.stdout
