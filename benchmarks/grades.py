"""A time counts only if the grades are right. Marks must be lost for the planted mistakes, and for nothing else."""

import csv
import json
import sys
from collections.abc import Mapping
from pathlib import Path

from grader.course import find_course


def confirm_result(output: str, lost: set[str]) -> None:
    found = {each["id"] for each in json.loads(output)["questions"] if each["status"] != "passed"}
    if found != lost:
        sys.exit(f"Marks were lost for {found}, and not for {lost}:\n{output[:3000]}")


def confirm(gradebook: Path, course: Path, exercise: str, lost: Mapping[str, set[str]]) -> int:
    """A written answer must be waiting for a person. Gives the number of questions."""
    questions = find_course(course).plan(exercise).questions
    full = {each.id: "" if each.kind == "text" else f"{each.points:g}" for each in questions}
    with (gradebook / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        found = {
            row["student"]: {name for name in full if row[f"{exercise}.{name}"] != full[name]}
            for row in csv.DictReader(file)
        }
    if wrong := [student for student in lost if found.get(student) != lost[student]]:
        sys.exit(f"Student {wrong[0]} lost marks for {found.get(wrong[0])}, and not for {lost[wrong[0]]}.")
    return len(questions)
