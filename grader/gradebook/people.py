"""Who is in the class, and whose submission each of them is graded on."""

import html
import re
import unicodedata
from collections import defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from grader.gradebook.attempts import AttemptSeries
from grader.gradebook.records import Student
from grader.records.notes import Note

# An id that this many submissions name as a partner was left in from a template.
_PLACEHOLDER_CLAIMS = 4


def loose(student_id: str) -> str:
    """An id as it may come back from a spreadsheet or from code: in any case, without its leading zeros."""
    return student_id.lstrip("0") if student_id.isdigit() else student_id.casefold()


def name_words(name: str) -> frozenset[str]:
    # Moodle drops apostrophes and the like from the names of folders.
    return frozenset(
        re.findall(r"[^\W_]+", re.sub("['\"`׳״]", "", unicodedata.normalize("NFKC", name).casefold()))
    )


def _in_folder_name(group: str) -> str:
    """What is left of a group's name in Moodle's download, where `R&D` is `Ramp;D`."""
    kept = re.sub(r"""[&<>"`|':\\/?*]""", "", html.escape(group, quote=False)).replace("_", " ")
    return " ".join(unicodedata.normalize("NFC", kept).split())


def _is_named_for(file_name: str, name: str) -> bool:
    """Canvas starts a file's name with the letters of a student's name or a group's, in an order of its own."""
    letters = (
        sorted(filter(str.isalnum, unicodedata.normalize("NFKD", n).casefold())) for n in (file_name, name)
    )
    return next(letters) == next(letters)


class Directory:
    """Finds who is meant. A clue that fits two people finds nobody."""

    def __init__(self, people: Iterable[Student]) -> None:
        self._index: defaultdict[tuple[str, object], list[Student]] = defaultdict(list)
        for person in people:
            clues: set[tuple[str, object]] = {("id", person.id), ("loose id", loose(person.id))}
            clues |= {("name", name_words(person.name)), ("group", _in_folder_name(person.group))}
            clues |= {("alias", loose(alias)) for alias in person.aliases}
            clues |= {("login", loose(alias.partition("@")[0])) for alias in person.aliases}
            for clue in clues:
                if clue[1]:
                    self._index[clue].append(person)

    def _only(self, *clues: tuple[str, object]) -> Student | None:
        return next((found[0] for clue in clues if len(found := self._index.get(clue, [])) == 1), None)

    def by_id(self, text: str) -> Student | None:
        key = loose(text)
        exact = self._only(("id", text))
        # An LMS numbers its users itself, so a student number comes before an id of the LMS's.
        if exact and not exact.has_lms_id:
            return exact
        return self._only(("alias", key), ("id", text), ("loose id", key), ("login", key))

    def group(self, student: Student) -> list[Student]:
        """The members of the Moodle group, if `student` is one. A roster may add the folder's id to its name."""
        names = (f"{student.name} {student.id}", student.name) if student.origin == "moodle" else ()
        return next(filter(None, (self._index.get(("group", _in_folder_name(each))) for each in names)), [])

    def find(self, student: Student) -> Student | None:
        name = name_words(student.name or student.id)
        if student.has_lms_id:
            same = self._only(("id", student.id))
            # A group's number may equal a participant's, and either may equal an id on a plain roster.
            if same and same.origin == student.origin and not same.group:
                return same
            if same and (student.origin == "canvas" or name_words(same.name) <= name):
                return same
            ids = student.aliases
        else:
            ids = student.ids
        for each in ids:
            found = self.by_id(each)
            is_lms_number = found and found.id == each and found.has_lms_id
            if found and not (is_lms_number and student.name and name.isdisjoint(name_words(found.name))):
                return found
        return self._only(("name", name))


class Person(Struct):
    student: Student
    submitted: bool = False
    shares: dict[str, list[str]] = {}  # by exercise: who named this person as a partner
    # By exercise: who named them only in an attempt that no longer counts, and the number of that attempt.
    shared_before: dict[str, tuple[str, int]] = {}
    notes: list[Note] = []  # for the instructor
    unclear_group: Note | None = None  # why work of a group may be theirs, if they have no other
    is_group: bool = False  # Moodle's, whose members are on the roster


