"""What libraries' functions and methods are known to do, by the last part of their names."""

import re
import sys
from functools import cache
from typing import Any


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Libraries whose plain functions return new numbers and keep nothing of what they are given.
NUMERIC = _names(
    "numpy scipy pandas sklearn math cmath statistics sympy mpmath matplotlib pylab seaborn plotly jax"
)
WELL_KNOWN = NUMERIC | _names("torch tensorflow keras IPython google tqdm cv2 PIL skimage statsmodels cvxpy")

ARRAY_METHOD = "numpy.ndarray."

RETURNS_A_CONSTANT = _names(
    "print display len int float complex str repr bool range isinstance issubclass hasattr callable id hash"
    " format input help dir ord chr"
)
RETURNS_A_VIEW = _names(
    "asarray asanyarray asmatrix mat ascontiguousarray asfortranarray asarray_chkfinite require reshape"
    " ravel transpose permute_dims matrix_transpose squeeze swapaxes moveaxis rollaxis expand_dims"
    " atleast_1d atleast_2d atleast_3d broadcast_to broadcast_arrays diag diagonal split array_split hsplit"
    " vsplit dsplit unstack flip fliplr flipud rot90 real imag view as_strided sliding_window_view nditer"
    " frombuffer from_numpy as_tensor to_numpy numpy detach trim_zeros check_array memoryview tqdm"
)
RETURNS_AN_ELEMENT = _names(
    "max min next choice reduce heappop get pop popleft popitem setdefault __getitem__"
)
RETURNS_AN_ITERATOR = _names(
    "iter zip map filter enumerate reversed iterrows itertuples nditer ndindex ndenumerate finditer reader"
)
RETURNS_AN_ARRAY = re.compile(r"predict.*|.*transform|score.*|decision_function|item|tolist|rvs|pdf|cdf")
FLATTENS = _names("sum from_iterable dict starmap")
RANDOM_GENERATORS = _names(
    "default_rng RandomState Generator Random SeedSequence PCG64 MT19937 check_random_state"
)

CHANGES_ITS_FIRST_ARGUMENT = _names(
    "shuffle fill_diagonal copyto put place putmask put_along_axis at heappush heappop heapify heapreplace"
    " heappushpop insort insort_left insort_right setitem delitem iadd iconcat isub imul itruediv delattr"
)

STORES_ITS_ARGUMENTS = _names("append appendleft extend extendleft insert add update setdefault __setitem__")
CHANGES_ITS_RECEIVER = STORES_ITS_ARGUMENTS | _names(
    "pop popleft popitem remove discard clear sort reverse rotate difference_update intersection_update"
    " symmetric_difference_update fill resize put itemset partition setflags setfield byteswap setdiag"
    " isetitem row_swap col_swap row_del col_del row_op col_op __iadd__ __isub__ __imul__ __itruediv__ __delitem__"
)
# Of a library's object. Any other of its methods may change it.
LEAVES_ITS_RECEIVER = re.compile(
    r"predict.*|(inverse_)?transform|score.*|decision_function|(get|to|is|as|plot)_.*|get|keys|values|items|copy"
    r"|clone|count|index|most_common|summary|plot|show|exists|sum|mean|std|var|min|max|argmin|argmax"
    r"|abs|pow|norm|dot|matmul|reshape|view|flatten|squeeze|unsqueeze|size|item|tolist|numpy|detach|cpu"
    r"|float|toarray|parameters|state_dict|query|pdf|cdf|logpdf|format|join"
)

# These look at a function, or wrap it, and do not call it yet.
NEVER_CALLS = RETURNS_A_CONSTANT | _names(
    "wraps update_wrapper partial vectorize frompyfunc lru_cache cache jit njit signature getsource type"
    " super list tuple set frozenset dict zip enumerate reversed next copy deepcopy array"
)

SEEDS = _names("seed manual_seed set_seed set_state setstate set_rng_state")
# What draws from NumPy's global generator unless it is given a `random_state`.
DRAWS_BY_DEFAULT = re.compile(
    r"train_test_split|shuffle|resample|sample|rvs|make_(?!pipeline|union|column|scorer).*|permutation.*"
    r"|differential_evolution|basinhopping|dual_annealing|kmeans2?|k_means|bootstrap|rand|random"
    r"|.*(Random|SGD|MLP|KMeans|Tree|Forest|Boost|Bagging|Shuffle|Fold|Mixture|SV[CRD]|TSNE|PCA|ICA|NMF|RANSAC"
    r"|Perceptron|Logistic|Spectral|Sampler|Nystroem|Dummy).*"
)
CHANGES_SETTINGS = re.compile(
    r"sys\.path\.(append|insert|extend|remove|pop)|os\.(chdir|putenv|environ\.(update|setdefault|pop))"
    r"|site\.addsitedir|sys\.set\w+|jax\.config\.update|(numpy|pandas|torch|sklearn|decimal)\.set\w*(?<!1d)"
    r"|matplotlib\.(use|pyplot\.switch_backend)"
)
WRITES_FILES = re.compile(
    r"save|savez.*|savetxt|savemat|tofile|to_(csv|pickle|json|excel|parquet)|write_(text|bytes)|urlretrieve"
    r"|download|extractall|mkdir|makedirs|copyfile|copytree|move|unpack_archive|imsave|imwrite"
)
BUFFERS = _names("StringIO BytesIO")
READS_FILES = re.compile(r"load.*|read_.*|genfromtxt|fromfile|imread|listdir|glob|exists|isfile|chdir")


@cache
def out_position(name: str) -> int:
    """Where a function of NumPy's takes `out` by position."""
    import numpy as np

    if name in ("dot", "concatenate"):  # written in C, with no signature to read
        return 2
    function: Any = vars(np).get(name)
    # A wrapper of Python code has `out` among its arguments' names; a ufunc has it after its inputs.
    code = getattr(getattr(function, "__wrapped__", None), "__code__", None)
    parameters = code.co_varnames[: code.co_argcount] if code else ()
    return parameters.index("out") if "out" in parameters else getattr(function, "nin", sys.maxsize)
