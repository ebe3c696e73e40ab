"""A time counts only if the grades are right."""

import csv
import sys
from collections.abc import Mapping
from pathlib import Path

from grader.records.plan import Plan


def lost_questions(gradebook: Path, plan: Plan) -> dict[str, set[str]]:
    """For each student, the questions without full marks. One that a person marks must still be open."""
    with (gradebook / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    full = {q.id: "" if q.kind == "text" else f"{q.points:g}" for q in plan.questions}
    return {row["student"]: {q for q in full if row[f"{plan.exercise}.{q}"] != full[q]} for row in rows}


def confirm(gradebook: Path, plan: Plan, mistakes: Mapping[str, str]) -> None:
    """Each student must lose marks for the question that has their mistake, and for no other."""
    lost = lost_questions(gradebook, plan)
    misgraded = [
        f"{student} has {mistake or 'nothing'} wrong, and lost marks for {lost.get(student)}"
        for student, mistake in mistakes.items()
        if lost.get(student) != {mistake} - {""}
    ]
    if misgraded:
        sys.exit("\n".join([f"Wrong grades in {gradebook}:", *misgraded[:20]]))
