"""What one child may use. docs/security.md states these."""

import math
from collections.abc import Mapping

from grader.support.errors import InputError

MB = 1 << 20

MEMORY = 2048 * MB  # of address space, beyond what the interpreter and its libraries held at the start
THREADS = 256
OPEN_FILES = 128
FILE_SIZE = 64 * MB
DISK = 256 * MB
DISK_ENTRIES = 2000
DATA_FILES = DISK_ENTRIES // 2
OUTPUT = 8000  # bytes of printed text that are kept
MESSAGE = 1000  # characters of an exception's text, or of a line of source
FRAMES = 12

# For all the replies to one round of probes together.
REPLY_BYTES = 128 * MB
REPLY_ITEMS = 2_000_000  # numbers, strings and containers
NUMBERS_PER_ITEM = 16  # in an array
NESTING = 32

IMPORT_SECONDS = 60.0  # for a whole session; importing installed modules is otherwise free


def wall_seconds(processor_seconds: float) -> float:
    return 10 * processor_seconds + 10


def refuse_data_files(sizes: Mapping[str, int]) -> None:
    """An exercise's files may fill half of a child's folder."""
    for name, size in sizes.items():
        if size > FILE_SIZE:
            raise InputError(
                f"the data file {name} is too large: it has {size / MB:.1f} MB, and the limit is "
                f"{FILE_SIZE // MB} MB. Use a sample of it, or compress it."
            )
    if sum(sizes.values()) > DISK // 2:
        raise InputError(f"the data files are too large: the limit is {DISK // 2 // MB} MB together.")
    if len(sizes) > DATA_FILES:
        raise InputError(f"there are more than {DATA_FILES} data files. Put them in one .npz or .zip file.")


# A plain loop can be a hundred times slower than numpy, and is still right.
_TIME_MARGIN, _MOST_SECONDS = 100, 128.0


def time_limit(reference_seconds: float, least: float) -> float:
    """A power of two, so that the noise of measuring seldom changes it."""
    return float(min(_MOST_SECONDS, 2 ** math.ceil(math.log2(max(least, reference_seconds * _TIME_MARGIN)))))
