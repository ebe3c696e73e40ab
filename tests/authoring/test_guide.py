"""The example of docs/authoring.md, as written, with the installed package and outside the checkout."""

import csv
import json
import re
import shlex
import shutil
import subprocess
from pathlib import Path

GUIDE = (Path(__file__).parents[2] / "docs" / "authoring.md").read_text(encoding="utf-8")
STEP = re.compile(
    r"```sh\n(?P<commands>.*?)```|^`(?P<path>[\w/.]+)`[^\n]*:\n\n```\w+\n(?P<text>.*?)```", re.S | re.M
)
CLASS = {
    "right": "def hinge(s, y): return (1 - y * s).clip(0).mean()\nsample_loss = 0.75",
    "unclipped": "def hinge(s, y): return (1 - y * s).mean()\nsample_loss = 0.417",
    "guess": "sample_loss = 1",
}


def test_the_guide_leads_from_nothing_to_a_graded_class(installed, tmp_path):
    def grade(*words, cwd, status=0):
        done = subprocess.run(
            [installed, *words], cwd=cwd, capture_output=True, encoding="utf-8", timeout=300
        )
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout

    here, ran = tmp_path, []
    for step in STEP.finditer(GUIDE):
        if step["path"]:
            (here / step["path"]).parent.mkdir(exist_ok=True)
            (here / step["path"]).write_text(step["text"], encoding="utf-8")
        for program, *words in map(shlex.split, (step["commands"] or "").splitlines()):
            if program == "cd":
                here /= words[0]
                (here / "submissions").mkdir()
                for student, source in CLASS.items():
                    (here / "submissions" / f"{student}.py").write_text(source)
            else:
                grade(*words, cwd=here)
                ran.append(words[0])
    assert ran == ["init", "new", "verify", "release", "batch"]

    with (here / "grades" / "grades.csv").open(encoding="utf-8-sig") as file:
        scores = {row["student"]: float(row["score"]) for row in csv.DictReader(file)}
    assert scores == {"right": 4, "unclipped": 1, "guess": 0}
    assert "beyond the margin" in (here / "grades/feedback/unclipped/hinge.html").read_text(encoding="utf-8")

    home = Path(shutil.copytree(here / "release", tmp_path / "home"))
    (home / "mine.py").write_text(CLASS["right"])
    result = json.loads(grade("hinge", "mine.py", "--format", "json", cwd=home))
    assert [question["status"] for question in result["questions"]] == ["passed", "unchecked"]
    assert (
        "needs a course folder"
        in subprocess.run([installed, "verify"], cwd=home, capture_output=True, text=True).stderr
    )
