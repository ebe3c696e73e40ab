"""A term of batches, resubmissions, edits, marks, pairs and kills, held against a model that shares no code with it.

The commands, the gradebook and the grading are real. Only the pool is replaced, by one that grades each file once.
GRADER_TERMS lists other seeds to run.
"""

import csv
import os
import random
import shutil
import signal
from concurrent.futures import Future
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from itertools import count

import pytest
from msgspec.structs import replace

from grader.batch import pools, worker
from grader.gradebook.final_marks import ClassGrades
from grader.gradebook.records import Mark
from grader.gradebook.store import Gradebook
from tests.class_fixtures import give

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not hasattr(os, "fork"), reason="kills a forked batch")]

DUE, SUBMITTERS, PARTNER = datetime(2027, 1, 4, 12), ("11", "22"), "33"
# The factor that is right, and the rubric. Its points move, its lines swap, one is added and one goes.
SPECS = [
    (2, (("Sums", 1.5), ("Scales", 0.5))),
    (3, (("Sums", 1.5), ("Scales", 0.5))),
    (2, (("Scales", 1), ("Sums", 1))),
    (3, (("Origin", 1), ("Sums", 1.5), ("Scales", 0.5))),
    (2, (("Sums", 2),)),
]


def course_files(factor, rubric):
    lines = ", ".join(f"{{points: {points}, text: {{en: {text}}}}}" for text, points in rubric)
    return {
        "exercises/course.yaml": "seed: a seed for tests and nothing else\n",
        "exercises/first.yaml": f"""
title: {{en: First}}
questions:
  scale: {{points: 4, prompt: {{en: Scale it.}}, function: scale(x), inputs: {{x: vector(3)}}}}
  why: {{points: {sum(dict(rubric).values())}, prompt: {{en: Explain.}}, rubric: [{lines}]}}
""",
        "exercises/second.yaml": "title: {en: Second}\nquestions:\n  n: {points: 1, prompt: {en: Count.}}\n",
        "solutions/first.py": f"def scale(x):\n    return {factor} * x\n\nwhy = 'So.'\n",
        "solutions/second.py": "n = 7\n",
    }


@dataclass(frozen=True)
class Work:
    first: (
        tuple | None
    )  # the factor, the written answer, an unrelated variable, and whether it names the partner
    second: int | None

    @property
    def files(self):
        files = {} if self.first or self.second else {"report.pdf": b"%PDF-1.7"}
        if self.first:
            factor, why, noise, is_pair = self.first
            code = f"noise = {noise}\ndef scale(x):\n    return x * {factor}\nwhy = {why!r}\n"
            files["first.py"] = (f"student2_id = '{PARTNER}'\n" * is_pair + code).encode()
        return files | ({"second.py": f"n = {self.second}\n".encode()} if self.second else {})


