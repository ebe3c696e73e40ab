import html
import json
import re
import shutil
import textwrap

import pytest
from werkzeug.test import Client

from grader.desk.app import Settings, make_app

SPEC = """
title: {en: Doubling, he: הכפלה}
questions:
  double:
    points: 3
    prompt: {en: Double `x`., he: הכפילו את `x`.}
    function: double(x)
    inputs: {x: vector(N), N: 2..4}
  why:
    points: 2
    prompt: {en: 'Why is $2x$ linear?', he: 'מדוע $2x$ לינארית?'}
    rubric:
      - {points: 1.5, text: {en: Additive., he: חיבורית.}}
      - {points: 0.5, text: {en: Homogeneous., he: הומוגנית.}}
"""
MARKUP = "</div><script>document.title = 'run'</script><img src=x onerror=alert(1)> {{ 7 * 7 }}"
# By id: the factor in `double`, and the open answer.
CLASS = {
    "0101010": (2, "It keeps sums."),
    "0202020": (2, "It  keeps sums.\n"),
    "0303030": (3, "כי היא שומרת על סכומים. בברכה, סטודנטית ג"),
    "0404040": (3, MARKUP),
    "0505050": (2, '=HYPERLINK("x"), said; "so"'),
}
ROSTER = "id,name\n0101010,Student A\n0202020,Student B\n0303030,סטודנטית ג\n0404040,Student D\n"
ROSTER += "0505050,Student E\n0606060,Student F\n0707070,Student G\n"


@pytest.fixture(scope="session")
def batch(run_grade):
    def run(root):
        options = ("--out", "out", "--roster", "roster.csv", "--jobs", 1, "--lang", "en")
        done = run_grade("batch", "ex", "class", *options, cwd=root)
        assert done.returncode == 0, done.stdout + done.stderr

    return run


@pytest.fixture(scope="session")
def graded_once(tmp_path_factory, batch):
    """0505050 hands in for 0606060 too, and 0707070 hands in nothing."""
    root = tmp_path_factory.mktemp("desk")
    files = {
        "exercises/course.yaml": "seed: a seed for tests and nothing else\n",
        "exercises/ex.yaml": SPEC,
        "solutions/ex.py": "def double(x):\n    return 2 * x\n\nwhy = 'It is.'\n",
        "roster.csv": ROSTER,
    }
    for student, (factor, why) in CLASS.items():
        partner = 'student2_id = "0606060"' * (student == "0505050")
        files[f"class/{student}/by_{student}_ex.py"] = textwrap.dedent(f"""\
            student1_id = "{student}"
            {partner}
            def double(x):
                return x * {factor}  # written by {student}
            why = {why!r}
            """)
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, encoding="utf-8")
    batch(root)
    return root


@pytest.fixture
def root(graded_once, tmp_path):
    """A course, a class and its gradebook, all of them this test's own."""
    return shutil.copytree(graded_once, tmp_path / "root")


@pytest.fixture
def out(root):
    return root / "out"


@pytest.fixture
def column(out, read_csv):
    """A column of grades.csv, by student, without its empty cells."""
    return lambda name: {row["student"]: row[name] for row in read_csv(out / "grades.csv") if row[name]}


class Tab:
    """What a browser's tab would send."""

    def __init__(self, folder, **settings):
        self.client = Client(make_app(Settings(folder, "token", "marker 1", "en", **settings)))

    def get(self, path):
        response = self.client.get(f"/token/{path}", follow_redirects=True)
        assert response.status_code == 200, response.text
        return response.text

    def seen(self, path):
        return json.loads(html.unescape(re.search('data-seen="(.*?)"', self.get(path))[1]))

    def post(self, path, **body):
        return self.client.post(f"/token/{path}", json=body, headers={"Origin": "http://localhost"})

    def page_of(self, student):
        return re.search(r'href="/token/(students/[^"?]+)', self.get(f"students?search={student}"))[1]


@pytest.fixture
def open_tab(out):
    return lambda **settings: Tab(out, **settings)


@pytest.fixture(scope="module")
def shared_tab(graded_once, tmp_path_factory):
    """For a table of cases that do not mind each other's marks."""
    return Tab(shutil.copytree(graded_once / "out", tmp_path_factory.mktemp("shared") / "out"))
