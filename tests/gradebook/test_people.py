import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.gradebook.final_marks import ClassGrades
from grader.gradebook.records import Mark, Student
from grader.submission import declared_ids, from_source
from tests.class_fixtures import give


def scores(book):
    return {each.student.id: each.score for each in ClassGrades(book)}


def flags(book):
    return {
        each.student.id: [note.code.split(".")[1] for note in each.attention]
        for each in ClassGrades(book)
        if each.attention
    }


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("student1_id = '012'\nstudent2_id = \"034\"  # my partner", ("012", "034")),
        ("student1_id=012345678\nstudent2_id: int = 34", ("012345678", "34")),
        ("student2_id = '1'\nstudent2_id = ' 2 '", ("", "2")),
        ("student1_id = ...\nstudent2_id = None", ("", "")),
        ("student1_id = '000000000'\nstudent2_id = '<your id>'", ("", "")),
        ("# student1_id = '1'\nstudent2_id = '../../x'", ("", "")),
        ("student2_id = '=SUM(A1)'", ("", "")),
    ],
)
def test_declared_ids(source, expected):
    assert declared_ids(from_source(source)) == expected


@pytest.mark.parametrize("declared", [("011", "022"), ("022", "011"), ("022", "11"), ("", "022")])
def test_both_of_a_pair_get_the_grade_and_a_persons_marks(book, hand_in, declared):
    hand_in("011", 6, essay="ours", declared=declared)
    give(book, "011", "essay", Mark(2))
    assert (scores(book), flags(book)) == ({"011": 8, "022": 8}, {})
    give(book, "022", "essay", Mark(1))
    assert scores(book) == {"011": 8, "022": 7}


@pytest.mark.parametrize("other", [1, 8])
def test_ones_own_result_stands_whoever_names_one(book, hand_in, other):
    hand_in("011", other, declared=("011", "22"))
    hand_in("022", 5)
    assert (scores(book), flags(book)) == ({"011": other, "022": 5}, {"022": ["own_stands"]})


def test_a_second_claim_cannot_lower_a_partner(book, hand_in):
    hand_in("011", 7, declared=("011", "022"))
    hand_in("033", 1, declared=("033", "022"))
    hand_in("001", 0, declared=("022", "001"))
    assert (scores(book)["022"], flags(book)) == (7, {"022": ["named_twice"]})


def test_an_id_left_in_from_a_template_is_nobody(book, hand_in):
    for student in "1234":
        hand_in(student, declared=(student, "123456789"))
    assert flags(book) == {student: ["placeholder"] for student in "1234"}


def test_a_roster_ties_ids_together_and_lists_the_absent(book, hand_in):
    hand_in("501", 7, name="א סטודנטית", origin="moodle", declared=("022", "011"))
    hand_in("502", 3, name="Visitor", origin="moodle")
    names = {"11": "סטודנטית א", "22": "סטודנט ב", "501": "Student 3"}
    book.set_roster([Student(number, name, "roster") for number, name in names.items()])
    assert scores(book) == {"22": 7, "501": 7, "501-roster": 0, "502": 3}
    assert flags(book) == {"501-roster": ["absent"], "502": ["not_on_roster"]}
    assert ClassGrades(book).find("011") == "501"


def test_a_moodle_group_is_not_the_participant_with_its_number(book, hand_in):
    hand_in("7", 6, name="Team A", origin="moodle")
    groups = {"5": "Team A", "6": "Team A", "7": "Team B"}
    book.set_roster([Student(each, f"Student {each}", "moodle", group=team) for each, team in groups.items()])
    assert scores(book) == {"5": 6, "6": 6, "7": 6, "7-roster": 0}


ids = st.sampled_from(["", "1", "01", "2", "3", "4", "5"])


@settings(max_examples=25)
@given(st.dictionaries(ids.filter(bool), st.tuples(st.integers(0, 8), ids, ids), min_size=1))
def test_no_declaration_changes_a_submitters_own_score(book, hand_in, submissions):
    for student, (score, *declared) in submissions.items():
        book.remove_student(student, author="TA 1")  # the examples share one gradebook
        hand_in(student, score, declared=tuple(declared))
    assert scores(book).items() >= {student: score for student, (score, *_) in submissions.items()}.items()
