"""Finding the same student in several gradebooks and class lists.

Moodle gives everyone a new number in each assignment, so that number is no clue here.
"""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from itertools import product

from msgspec import Struct

from grader.gradebook.people import loose, name_words
from grader.gradebook.records import Student

_BLIND = {"participant", "משתתף"}  # what Moodle calls a student under blind marking


class Identity(Struct, frozen=True):
    ids: frozenset[tuple[str, str]]  # each with its sort: "number", "email", "login" or "canvas"
    name: frozenset[str]

    @property
    def sorts(self) -> set[str]:
        return {sort for sort, _ in self.ids}


class Match(Struct):
    """One person."""

    places: dict[int, int]  # by the list: their place in it
    rivals: dict[int, int] = {}  # by a list that lacks them: the place of someone there who may be them


def lasting_ids(student: Student, roster: Mapping[str, Student]) -> list[tuple[str, str]]:
    """The ids that a student has in every assignment, as written, each with its sort."""
    found = []
    for each in student.ids:
        own = each == student.id
        origin = student.origin if own else roster[each].origin if each in roster else "roster"
        if origin == "canvas" and each.isdigit():
            found.append(("canvas", each))
        elif origin not in ("moodle", "canvas"):
            found.append(("number" if each.isdigit() else "email" if "@" in each else "login", each))
    return found


def identity_of(student: Student, roster: Mapping[str, Student]) -> Identity:
    """`roster`, by id, says which of the student's aliases an LMS gave."""
    words = name_words(student.name or ("" if student.has_lms_id else student.id))
    words = frozenset(word for word in words - _BLIND if not word.isdigit())
    return Identity(frozenset((sort, loose(each)) for sort, each in lasting_ids(student, roster)), words)


def match(lists: Sequence[Sequence[Identity]]) -> list[Match]:
    """By ids, and then by names where the ids do not disagree. A clue that fits two on one list is no clue."""
    matching = _Matching(lists)
    for holders in matching.holders([[each.ids for each in listed] for listed in lists]):
        matching.join(holders)
    for holders in matching.holders([[[each.name] * bool(each.name) for each in listed] for listed in lists]):
        matching.join(holders, unless_distinct=True)
    return matching.with_rivals()


_Row = tuple[int, int]  # a list, and a place in it


class _Matching:
    def __init__(self, lists: Sequence[Sequence[Identity]]) -> None:
        self._lists = lists
        self._people = {
            (number, place): Match({number: place})
            for number, listed in enumerate(lists)
            for place in range(len(listed))
        }
        # Two lists may number people in different ways. Their ids are comparable once they have one in common.
        ids = [{each for identity in listed for each in identity.ids} for listed in lists]
        self._comparable = {
            (first, second): {sort for sort, _ in ids[first] & ids[second]}
            for first, second in product(range(len(lists)), repeat=2)
        }

    @staticmethod
    def holders(clues: Sequence[Sequence[Collection[Hashable]]]) -> Iterator[list[_Row]]:
        """Who has each clue. `clues` has those of each row of each list."""
        rows: defaultdict[Hashable, list[_Row]] = defaultdict(list)
        for number, listed in enumerate(clues):
            for place, own in enumerate(listed):
                for clue in sorted(own, key=str):
                    rows[clue].append((number, place))
        return (each for each in rows.values() if len({number for number, _ in each}) == len(each))

    def join(self, rows: list[_Row], unless_distinct: bool = False) -> None:
        person = self._people[rows[0]]
        for row in rows[1:]:
            other = self._people[row]
            if person.places.keys().isdisjoint(other.places) and not (
                unless_distinct and self._are_distinct(person, other)
            ):
                person.places |= other.places
                self._people |= dict.fromkeys(other.places.items(), person)

    def _are_distinct(self, person: Match, other: Match) -> bool:
        for (first, here), (second, there) in product(person.places.items(), other.places.items()):
            one, two = self._lists[first][here], self._lists[second][there]
            if one.ids.isdisjoint(two.ids) and one.sorts & two.sorts & self._comparable[first, second]:
                return True
        return False

    def with_rivals(self) -> list[Match]:
        """Two people may be one if no list has both, and no id tells them apart."""
        people = list({id(each): each for each in self._people.values()}.values())
        by_lists: defaultdict[frozenset[int], list[Match]] = defaultdict(list)
        for person in people:
            by_lists[frozenset(person.places)].append(person)
        for (mine, some), (theirs, others) in product(by_lists.items(), repeat=2):
            for person in some if mine.isdisjoint(theirs) else ():
                rival = next((each for each in others if not self._are_distinct(person, each)), None)
                person.rivals |= rival.places if rival else {}
        return people
