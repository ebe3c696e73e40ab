import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.homework.matching import match_cells
from grader.homework.source_text import definitions, mended
from grader.records.homework import Cell

WORDS = ["alpha", "beta", "gamma", "delta", "omega", "sigma"]
BLANK = tuple(
    Cell(n, f"# your code here\n{word} = ...\nprint({word}, {word}_too)") for n, word in enumerate(WORDS, 1)
)


@given(st.permutations(range(len(WORDS))), st.lists(st.integers(0, len(WORDS)), max_size=4))
def test_filled_cells_are_found_in_any_order_among_added_ones(order, added):
    cells = [Cell(None, BLANK[row].source.replace("...", "f(x) + 1")) for row in order]
    for place in added:
        cells.insert(place, Cell(None, "x.shape"))
    found = match_cells(BLANK, cells)
    assert [cells[found[row]].source.split()[4] for row in range(len(WORDS))] == WORDS


def test_an_id_tells_apart_cells_that_were_rewritten_and_swapped():
    blank = (Cell(1, "# first", "a"), Cell(2, "# second", "b"))
    assert match_cells(blank, [Cell(1, "y = 2", "b"), Cell(2, "x = 1", "a")]) == {0: 1, 1: 0}


def test_ids_that_were_given_afresh_do_not_mislead():
    blank = tuple(Cell(cell.number, cell.source, str(cell.number)) for cell in BLANK)
    cells = [Cell(n, source, str(n)) for n, source in enumerate(["import os", *(c.source for c in BLANK)], 1)]
    assert match_cells(blank, cells) == {row: row + 1 for row in range(len(WORDS))}


def test_merged_cells_share_one():
    cells = [Cell(1, f"{BLANK[0].source}\n{BLANK[1].source}"), *BLANK[2:]]
    assert match_cells(BLANK, cells) == {0: 0, 1: 0, 2: 1, 3: 2, 4: 3, 5: 4}


@pytest.mark.parametrize("broken", ["x = g(...", "x = ", "if x\n            pass"])
def test_a_method_that_does_not_parse_costs_no_other(broken):
    source = f'class A:\n    def f(self):\n        """Text\nat the margin."""\n        {broken}\n\n'
    source += "    def g(self):\n        return 7\n"
    assert list(definitions(source)) == ["A", "A.f", "A.g"]
    assert mended(source).count("\n") == source.count("\n")
    exec(mended(source), names := {})
    assert names["A"]().g() == 7
    with pytest.raises(SyntaxError):
        names["A"]().f()
