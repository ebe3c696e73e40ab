"""A course that gives grades. Each secret in it holds a word from WORDS or a number from NUMBERS."""

import os
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

WORDS = [
    f"zq{place}qz"
    for place in (
        "seed",
        "comment",
        "helper",
        "worked",
        "caption",
        "rubric",
        "essay",
        "hint",
        "case",
        "casehint",
        "other",
    )
] + ["סודבפתרון", "סודבמחוון"]
NUMBERS = {
    "typed": 7351.8642,
    "mistaken": 8462.9753,
    "computed": 2468.1357,  # the sum of D.x
    "hidden input": 9173.5284,
    "hidden result": 9174.5284,
    "worked": 5926.3718,
    "drawn": 4815.1623,
    "formula": 6284937,
    "step": 3.719553,
}

SPEC = r"""
title: {en: Sums zqpublicqz, he: סכומים}
symbols: {t: real, u: real}
datasets:
  D: {x: [1234.0123, 1234.1234], file: d.csv}
questions:
  total:
    points: 2
    prompt: {en: Add up `x`., he: סכמו את `x`.}
    function: total(x)
    inputs: {x: vector(N), N: 3..6}
    forbid: [statistics]
    cases:
      - {x: [9173.5284, 1], hidden: true, hint: {en: zqcasehintqz, he: zqcasehintqz}}
    solution: {en: 'zqworkedqz $<<5926.3718, 4>>$', he: 'סודבפתרון $<<5926.3718, 4>>$'}
    solution_figures:
      - caption: {en: zqcaptionqz, he: zqcaptionqz}
        series: [{kind: points, x: '[0, 1]', y: '[0, 4815.1623]'}]
  mean:
    prompt: {en: Average `x`., he: מצעו את `x`.}
    function: mean(x)
    inputs: {x: vector(N), N: 3..6}
  length:
    prompt: {en: Count the letters., he: ספרו את האותיות.}
    function: length(word)
    inputs: {word: 'choice("a", "bc", "def")'}
    cases: [{word: '"zqcaseqz"', hidden: true}]
  typed:
    prompt: {en: Type the number., he: כתבו את המספר.}
    expect: 7351.8642
    mistakes:
      near: {answer: 8462.9753, hint: {en: zqhintqz, he: zqhintqz}}
  computed:
    prompt: {en: Add up the sample., he: סכמו את המדגם.}
    from: total(D.x)
  pick:
    prompt: {en: Choose., he: בחרו.}
    options: {a: {en: This, he: זה}, b: {en: That, he: ההוא}}
    expect: b
    mistakes:
      first: {answer: a, hint: {en: zqhintqz, he: zqhintqz}}
  slope:
    prompt: {en: Write the formula., he: כתבו את הנוסחה.}
    formula: 6284937 t
  steps:
    prompt: {en: Solve., he: פתרו.}
    derivation: {from: 2 t - 7.439106 u = 0, to: t = 3.719553 u}
  essay:
    prompt: {en: Discuss., he: דונו.}
    rubric: [{points: 1, text: {en: zqrubricqz, he: סודבמחוון}}]
"""

SOLUTION = """\
import numpy as np


def zqhelperqz(x):  # zqcommentqz
    return float(np.sum(x))


def total(x):
    return zqhelperqz(x)


def mean(x):
    return total(x) / len(x)


def length(word):
    return len(word)


typed = 7351.8642
computed = total(np.array([1234.0123, 1234.1234]))
pick = "b"
slope = "6284937 t"
steps = ["2 t - 7.439106 u = 0", "2 t = 7.439106 u", "t = 7.439106 u / 2", "t = 3.719553 u"]
essay = "zqessayqz is what I think of it all."
"""

# `total` is wrong, `mean` follows from it, `pick` is wrong, and the rest is right.
FLAWED = SOLUTION.replace("float(np.sum(x))", "float(np.sum(x)) + 1").replace('pick = "b"', 'pick = "a"')


def write_course(root, practice=False):
    files = {
        "exercises/course.yaml": f"name: {{en: Sums, he: סכומים}}\nseed: zqseedqz\npractice: {practice}\n",
        "exercises/sums.yaml": SPEC,
        "solutions/sums.py": SOLUTION,
        "solutions/sums/right_other.py": f"{SOLUTION}# zqotherqz\n",
    }
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, encoding="utf-8")
    return root


def bare_environment(folder, python=sys.executable):
    """Python with the grader's dependencies and pip, but not the grader. Gives its programs' folder."""
    if python == sys.executable:
        venv.create(folder, symlinks=os.name != "nt")
    else:
        subprocess.run([python, "-m", "venv", "--without-pip", folder], check=True)
    libraries = Path(sysconfig.get_path("purelib", "venv", {"base": folder}))
    (libraries / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    return Path(sysconfig.get_path("scripts", "venv", {"base": folder}))


# For pip in such an environment: offline, and blind to the checkout's own installation.
PIP = {
    "PIP_NO_INDEX": "1",
    "PIP_NO_DEPS": "1",
    "PIP_IGNORE_INSTALLED": "1",
    "PIP_DISABLE_PIP_VERSION_CHECK": "1",
}
