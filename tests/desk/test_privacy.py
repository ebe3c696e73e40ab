import pytest

from grader.desk.privacy import Mask
from grader.gradebook.records import Student

MASK = Mask([Student("012345678", "Max Label", aliases=("s17@mail.example",)), Student("42", "סטודנטית אב")])


@pytest.mark.parametrize(
    ("text", "hidden"),
    [
        ("# by MAX LABEL, 12345678", "# by •••, •••"),
        ("hw_012345678_label.py", "hw_•••_•••.py"),
        ("# הוגש לסטודנטית אב", "# הוגש •••"),
        ("write to other@example.org or s17@mail.example", "write to ••• or •••"),
        ('student2_name = "Student 9"\nx = 1', "student2_name = •••\nx = 1"),
        ("np.max(x) + max(42, labels) + X@theta.T", None),
        ("0.12345678901 אבל", None),
    ],
)
def test_what_is_hidden(text, hidden):
    assert MASK.text(text) == (hidden or text)
    assert Mask().text(text) == text