class _Register:
    def __init__(self, submitters: Sequence[Student], roster: Sequence[Student]) -> None:
        self.people = {student.id: Person(student, submitted=True) for student in submitters}
        self.has_roster = bool(roster)
        # A member, and the ids that their group submitted under.
        self.groups: list[tuple[Person, list[str]]] = []
        directory = Directory(roster)
        members: dict[str, Person] = {}
        of_groups: defaultdict[str, list[Student]] = defaultdict(list)  # by the id of each member
        on_canvas: defaultdict[str, list[Student]] = defaultdict(list)  # by the roster's group, or ""
        for person in list(self.people.values()) if roster else ():
            student = person.student
            if team := directory.group(student):
                for each in team:
                    of_groups[each.id].append(student)
                person.student, person.is_group = replace(student, submitted=team[0].submitted), True
            elif (member := directory.find(student)) is None:
                person.notes.append(Note("classroom.not_on_roster"))
            else:
                if twin := members.get(member.id):
                    person.notes.append(Note("classroom.same_person", {"student": twin.student.id}))
                members[member.id] = person
                person.student = _merged(student, member)
                if is_canvas_group(student, member):
                    on_canvas[member.group].append(student)
        knows_groups = any(member.group for member in roster)
        for member in roster:
            person = members.get(member.id) or self._add(member)
            if folders := of_groups.get(member.id):
                self._join_moodle_group(person, folders, directory.group(folders[0]))
            elif member.group and (owners := on_canvas.get(member.group)):
                # Each download may bring the group's work under another member's id.
                latest = [each.id for each in owners if each.in_source] or [each.id for each in owners]
                self.groups += [(person, latest)] * (person.student.id not in latest)
            elif on_canvas and not knows_groups:
                person.unclear_group = Note("classroom.group", {"name": on_canvas[""][0].name}, "unlisted")
        self._known = Directory(person.student for person in self.people.values())
        self._unlisted: dict[str, Person] = {}

    def _join_moodle_group(self, person: Person, folders: list[Student], team: list[Student]) -> None:
        if len(folders) == len({each.group for each in team}) == 1:
            self.groups.append((person, [folders[0].id]))
        else:
            names = " / ".join(f"{each.name}_{each.id}" for each in folders)
            person.unclear_group = Note("classroom.group", {"name": names}, "twice")

    def _add(self, student: Student) -> Person:
        if student.id in self.people:  # a number that the LMS and the roster gave to different people
            student = replace(student, id=f"{student.id}-roster", aliases=student.ids)
        return self.people.setdefault(student.id, Person(student))

    def known(self, declared: str) -> Person | None:
        found = self._known.by_id(declared) if declared else None
        return self.people[found.id] if found else None

    def partner(self, declared: str) -> Person:
        if person := self.known(declared) or self._unlisted.get(loose(declared)):
            return person
        person = self._unlisted[loose(declared)] = self._add(Student(declared, origin="roster"))
        if self.has_roster:
            person.notes.append(Note("classroom.not_on_roster"))
        return person


def is_canvas_group(student: Student, member: Student) -> bool:
    """A group's work comes once, under the group's name and the id of one member."""
    if not (student.origin == "canvas" and student.name and member.name):
        return False
    return _is_named_for(student.name, member.group) or (
        member.origin == "canvas" and not _is_named_for(student.name, member.name)
    )


def _merged(student: Student, member: Student) -> Student:
    aliases = tuple(alias for alias in member.ids if alias != student.id)
    times = {"submitted": member.submitted, "extended": member.extended}
    return replace(student, name=member.name or student.name, aliases=aliases, **times)


def as_listed(submitters: Sequence[Student], roster: Sequence[Student]) -> list[Student]:
    """The submitters, with what the roster says of them."""
    people = _Register(submitters, roster).people
    return [people[student.id].student for student in submitters]


def class_of(
    submitters: Sequence[Student],
    roster: Sequence[Student],
    work: Mapping[str, Iterable[AttemptSeries]],
    removed: Container[str] = (),
) -> list[Person]:
    """Submitters, their partners and the rest of the roster, in the order of their ids. `work` is by exercise."""
    register = _Register(submitters, roster)
    for exercise, all_series in work.items():
        for member, owners in register.groups:
            member.shares[exercise] = owners
        _pair_up(register, exercise, all_series, removed)
    return [register.people[student] for student in sorted(register.people)]


def _pair_up(
    register: _Register, exercise: str, all_series: Iterable[AttemptSeries], removed: Container[str]
) -> None:
    scores: dict[str, float] = {}  # of those who have a result of their own
    blank: set[str] = set()  # those of them whose file answers nothing: it may be another week's
    claims: defaultdict[str, dict[str, str]] = defaultdict(dict)  # by partner and owner: the id as written
    former: dict[tuple[str, str], int] = {}  # by partner and owner: the last attempt that made the claim
    for series in all_series:
        if not (series.entry and series.entry.code_digest):
            continue
        owner, scores[series.entry.student] = series.entry.student, series.entry.result.score
        if series.counted and not series.counted.answered:
            blank.add(owner)
        for tried in (*series.replaced, series.counted):
            if tried and (named := _partner_id(register, owner, *tried.entry.declared)):
                known = register.known(named)
                key = known.student.id if known else loose(named)
                claims[key][owner] = named
                former[key, owner] = 0 if tried is series.counted else tried.attempt.number
    for key, claimed in claims.items():
        owners, named = [owner for owner in claimed if not former[key, owner]], next(iter(claimed.values()))
        known = register.known(named)
        if len(claimed) >= _PLACEHOLDER_CLAIMS and not known:
            for owner in owners:
                register.people[owner].notes.append(Note("classroom.placeholder", {"student": named}))
            continue
        if not owners and (
            (known.student.id if known else named) in removed or (register.has_roster and not known)
        ):
            continue
        partner = register.partner(named)
        has_own = partner.student.id in scores and (partner.student.id not in blank or blank >= set(owners))
        if has_own or exercise in partner.shares:
            if any(scores[owner] != scores.get(partner.student.id) for owner in owners):
                partner.notes.append(Note("classroom.own_stands", {"students": ", ".join(owners[:5])}))
        elif owners:
            partner.shares[exercise] = owners
            if len(owners) > 1:
                partner.notes.append(Note("classroom.named_twice", {"students": ", ".join(owners[:5])}))
        else:
            owner = max(claimed, key=scores.__getitem__)
            partner.shared_before[exercise] = owner, former[key, owner]


def _partner_id(register: _Register, owner: str, first: str, second: str) -> str:
    """The one of the two ids that is not the submitter's. Where neither is known to be, the second."""
    if not second or loose(first) == loose(second):
        return ""
    me = register.people[owner]
    if register.known(second) is me:
        return "" if register.known(first) is me else first
    if register.known(first) not in (me, None):
        me.notes.append(Note("classroom.names_others", {"students": f"{first}, {second}"}))
    return second
