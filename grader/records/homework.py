"""What a plan holds for homework that is an instructor's own notebook."""

from collections.abc import Mapping

from msgspec import Struct


class Cell(Struct, frozen=True, omit_defaults=True):
    number: int | None  # counted from 1 over all of a notebook's cells; None for a .py file
    source: str
    id: str = ""
    is_prose: bool = False  # Markdown
    attachments: tuple[tuple[str, str], ...] = ()  # the name and the digest of each picture


class Blank(Struct, frozen=True):
    """The place that a student fills in for one question, and what must run before it can be judged."""

    cell: int  # of the blank notebook. For a function of a module, the first cell that calls it
    names: tuple[str, ...] = ()  # the variables that are its answers
    function: str = ""  # `fit`, `Stump.fit` or `MLP`
    module: str = ""  # where that function is, if not in the notebook
    is_whole_class: bool = False  # its attributes are the student's to name
    shows: bool = False  # what it prints or draws is watched
    trains_with: str = ""  # a slow or random function that is not run: its arguments are the answer
    rank: int = 0  # among the blanks of one cell, a function comes before those that call it
    is_tested: bool = False  # an instructor's tests run after the cell, on the student's own work
    replaces_cell: bool = False  # they run in its place
    seeding: str = ""  # Python that runs before each cell, where such tests decide the mark

    @property
    def defines(self) -> str:
        """The name of its function, or of its method's class."""
        return self.function.partition(".")[0]

    @property
    def is_definition(self) -> bool:
        """Whether it lies inside a `def` or a `class`, rather than among the cell's statements."""
        return bool(self.function) and self.function not in self.names


class Stored(Struct, frozen=True):
    """One of the solution's values, pickled. Only a child ever loads it."""

    content: bytes
    class_name: str = ""  # where it is an object of one of the notebook's own classes


class Homework(Struct, frozen=True):
    cells: tuple[Cell, ...]  # of the blank notebook
    modules: dict[str, str] = {}  # the blank modules beside it
    notebook: bytes = b""  # the blank notebook's file
    seconds: dict[int, float] = {}  # that each cell of the solution takes
    # Absent where students may not read the answers:
    before: dict[int, dict[str, str]] = {}  # for each cell, the digest of each variable as the cell begins
    stored: dict[str, Stored] = {}  # by digest
    results: dict[int, list[bytes]] = {}  # for each cell, what its `trains_with` function returned
    # Absent from a public plan:
    solved_cells: tuple[Cell, ...] = ()
    solved_modules: dict[str, str] = {}

    @property
    def blank(self) -> "Homework":
        """Only what students are given."""
        return Homework(self.cells, self.modules, self.notebook, self.seconds)


def module_files(modules: Mapping[str, str]) -> dict[str, bytes]:
    packages = {name.rpartition(".")[0] for name in modules}
    return {
        name.replace(".", "/") + ("/__init__.py" if name in packages else ".py"): source.encode()
        for name, source in modules.items()
    }
