import pytest

from grader.lms.roster import read_roster
from grader.support.errors import InputError

SAVED = {
    "clean": "id,name\n011,סטודנטית א\n022,Student 2\n",
    "from Excel": '\ufeffsep=;\r\nStudent ID;Full Name;\r\n\'011;סטודנטית א;\r\n;;\r\n"=""022""";Student 2;\r\n',
    "titled, in Hebrew": "רשימת הקורס,,\n\nשם פרטי,שם משפחה,ת.ז.\nסטודנטית,א,\u200e011\nStudent,2,022\n",
    "student as the id": "student\tname\n011\tסטודנטית א\n022\tStudent 2\n",
    "student as the name": "Student,ID\nסטודנטית א,011\nStudent 2,022\n",
    "pasted twice": "id,name\n011,סטודנטית א\nid,name\n011,סטודנטית א\n022,Student 2\n",
}


def read(tmp_path, text):
    (tmp_path / "roster.csv").write_bytes(text.encode())
    return read_roster(tmp_path / "roster.csv")


@pytest.mark.parametrize("text", SAVED.values(), ids=SAVED)
def test_a_roster_as_people_save_it(tmp_path, text):
    assert [(each.id, each.name) for each in read(tmp_path, text)] == [
        ("011", "סטודנטית א"),
        ("022", "Student 2"),
    ]


def test_moodles_worksheet_gives_numbers_and_times(tmp_path):
    text = 'מזהה,שם מלא,מספר זיהוי,עדכון אחרון (הגשה)\nמשתתף:5,סטודנט ב,022,"4/01/2027, 10:00"\nמשתתף:6,ג,033,-\n'
    assert [(each.id, each.origin, each.aliases, each.submitted) for each in read(tmp_path, text)] == [
        ("5", "moodle", ("022",), "2027-01-04T10:00:00"),
        ("6", "moodle", ("033",), ""),
    ]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("011,Student 1\n022,Student 2\n", "no column 'id'"),
        ("id,name\n", "lists no students"),
        ("id,name\n1,A\n,B\n", "line 3, column 'id': an empty cell is not an id"),
        ("id,name\n1,A\n1,B\n", "line 3, column 'id': '1' is also on line 2"),
        ("id,name\n1.23457E+11,A\n", "the spreadsheet rounded"),
    ],
)
def test_a_bad_roster_is_refused_with_its_cause(tmp_path, text, said):
    with pytest.raises(InputError, match=said):
        read(tmp_path, text)


@pytest.mark.parametrize(
    ("times", "first"),
    [
        (["04/01/2027 10:00", "16/01/2027 9:00"], "2027-01-04T10:00:00"),
        (["1/4/2027 10:00", "1/16/2027 9:00"], "2027-01-04T10:00:00"),
        (["2027/01/04 10:00", ""], "2027-01-04T10:00:00"),
        (["04/01/2027 10:00", "05/01/2027 9:00"], "04/01/2027 10:00"),
    ],
)
def test_a_column_of_times_settles_the_order_of_day_and_month_or_leaves_it_open(tmp_path, times, first):
    assert read(tmp_path, "id,submitted\n1,{}\n2,{}\n".format(*times))[0].submitted == first


@pytest.mark.parametrize(
    ("status", "due", "extended"),
    [
        ("Submitted - Extension granted until: Friday, 8 January 2027, 9:30 PM", "", "2027-01-08T21:30:00"),
        (
            "Extension granted until: Friday, January 8, 2027, 9:30\u202fPM - Not marked",
            "",
            "2027-01-08T21:30:00",
        ),
        ("הוגש - ניתנה הארכת זמן עד: יום שישי, 8 ינואר 2027, 21:30 - טרם נבדק", "", "2027-01-08T21:30:00"),
        ("No submission - Assignment is overdue by: 12 days 11 hours", "-", ""),
        ("Submitted", "Saturday, January 9, 2027, 12:00 AM", "2027-01-09T00:00:00"),
        ("Extension granted until: 8 January 2027, 9:30", "5 January 2027, 9:30", "2027-01-08T09:30:00"),
        ("Extension granted until: 8 janvier 2027, 9:30", "5 January 2027, 9:30", "8 janvier 2027, 9:30"),
    ],
)
def test_moodles_extensions_and_overrides(tmp_path, status, due, extended):
    text = f'Identifier,Status,Due date\nParticipant 1,"{status}","{due}"\n'
    assert read(tmp_path, text)[0].extended == extended
