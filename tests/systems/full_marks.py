"""Run by the Python under test, with the grader installed: each reference solution must earn all its marks.

The arguments name the exercises; without any, all are checked.
It needs only the standard library, so that the same check runs under Wine and on real Windows and macOS.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def losses(exercise, *options, tries=3):
    """A question that a person marks has no score yet, and is no loss."""
    command = [
        sys.executable,
        "-P",
        "-m",
        "grader",
        exercise,
        ROOT / "solutions" / f"{exercise}.py",
        *options,
    ]
    with tempfile.TemporaryDirectory(suffix=" תרגיל") as folder:
        done = subprocess.run(
            [*command, "--format", "json"],
            cwd=folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
        )
    if done.returncode > 1 or not done.stdout:
        return [done.stderr or f"exit status {done.returncode}"]
    result = json.loads(done.stdout)
    if tries > 1 and any(each["status"] == "timeout" for each in result["questions"]):
        return losses(
            exercise, *options, tries=tries - 1
        )  # outside Linux, a busy machine counts against the time
    marked = [each for each in result["questions"] if each["status"] != "manual"]
    print(f"{exercise}: {result['score']:g} of {sum(each['max_score'] for each in marked):g}", flush=True)
    return [each for each in marked if each["status"] != "passed"]


def main():
    specs = sorted(ROOT.glob("exercises/ex*.yaml"))
    # The reference of an exercise with personal data declares no student.
    names = sys.argv[1:] or [path.stem for path in specs if "\nvariants:" not in path.read_text("utf-8")]
    lost = {name: losses(name) for name in names}  # a student's check, from the wheel's pack
    lost["ex2_2, compiled here, with hidden cases"] = losses(
        "ex2_2", "--course", ROOT, "--report", "report.html"
    )
    if lost := {name: questions for name, questions in lost.items() if questions}:
        sys.exit(json.dumps(lost, indent=1))


if __name__ == "__main__":
    main()
