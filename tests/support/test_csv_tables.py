import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.support import csv_tables
from grader.support.csv_tables import Dialect, parse_table, read_table, table_bytes
from grader.support.errors import InputError

SAVED = {
    "clean": "name,x,y\nא,1.5,-2\nב,2000.25,3\n",
    "bom and crlf": "\ufeffname,x,y\r\nא,1.5,-2\r\nב,2000.25,3\r\n",
    "old mac lines": "name,x,y\rא,1.5,-2\rב,2000.25,3",
    "semicolons and decimal commas": "name;x;y\nא;1,5;-2\nב;2000,25;3\n",
    "thousands with points": "name;x;y\nא;1,5;-2\nב;2.000,25;3\n",
    "thousands with commas": 'name,x,y\nא,1.5,-2\nב,"2,000.25",3\n',
    "thousands with spaces": "name;x;y\nא;1,5;−2\nב;2\xa0000,25;3\n",
    "quoted decimal commas": 'name,x,y\nא,"1,5",-2\nב,"2000,25",3\n',
    "tabs": "name\tx\ty\nא\t1,5\t-2\nב\t2000,25\t3\n",
    "sep line": "sep=;\r\nname;x;y\r\nא;1,5;-2\r\nב;2000,25;3\r\n",
    "empty rows": "\n,,\nname,x,y\n\nא,1.5,-2\n , ,\nב,2000.25,3\n,,\n",
    "title": "Week 2, as exported\n\nname,x,y\nא,1.5,-2\nב,2000.25,3\n",
    "padded titles": "Week 2;;\nSaved;today;\nname;x;y\nא;1,5;-2\nב;2000,25;3\n",
    "other case and spaces": " Name , X, Y \nא , 1.5 , -2\nב, 2000.25, 3\n",
    "empty columns": "name,x,y,,\nא,1.5,-2,,\nב,2000.25,3,,\n",
    "index column": ",name,x,y\n0,א,1.5,-2\n1,ב,2000.25,3\n",
}


@pytest.mark.parametrize("wanted", [(), ("x", "y")])
@pytest.mark.parametrize("text", SAVED.values(), ids=SAVED)
def test_a_file_as_people_save_it_reads_as_the_clean_one(text, wanted):
    table = parse_table(text.encode(), "data.csv", wanted)
    assert (table.texts("name"), table.numbers("x"), table.numbers("y")) == (
        ["א", "ב"],
        [1.5, 2000.25],
        [-2, 3],
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("x\n1,5\n2,5\n", [1.5, 2.5]),
        ("x;y\n1,234;1\n", [1.234]),
        ("x;y\n1.234;0,5\n", [1234]),
        ("x;y\n1.234;1\n", [1.234]),
        ('x,y\n"1,234",0.5\n', [1234]),
        ("x;y\n1,5E-03;1\n", [0.0015]),
    ],
)
def test_the_rest_of_the_table_settles_the_decimal_mark(text, expected):
    assert parse_table(text.encode(), "data.csv").numbers("x") == expected


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b"", "is empty"),
        (b"a,b\n1,2\n", "no column 'x'. Its columns are: a, b"),
        (b"x,X\n1,2\n", "more than one column called 'x'"),
        (b"x,y\n1,2\n\nmany,3\n", "line 4, column 'x': 'many' is not a number"),
        (b"sep=,\nx,y\n,2\n", "line 3, column 'x': an empty cell"),
        (b"x,y\nnan,2\n", "'nan' is not a number"),
        (b"x,y\n1_0,2\n", "'1_0' is not a number"),
        (b"x,y\n1e999,2\n", "too large"),
        (b'x,y\n"1,234",2\n', "'1,234' may have a decimal comma or a thousands separator"),
        (b"x;y\n1,5;2\n2.5;3\n", "line 3, column 'x': '2.5' has another decimal mark"),
        (b"x,y\n1,2\n3,4\n1,5,2\n", "line 4: '2' is outside the 2 named columns"),
        (b'x,y\n1,"2\n3,4\n', "line 2: the row cannot be read"),
        ("x,y\n1,שלום\n".encode("cp1255"), "line 2: the text is not in the UTF-8 encoding"),
        ("x,y\n1,2\n".encode("utf-16"), "CSV UTF-8"),
    ],
)
def test_a_bad_table_is_refused_with_its_cause(data, said):
    with pytest.raises(InputError, match=said):
        parse_table(data, "data.csv", ["x"]).numbers("x")


def test_a_file_that_is_absent_or_too_large_is_refused(tmp_path, monkeypatch):
    with pytest.raises(InputError, match="Cannot read"):
        read_table(tmp_path / "data.csv")
    (tmp_path / "data.csv").write_text("x\n" + "1\n" * 100)
    monkeypatch.setattr(csv_tables, "MAX_TABLE_BYTES", 100)
    with pytest.raises(InputError, match="the limit for a table"):
        read_table(tmp_path / "data.csv")


cells = st.text('ab ג,;\t"\r\n=1', max_size=6).map(lambda text: "x" + text)
dialects = st.builds(Dialect, st.sampled_from(",;\t"), st.sampled_from(["\n", "\r\n"]), st.booleans())


@given(st.lists(st.lists(cells, min_size=3, max_size=3), max_size=5), dialects)
def test_what_is_written_is_read_back(rows, dialect):
    data = table_bytes([["id", "name", "note"], *rows], dialect)
    table = parse_table(data, "roster.csv", ["id", "name"])
    assert (table.rows, table.dialect) == (rows, dialect)


@given(st.text('x1,;.\t"\r\n -e', max_size=40))
def test_any_text_gives_numbers_or_a_clear_error(text):
    try:
        table = parse_table(text.encode(), "data.csv")
        assert len(table.numbers(0)) == len(table.lines)
    except InputError as error:
        assert "data.csv" in str(error)
