"""Pairs of submissions that share what is rare in the class. A person judges them; no mark changes."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from grader.analytics import fingerprints
from grader.analytics.fingerprints import HashedStatement
from grader.analytics.similarity_score import FingerprintIndex, Pieces, Prints
from grader.desk.answers import shows_its_fault
from grader.gradebook.final_marks import ClassGrades
from grader.gradebook.people import loose
from grader.gradebook.records import ResultEntry
from grader.gradebook.store import Gradebook
from grader.homework.source_text import mended
from grader.kinds.registry import KINDS
from grader.records.plan import Plan
from grader.submission import Submission
from grader.support.errors import InputError


class Pair(Struct, frozen=True):
    exercise: str
    students: tuple[str, str]
    evidence: float  # in bits
    share: float
    wrong_answers: dict[str, int]  # by question: how many in the class gave the same
    earlier: str = ""  # the folder of the second student's gradebook, if it is another year's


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
    compared: int  # submissions of this class; the rest of the index is from earlier ones


class _Work(Struct, frozen=True):
    student: str
    named: set[str]  # the ids that it declares
    earlier: str
    prints: Prints
    wrong: dict[int, str]  # the question of each wrong answer's fingerprint


def compare_all(
    book: Gradebook, starters: Sequence[Submission] = (), earlier: Sequence[Gradebook] = ()
) -> list[Comparison]:
    """`starters` is more code that everyone was given, and `earlier` are the gradebooks of other years."""
    plans, seen = book.plans(), [book]
    for each in earlier:
        if any(each.path.samefile(other.path) for other in seen):
            raise InputError(f"{each.folder} is there twice. Give --earlier the folder of another class.")
        if not any(same_exercise(each, plan) for plan in plans.values()):
            raise InputError(f"{each.folder} has {', '.join(each.plans())}, and not {' or '.join(plans)}.")
        seen.append(each)
    return [_compare(book, plan, starters, earlier) for plan in plans.values()]


def same_exercise(book: Gradebook, plan: Plan) -> str:
    """Its name in that gradebook. One that was renamed still has most of the same questions."""
    asked, plans = {question.id for question in plan.questions}, book.plans()
    common = {name: len(asked & {question.id for question in each.questions}) for name, each in plans.items()}
    best = max(common, key=common.__getitem__)
    return plan.exercise if plan.exercise in plans else best * (2 * common[best] > len(asked))


def _compare(
    book: Gradebook, plan: Plan, starters: Sequence[Submission], earlier: Sequence[Gradebook]
) -> Comparison:
    asked = {question.id for question in plan.questions}
    given = _runs(each for starter in starters for each in fingerprints.statements(starter, asked))
    books = [(each, name) for each in (book, *earlier) if (name := same_exercise(each, plan))]
    for each, name in books:
        # Each year and each variant has a starter of its own.
        for own in map(each.plan, {entry.plan_digest for entry in each.entries(name)}):
            sources = [own.setup, *(question.starter for question in own.questions)]
            if own.homework:
                sources += [mended(cell.source) for cell in own.homework.cells if not cell.is_prose]
                sources += map(mended, own.homework.modules.values())
            given |= _runs(each for source in sources for each in fingerprints.statements_in(source, asked))
    interned: dict[tuple[int, ...], tuple[int, ...]] = {}
    works = [
        _read(entry, submission, str(each.folder) * (each is not book), plan, given, interned)
        for each, name in books
        for entry, submission in _submissions(each, name)
    ]
    compared = sum(not work.earlier for work in works)
    index, pairs = FingerprintIndex([work.prints for work in works]), []
    for likeness in index.alike(compared):
        first, second = works[likeness.first], works[likeness.second]
        wrong = {name: index.count([each]) for each, name in first.wrong.items() if each in second.wrong}
        bits, share = round(likeness.bits, 1), round(likeness.share, 3)
        pairs.append(Pair(plan.exercise, (first.student, second.student), bits, share, wrong, second.earlier))
    strangers = _without_partners(book, pairs, {work.student: work.named for work in works[:compared]})
    strangers.sort(key=lambda pair: (-pair.evidence * pair.share, pair.students))
    return Comparison(plan, strangers, len(pairs) - len(strangers), given, index, compared)


def _submissions(book: Gradebook, exercise: str) -> Iterator[tuple[ResultEntry, Submission]]:
    for entry in book.entries(exercise):
        if entry.code_digest and (submission := book.submission(entry.student, exercise, entry.files_digest)):
            yield entry, submission


def _runs(handed_out: Iterable[HashedStatement]) -> set[int]:
    """Not winnowed, since the code around a piece of the starter changes which runs winnowing keeps."""
    return {run for statement in handed_out for run in (*statement.runs, statement.whole)}


def _read(
    entry: ResultEntry,
    submission: Submission,
    earlier: str,
    plan: Plan,
    given: set[int],
    interned: dict[tuple[int, ...], tuple[int, ...]],
) -> _Work:
    """Most statements are someone else's too, so `interned` keeps one copy of each."""
    kinds = {question.id: KINDS[question.kind] for question in plan.questions}
    known = {
        result.id
        for result in entry.result.questions
        if any(note.code == "known_mistake" for note in result.feedback)
    }
    wrong = {
        hash(tuple(f"{result.id} {result.behaviour}".encode())): result.id
        for result in entry.result.questions
        if shows_its_fault(result)
        and result.id not in known
        and not (result.id in kinds and kinds[result.id].is_guessable)
    }
    written = fingerprints.statements(submission, kinds)
    # Where answers are cells and not names, all the code is answers.
    needed = fingerprints.behind(kinds, written) or range(len(written))
    is_answer = [
        bool(place in needed or each.module) and known.isdisjoint(each.binds)
        for place, each in enumerate(written)
    ]

    def pieces(wanted: bool) -> Pieces:
        own = (each for each, found in zip(written, is_answer, strict=True) if found == wanted)
        prints = (tuple(sorted(each.prints - given)) for each in own)
        return list({interned.setdefault(piece, piece): None for piece in prints if piece})

    prints = Prints([*pieces(True), *((each,) for each in wrong)], pieces(False))
    return _Work(entry.student, {loose(each) for each in entry.declared if each}, earlier, prints, wrong)


def _without_partners(book: Gradebook, pairs: Sequence[Pair], named: dict[str, set[str]]) -> list[Pair]:
    """Each must name the other: a copier may have left the author's id in the file."""
    students = ClassGrades(book).students if pairs else []
    ids = {student.id: set(map(loose, student.ids)) for student in students}
    return [
        pair
        for pair in pairs
        if pair.earlier
        or not all(named[one] & ids.get(other, set()) for one, other in (pair.students, pair.students[::-1]))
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
