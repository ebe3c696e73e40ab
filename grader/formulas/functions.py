"""The functions and letters of the formula language."""

_CIRCULAR = ("sin", "cos", "tan", "sec", "csc", "cot")
TRIGONOMETRIC = (*_CIRCULAR, *(f"{name}h" for name in _CIRCULAR))

COMPARISONS = {"less": "<", "less_equal": "≤", "equal": "=", "not_equal": "≠"}

# By the number of arguments.
ENTRYWISE: dict[str, int] = {
    **dict.fromkeys(TRIGONOMETRIC, 1),
    **{f"a{name}": 1 for name in TRIGONOMETRIC},
    **dict.fromkeys(("abs", "sign", "heaviside", "sqrt", "exp", "log", "sigmoid"), 1),
    **dict.fromkeys(("floor", "ceil", "factorial", "erf", "erfc"), 1),
    **dict.fromkeys(("max", "min", "binomial", "atan2", *COMPARISONS), 2),
}

# These have a kink or a jump where their argument is 0, or where their two arguments meet.
SWITCHES = ("abs", "sign", "heaviside", "max", "min", "less", "less_equal")

OF_ARRAYS = frozenset(
    {
        *("inv", "pinv", "det", "trace", "diag", "outer", "column"),
        # Of everything, or along the axis in a second argument:
        *("largest", "smallest", "total", "mean", "prod"),
        "norm",  # (array, order)
        *("identity", "ones"),  # (size,)
    }
)

# Read as a combination of the above.
DERIVED = frozenset(
    {
        *("sum", "len", "dot", "solve", "transpose", "array", "softmax", "relu"),
        *("square", "cbrt", "root", "power", "multiply", "ratio", "log2", "log10", "log1p"),
        *("expm1", "nthroot", "size", "diff", "where", "indicator", "Piecewise", "lstsq"),
        *("logsumexp", "int", "softplus", "logdet", "exp2", "clip", "divide", "inner"),
    }
)

SYNONYMS = {
    **{f"arc{name}": f"a{name}" for name in TRIGONOMETRIC},
    "Abs": "abs",
    "absolute": "abs",
    "fabs": "abs",
    "arctan2": "atan2",
    "Product": "prod",
    "logistic": "sigmoid",
    "Sigmoid": "sigmoid",
    "Sign": "sign",
    "Floor": "floor",
    "Exp": "exp",
    "Log": "log",
    "Sqrt": "sqrt",
    "choose": "binomial",
    "sgn": "sign",
    "signum": "sign",
    "ln": "log",
    "cosec": "csc",
    "cosech": "csch",
    "Derivative": "diff",
    "Max": "max",
    "maximum": "max",
    "Min": "min",
    "minimum": "min",
    "ceiling": "ceil",
    "Heaviside": "heaviside",
    "expit": "sigmoid",
    "ReLU": "relu",
    "comb": "binomial",
    "inverse": "inv",
    "Inverse": "inv",
    "Determinant": "det",
    "tr": "trace",
    "Tr": "trace",
    "Trace": "trace",
    "eye": "identity",
    "Identity": "identity",
    "matmul": "dot",
    "Sum": "sum",
    "Matrix": "array",
    "asarray": "array",
    "Rational": "ratio",
    "Fraction": "ratio",
    "pow": "power",
}

WRITTEN = {"total": "sum", "largest": "max", "smallest": "min"}
# These are written with signs, or under another name.
_UNWRITTEN = {*COMPARISONS, *WRITTEN}
FUNCTIONS = {name: name for name in sorted({*ENTRYWISE, *DERIVED, *OF_ARRAYS} - _UNWRITTEN)} | SYNONYMS

GREEK = dict(
    zip(
        (
            *("alpha", "beta", "gamma", "delta", "epsilon", "zeta", "eta", "theta", "kappa", "lambda", "mu"),
            *("nu", "xi", "pi", "rho", "sigma", "tau", "phi", "chi", "psi", "omega"),
            *("Gamma", "Delta", "Theta", "Lambda", "Sigma", "Phi", "Psi", "Omega"),
        ),
        "αβγδεζηθκλμνξπρστφχψωΓΔΘΛΣΦΨΩ",
        strict=True,
    )
)