@dataclass
class Model:
    spec: int = 0
    has_policy: bool = False
    attempts: dict = field(default_factory=dict)  # by student: [work, time]
    roster: dict = field(default_factory=dict)
    chosen: dict = field(default_factory=dict)  # by student: the place, and how many attempts there were
    marks: dict = field(default_factory=dict)  # by student and question: {answer: mark}, the latest last

    def receive(self, student, work, time):
        attempts = self.attempts.setdefault(student, [])
        if time:
            self.roster[student] = time
        elif any(
            t and t == self.roster[student] and work.files.items() <= w.files.items() for w, t in attempts
        ):
            time = self.roster[student]
        if work not in [each for each, _ in attempts]:
            attempts.append([work, time])

    def works(self, student, exercise):
        everything = enumerate(self.attempts.get(student, []))
        return {place: getattr(work, exercise) for place, (work, _) in everything if getattr(work, exercise)}

    def counted(self, student, exercise):
        """The place of the attempt that counts, that of the one whose time counts, and whether this is clear."""
        works = self.works(student, exercise)
        choice = self.chosen.get(student) if exercise == "first" else None
        place = timed = choice[0] if choice else max(works)
        while (earlier := [each for each in works if each < timed]) and works[earlier[-1]] == works[place]:
            timed = earlier[-1]
        if choice:
            return place, timed, all(works[each] == works[place] for each in works if each >= choice[1])
        return place, timed, works[place] not in [works[each] for each in earlier]

    def first_of(self, student):
        return self.works(student, "first")[self.counted(student, "first")[0]]

    def owners(self):
        return [each for each in SUBMITTERS if self.works(each, "first") and self.first_of(each)[3]]

    def mark(self, student, question, answer, automatic):
        """A person's score, "none" if none counts, or None if it is open again."""
        marks, rubric = self.marks.get((student, question), {}), dict(SPECS[self.spec][1])
        if not marks or (mark := marks.get(answer, [*marks.values()][-1])) is None:
            return "none"
        score, ticks, then = mark
        if question == "scale":
            is_appeal = score >= then
            if (
                is_appeal
                and automatic
                and (automatic > score or (automatic == score and answer not in marks))
            ):
                return "none"
            return score if answer in marks and (is_appeal or automatic >= score) else None
        if answer not in marks or not rubric.keys() <= then.keys():
            return None
        return sum(rubric.get(line, 0) for line in ticks) if ticks else score if rubric == then else None

    def part(self, owner, exercise, markers):
        """What one exercise gives so far, and whether that is final. The first marker with a score decides."""
        place, timed, is_clear = self.counted(owner, exercise)
        work = self.works(owner, exercise)[place]
        scores = [int(work == 7)]
        if exercise == "first":
            scores = []
            for question, answer, automatic in (
                ("scale", (owner, work[0]), 4 * (work[0] == SPECS[self.spec][0])),
                ("why", work[1], None),
            ):
                given = (self.mark(each, question, answer, automatic) for each in markers)
                scores.append(next((each for each in given if each != "none"), automatic))
        time, kept = self.attempts[owner][timed][1], 1
        if self.has_policy and time and time > DUE:
            kept = max(0, 1 - 0.1 * ((time - DUE - timedelta(minutes=1)).days + 1))
        is_untimed = self.has_policy and time is None and timed > 0
        return sum(filter(None, scores)) * kept, is_clear and not is_untimed and None not in scores

    def grade(self, student):
        """None where it must not be final."""
        if student == PARTNER:
            rivals = {each: self.part(each, "first", [each]) for each in self.owners()}
            best = max(rivals, key=lambda each: round(rivals[each][0], 6), default=None)
            if best is None or not all(rivals[each][1] for each in rivals if each != best):
                return None
            parts = [self.part(best, "first", [PARTNER, best])]
        else:
            parts = [self.part(student, e, [student]) for e in ("first", "second") if self.works(student, e)]
            if len(parts) < 2 and Work(None, None) in [work for work, _ in self.attempts[student]]:
                return None  # all that there is for an exercise is a PDF
        return (
            round(sum(score for score, _ in parts), 6) if parts and all(is_so for _, is_so in parts) else None
        )


class GradesOnce:
    window, known = 4, {}

    def __init__(self, *_):
        pass

    def submit(self, function, job):
        future, outcome = Future(), None
        if function is worker.run:
            key = job.files_digest, job.plan_digest
            if key not in self.known:
                self.known[key] = function(job)
            entry, submission = self.known[key]
            outcome = replace(entry, student=job.student), submission
        future.set_result(outcome)
        return future

    def close(self):
        pass


def some_work(draw, student):
    first = (
        draw.choice([2, 3]),
        draw.choice(["One.", "Two."]),
        int(student) + draw.randint(0, 1),
        draw.random() < 0.5,
    )
    return Work(first if draw.random() < 0.85 else None, draw.choice([None, 7, 8]))


