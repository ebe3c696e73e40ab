"""Pairs of submissions that share what is rare in the class. A person judges them; no mark changes."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from grader.analytics import fingerprints
from grader.analytics.fingerprints import HashedStatement
from grader.analytics.similarity_score import FingerprintIndex, Pieces
from grader.desk.answers import shows_its_fault
from grader.gradebook.final_marks import ClassGrades
from grader.gradebook.people import loose
from grader.gradebook.records import ResultEntry
from grader.gradebook.store import Gradebook
from grader.kinds.registry import KINDS
from grader.records.plan import Plan
from grader.submission import Submission


class Pair(Struct, frozen=True):
    exercise: str
    students: tuple[str, str]
    evidence: float  # in bits
    share: float
    wrong_answers: dict[str, int]  # by question: how many in the class gave the same


class Match(Struct, frozen=True):
    """A statement of each student's, with the lines that match."""

    statements: tuple[HashedStatement, HashedStatement]
    lines: tuple[set[int], set[int]]


class Comparison(Struct, frozen=True):
    plan: Plan
    pairs: list[Pair]  # the most alike first
    partners: int  # alike pairs who name each other, and are left out
    given: set[int]  # the runs of the starter
    index: FingerprintIndex


class _Work(Struct, frozen=True):
    student: str
    named: set[str]  # the ids that it declares
    pieces: Pieces
    wrong: dict[int, str]  # the question of each wrong answer's fingerprint


def compare(book: Gradebook, plan: Plan, starters: Sequence[Submission] = ()) -> Comparison:
    """`starters` is more code that everyone was given."""
    asked = {question.id for question in plan.questions}
    given = _runs(each for starter in starters for each in fingerprints.statements(starter, asked))
    plans: set[str] = set()
    interned: dict[tuple[int, ...], tuple[int, ...]] = {}
    works = []
    for entry in book.entries(plan.exercise):
        if entry.plan_digest not in plans:  # each variant has a starter of its own
            plans.add(entry.plan_digest)
            own = book.plan(entry.plan_digest)
            sources = [own.setup, *(question.starter for question in own.questions)]
            given |= _runs(each for source in sources for each in fingerprints.statements_in(source, asked))
        if entry.code_digest and (submission := book.submission(entry.student, plan.exercise)):
            works.append(_read(entry, submission, plan, given, interned))
    index, pairs = FingerprintIndex([work.pieces for work in works]), []
    for likeness in index.alike():
        first, second = works[likeness.first], works[likeness.second]
        wrong = {name: index.count([each]) for each, name in first.wrong.items() if each in second.wrong}
        students = first.student, second.student
        pairs.append(Pair(plan.exercise, students, round(likeness.bits, 1), round(likeness.share, 3), wrong))
    strangers = _without_partners(book, pairs, {work.student: work.named for work in works})
    strangers.sort(key=lambda pair: (-pair.evidence * pair.share, pair.students))
    return Comparison(plan, strangers, len(pairs) - len(strangers), given, index)


def _runs(handed_out: Iterable[HashedStatement]) -> set[int]:
    """Not winnowed, since the code around a piece of the starter changes which runs winnowing keeps."""
    return {run for statement in handed_out for run in (*statement.runs, statement.whole)}


def _read(
    entry: ResultEntry,
    submission: Submission,
    plan: Plan,
    given: set[int],
    interned: dict[tuple[int, ...], tuple[int, ...]],
) -> _Work:
    """Most statements are someone else's too, so `interned` keeps one copy of each."""
    kinds = {question.id: KINDS[question.kind] for question in plan.questions}
    pieces = (tuple(sorted(each.prints - given)) for each in fingerprints.statements(submission, kinds))
    wrong = {
        hash(tuple(f"{result.id} {result.behaviour}".encode())): result.id
        for result in entry.result.questions
        if shows_its_fault(result) and not (result.id in kinds and kinds[result.id].is_guessable)
    }
    distinct = {interned.setdefault(piece, piece): None for piece in pieces if piece}
    named = {loose(each) for each in entry.declared if each}
    return _Work(entry.student, named, [*distinct, *((each,) for each in wrong)], wrong)


def _without_partners(book: Gradebook, pairs: Sequence[Pair], named: dict[str, set[str]]) -> list[Pair]:
    """Each must name the other: a copier may have left the author's id in the file."""
    students = ClassGrades(book).students if any(len(named[s]) > 1 for p in pairs for s in p.students) else []
    ids = {student.id: set(map(loose, student.ids)) for student in students}
    return [
        pair
        for pair in pairs
        if not all(named[one] & ids.get(other, set()) for one, other in (pair.students, pair.students[::-1]))
    ]


def matches(first: Submission, second: Submission, comparison: Comparison) -> list[Match]:
    """Each statement of the first beside the second's that is most like it, where what they share is rare."""
    asked = {question.id for question in comparison.plan.questions}
    left, right = (fingerprints.statements(submission, asked) for submission in (first, second))
    theirs = [statement.prints - comparison.given for statement in right]
    places = {each: place for place, prints in enumerate(theirs) for each in prints}
    found, most = [], max(comparison.index.largest_ring, comparison.index.size // 4)
    for statement in left:
        own = statement.prints
        if candidates := sorted({places[each] for each in own if each in places}):
            best = max(candidates, key=lambda place: len(own & theirs[place]))
            common, other = own & theirs[best], right[best]
            if 3 * len(common) >= min(len(own), len(theirs[best])) and comparison.index.count(common) <= most:
                runs = set(statement.runs).intersection(other.runs) - comparison.given | common
                found.append(Match((statement, other), (statement.lines_of(runs), other.lines_of(runs))))
    return found
