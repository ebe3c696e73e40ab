"""Whole numbers that a float cannot hold are still compared exactly."""

SPEC = """
title: T
questions:
  power:
    function: power(n)
    inputs: {n: "int(integers(1, 55, 62)[0])"}
  huge:
    function: huge(n)
    inputs: {n: "int(integers(1, 900, 2000)[0])"}
  several:
    function: several(n)
    inputs: {n: "int(integers(1, 70, 90)[0])"}
  remainder:
    function: remainder(m)
    inputs: {m: "2**127 + int(integers(1, 1, 90)[0])"}
  stated: {expect: 10000000000000}
  long: {}
  longer: {}
"""
RIGHT = """
import numpy as np
def power(n): return 2**n
def huge(n): return 2**n
def several(n): return [2**k for k in range(60, n)]
def remainder(m): return m % 97
stated, long, longer = 10**13, 2**60, 2**100
"""
ANSWERS = [
    ("power", "def power(n): return 2**n - 1", 0),
    ("power", "def power(n): return 2.0**n", 1),
    ("huge", "def huge(n): return 1 << n", 1),
    ("huge", "def huge(n): return 2**n - 1", 0),
    ("huge", "def huge(n): return np.float64(2) ** n", 0),
    ("several", "def several(n): return np.array([2**k for k in range(60, n)])", 1),
    ("several", "def several(n): return 2.0 ** np.arange(60, n)", 1),
    ("several", "def several(n): return [2**k + (k > 65) for k in range(60, n)]", 0),
    ("remainder", "def remainder(m): return pow(m, 1, 97)", 1),
    ("remainder", "def remainder(m): return int(float(m)) % 97", 0),
    ("stated", "stated = 10**13 + 3", 0),
    ("stated", "stated = np.exp(np.log(1e13))", 1),
    ("long", "long = 2**60 + 1", 0),
    ("long", "long = '2^60'", 1),
    ("long", "long = 4**30", 1),
    ("longer", "longer = 2**100 + 1", 0),
    ("longer", "longer = '2^100'", 1),
    ("longer", "longer = 2.0**100", 1),
    ("longer", "longer = 4**50", 1),
]


def test_the_last_digit_counts(make_course, sandbox, grade_source):
    plan = make_course(SPEC, RIGHT).plan("ex", sandbox=sandbox)
    scores = [grade_source(plan, RIGHT + code, only=[name])[name].score for name, code, _ in ANSWERS]
    assert [(code, score) for (_, code, _), score in zip(ANSWERS, scores, strict=True)] == [
        each[1:] for each in ANSWERS
    ]