class Term:
    def __init__(self, root, courses, cli, lay_out, tally):
        self.root, self.courses, self.cli, self.lay_out, self.tally = root, courses, cli, lay_out, tally
        self.out, self.model, self.names = root / "out", Model(), count()
        self.clock, self.is_cut_short, self.given, self.downloads = DUE - timedelta(hours=40), False, 0, []

    def stored(self, folder):
        with Gradebook(folder) as book:
            return book.assignment().plans, book.roster(), [book.attempts(each) for each in SUBMITTERS]

    def run(self, command, kill):
        """Whether it took effect. A killed command has stored all of its source, or none of it."""
        if kill is None:
            self.cli(*command(self.out), "--no-feedback")
            self.is_cut_short = False
            return True
        copy, before, statements, real = (
            self.root / f"copy{next(self.names)}",
            self.stored(self.out),
            count(),
            Gradebook._run,
        )
        self.cli("backup", self.out, copy)
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(Gradebook, "_run", lambda *args: (next(statements), real(*args))[1])
            self.cli(*command(copy), "--no-feedback")
        left = count(next(statements) * kill // 100, -1)
        if not (child := os.fork()):
            try:
                Gradebook._run = lambda *args: (
                    real(*args) if next(left) else os.kill(os.getpid(), signal.SIGKILL)
                )
                self.cli(*command(self.out), "--no-feedback")
            finally:
                os._exit(1)
        assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == -signal.SIGKILL
        with Gradebook(self.out) as book:
            self.is_cut_short = book.assignment().unfinished
        self.tally["kills in mid-batch"] += self.is_cut_short
        assert self.stored(self.out) in (before, self.stored(copy))
        return self.stored(self.out) == self.stored(copy)

    def batch(self, download, has_times, kill):
        source, times = self.root / f"source{next(self.names)}", {}
        for student, work in download.items():
            self.lay_out(source / student, work.files)
            if has_times and work not in [each for each, _ in self.model.attempts.get(student, [])]:
                times[student] = self.clock = self.clock + timedelta(hours=13)
        listed = dict.fromkeys((*SUBMITTERS, PARTNER), "") | self.model.roster | times
        roster = source.with_suffix(".csv")
        roster.write_text("id,submitted\n" + "".join(f"{each},{time}\n" for each, time in listed.items()))
        options = ("--course", self.courses[self.model.spec], *(("--roster", roster) if has_times else ()))
        if self.run(lambda out: ("batch", "first,second", source, "--out", out, *options), kill):
            self.downloads.append(download)
            for student, work in download.items():
                self.model.receive(student, work, times.get(student))

    def step(self, draw):
        """One thing that happens in a term. While a batch is cut short, only batches are run."""
        kill = draw.randint(1, 99) if draw.random() < 0.35 else None  # in percent of its SQL statements
        anyone, submitter = draw.choice([*SUBMITTERS, PARTNER]), draw.choice(SUBMITTERS)
        download = {each: some_work(draw, each) for each in draw.sample(SUBMITTERS, draw.randint(1, 2))}
        ticks = draw.sample(["Sums", "Scales", "Origin"], draw.randint(0, 2))
        steps = [
            *[(self.batch, download, draw.random() < 0.6, kill)] * 2,
            (self.old_download_again, draw.randrange(10), kill),
            *[(self.edit_and_regrade, draw.randrange(len(SPECS)), kill)] * 3,
        ]
        if not self.is_cut_short:
            steps += [
                (self.set_late_policy, draw.random() < 0.7),
                (self.choose, submitter, draw.randrange(10)),
                (self.give, anyone, "why", draw.choice([None, 0, 1]), ticks),
                *[(self.mark_all, ticks)] * 4,
                *[(self.give, anyone, "scale", draw.choice([None, 0, 2, 4]))] * 2,
            ]
        action, *args = draw.choice(steps)
        print(action.__name__, args)  # shown if the test fails
        action(*args)

    def old_download_again(self, place, kill):
        self.batch(self.downloads[place % len(self.downloads)], False, kill)

    def edit_and_regrade(self, spec, kill):
        if self.run(lambda out: ("regrade", out, "--course", self.courses[spec]), kill):
            self.model.spec = spec

    def set_late_policy(self, has_policy):
        self.cli("adjust", self.out, "late", DUE if has_policy else "none")
        self.model.has_policy = has_policy

    def choose(self, student, pick):
        if places := list(self.model.works(student, "first")):
            place = places[pick % len(places)]
            self.cli("adjust", self.out, "choose", student, place + 1, "--exercise", "first")
            self.model.chosen[student] = place, len(self.model.attempts[student])

    def give(self, student, question, score, ticks=()):
        owners = (
            self.model.owners()
            if student == PARTNER
            else [student] * bool(self.model.works(student, "first"))
        )
        if len(owners) != 1:
            return
        (factor, why, *_), (right, rubric) = self.model.first_of(owners[0]), SPECS[self.model.spec]
        places = tuple(place for place, (line, _) in enumerate(rubric) if line in ticks)
        score = sum(rubric[place][1] for place in places) or score
        with Gradebook(self.out) as book:
            give(book, student, question, Mark(score, f"comment {self.given}", criteria=places))
        self.given += 1
        answer, then = (
            (why, dict(rubric)) if question == "why" else ((owners[0], factor), 4 * (factor == right))
        )
        marks = self.model.marks.setdefault((student, question), {})
        marks.pop(answer, None)
        marks[answer] = None if score is None else (score, [rubric[place][0] for place in places], then)

    def mark_all(self, ticks):
        for student in SUBMITTERS:
            self.give(student, "why", 0.5, ticks)

    def nothing_is_lost_and_final_grades_are_right(self):
        with Gradebook(self.out) as book:
            for student, attempts in self.model.attempts.items():
                kept = [book.files(each) for each in book.attempts(student)]
                handed_in = [work.files for work, _ in attempts]
                assert kept == [
                    {name: data * name.endswith(".py") for name, data in e.items()} for e in handed_in
                ]
            comments = [event.change.comment for event in book.history() if isinstance(event.change, Mark)]
            assert comments == [f"comment {number}" for number in range(self.given)]
            final = {each.student.id: each.score for each in ClassGrades(book) if each.state == "final"}
        expected = {each: self.model.grade(each) for each in (*SUBMITTERS, PARTNER)}
        expected = {student: grade for student, grade in expected.items() if grade is not None}
        self.tally["final grades"] += len(final)
        self.tally["final grades of the partner"] += PARTNER in final
        if self.is_cut_short:
            expected = {student: expected.get(student) for student in final}
        assert final == pytest.approx(expected)

    def finish(self):
        self.cli("regrade", self.out, "--course", self.courses[self.model.spec], "--no-feedback")
        with (self.out / "grades.csv").open(encoding="utf-8-sig") as file:
            written = {row["student"]: float(row["grade"]) for row in csv.DictReader(file) if row["grade"]}
        shutil.rmtree(self.root)
        expected = {each: self.model.grade(each) for each in (*SUBMITTERS, PARTNER)}
        assert written == pytest.approx(
            {each: grade for each, grade in expected.items() if grade is not None}
        )


@pytest.mark.filterwarnings("ignore:.*use of fork:DeprecationWarning")
def test_no_attempt_or_mark_is_lost_and_every_final_grade_is_the_models(tmp_path, cli, lay_out, monkeypatch):
    monkeypatch.setattr(pools, "LocalPool", GradesOnce)
    courses = [lay_out(tmp_path / f"course{place}", course_files(*spec)) for place, spec in enumerate(SPECS)]
    tally = {"final grades": 0, "final grades of the partner": 0, "kills in mid-batch": 0}
    try:
        for seed in map(int, os.environ.get("GRADER_TERMS", "0 1 2 3 4 5").split()):
            draw, term = random.Random(seed), Term(tmp_path / f"term{seed}", courses, cli, lay_out, tally)
            print("seed", seed)
            term.batch({each: some_work(draw, each) for each in SUBMITTERS}, draw.random() < 0.7, None)
            term.set_late_policy(seed % 4 != 3)
            for _ in range(40):
                term.step(draw)
                term.nothing_is_lost_and_final_grades_are_right()
            term.finish()
    finally:
        worker.close_sandboxes()
    print(tally)
    assert min(tally.values()) > 0
