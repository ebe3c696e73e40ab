"""A generated class for exercise 2.2, with planted copies and planted misconceptions.

Honest students draw each step of each answer on their own from the same few ways, some common and some
rare, so they share much by chance. A quarter of them write the usual one-line solutions, and some paste the
same lines from a tutorial.
"""

import ast
import random
import re
from pathlib import Path
from typing import NamedTuple

SETUP = "import numpy as np\n\nx_train = np.array([-1.0, 2.0, 4.0])\ny_train = np.array([2.5, 2.0, 1.0])"
# `<a|b>` is a choice, the earlier ways being likelier. `$a` becomes a name of the student's own.
_AS_ARRAY = "<|x = np.asarray(x)\n|x = np.array(x, dtype=float)\n|x = np.ravel(x)\n|assert x.ndim == 1\n>"
_COUNT = "<len(x)|x.shape[0]|x.size|np.size(x)>"
_POWER = "<$v ** $k|np.power($v, $k)|pow($v, $k)>"
_POWERS = (
    "return <np.vander(x, COUNT, increasing=True)|x[:, None] ** np.arange(COUNT)|np.vander(x, COUNT)[:, ::-1]>",
    f"{_AS_ARRAY}$c = [<x ** $k|np.power(x, $k)> for $k in <range(COUNT)|np.arange(COUNT)|range(0, COUNT)>]\n"
    "return <np.column_stack($c)|np.array($c).T|np.stack($c, axis=1)|np.vstack($c).T|np.transpose($c)>",
    f"{_AS_ARRAY}$n = {_COUNT}\n$m = np.<zeros|ones|empty>(<($n, COUNT)|[$n, COUNT]|shape=($n, COUNT)>)\n"
    "for $k in range(<COUNT|$m.shape[1]>):\n    $m[:, $k] = <x ** $k|np.power(x, $k)>\nreturn $m",
    f"{_AS_ARRAY}$r = <[]|list()>\nfor $v in <x|list(x)|x.tolist()>:\n"
    f"    <$r.append([{_POWER} for $k in range(COUNT)])|$r += [[{_POWER} for $k in range(COUNT)]]>\n"
    "return np.<array|asarray|vstack>($r)",
)
_CENTRES = "$m = np.array(<[-1, 2, 4]|(-1, 2, 4)>)\n$s = np.array(<[1.5, 1, 1]|[3 / 2, 1, 1]>)\n"
_BUMP = "np.exp(<-$d ** 2 / (2 * $s ** 2)|-0.5 * ($d / $s) ** 2|-np.square($d / $s) / 2|-($d * $d) / (2 * $s * $s)>)"
_RESIDUAL = "<$p - y|y - $p|np.subtract($p, y)>"
_SAMPLES = "<len(y)|X.shape[0]|y.size|len(X)|y.shape[0]>"
BODIES = {
    "phi_linear(x)": [way.replace("COUNT", "2") for way in _POWERS],
    "phi_quadratic(x)": [way.replace("COUNT", "3") for way in _POWERS],
    "phi_cubic(x)": [way.replace("COUNT", "4") for way in _POWERS],
    "phi_gauss(x)": [
        "return np.exp(-0.5 * ((x[:, None] - [-1, 2, 4]) / [1.5, 1, 1]) ** 2)",
        f"{_AS_ARRAY}{_CENTRES}$d = <x[:, None] - $m|x.reshape(-1, 1) - $m|np.subtract.outer(x, $m)"
        f"|x[:, np.newaxis] - $m[np.newaxis, :]>\nreturn {_BUMP}",
        f"{_AS_ARRAY}$c = []\nfor $m, $s in <zip([-1, 2, 4], [1.5, 1, 1])|[(-1, 1.5), (2, 1), (4, 1)]>:\n"
        f"    $d = <x - $m|$m - x|np.abs(x - $m)>\n    $c.append({_BUMP})\n"
        "return <np.column_stack($c)|np.array($c).T|np.stack($c, axis=-1)>",
    ],
    "fit_lls(X, y)": [
        "return <np.linalg.inv(X.T @ X) @ X.T @ y|np.linalg.lstsq(X, y, rcond=None)[0]|np.linalg.pinv(X) @ y>",
        "<|assert len(X) == len(y)\n|X = np.asarray(X)\n|$n, $d = X.shape\n>"
        "$a = <X.T @ X|np.dot(X.T, X)|X.T.dot(X)|np.matmul(X.transpose(), X)>\n"
        "$b = <X.T @ y|np.dot(X.T, y)|X.T.dot(y)|y @ X>\n"
        "return <np.linalg.solve($a, $b)|np.linalg.inv($a) @ $b|np.dot(np.linalg.inv($a), $b)>",
        "$q, $r = np.linalg.qr(X)\nreturn <np.linalg.solve($r, $q.T @ y)|np.linalg.inv($r) @ $q.T @ y>",
    ],
    "empirical_risk(X, y, theta)": [
        "return np.mean(<(X @ theta - y) ** 2|(y - X @ theta) ** 2>)",
        f"$p = <X @ theta|np.dot(X, theta)|X.dot(theta)>\n$e = {_RESIDUAL}\nreturn <np.mean($e ** 2)"
        f"|np.sum($e ** 2) / {_SAMPLES}|$e @ $e / {_SAMPLES}|np.linalg.norm($e) ** 2 / {_SAMPLES}>",
        f"$t = 0\nfor $i in range({_SAMPLES}):\n    $p = <X[$i] @ theta|np.dot(X[$i], theta)|sum(X[$i, :] * theta)>\n"
        f"    <$t += |$t = $t + ><($p - y[$i]) ** 2|(y[$i] - $p) ** 2>\nreturn $t / {_SAMPLES}",
    ],
}
VALUES = {
    "theta_linear": "<fit_lls(phi_linear(x_train), y_train)|np.array([88, -11]) / 38|[2.316, -0.289]>",
    "theta_quadratic": "<np.array([74, -3, -2]) / 30|[2.467, -0.1, -0.067]|[37 / 15, -1 / 10, -1 / 15]>",
    "cubic_is_unique": "False",
    "theta_cubic": "<np.array([74, -3, -2, 0]) / 30|np.linalg.pinv(phi_cubic(x_train)) @ y_train>",
    "theta_cubic_no_bias": "<np.array([-86, 177, -37]) / 120|[-0.717, 1.475, -0.308]>",
    "theta_cubic_no_square": "<np.array([354, -19, -2]) / 150|[2.36, -0.127, -0.013]>",
    "theta_gauss": "<[2.483, 1.559, 0.779]|fit_lls(phi_gauss(x_train), y_train)>",
    "risks": "<[2 / 57, 0, 0, 0, 0]|[0.035, 0, 0, 0, 0]>",
    "lower_risk_generalizes": "False",
    "discussion": '"<The line|The parabola|The Gaussian model>< is safest| looks best| should generalise>'
    "<, as zero risk on three points proves nothing|, since it is smooth|, because it has few parameters>"
    '<.|. The cubic without a bias is the worst.|. סיכון אמפירי אפס אינו מעיד על דגימות חדשות.>"',
}
# Each misconception is written in several ways, and the exercise has a hint for none.
MISCONCEPTIONS = {
    "empirical_risk": "<return np.mean(np.abs(X @ theta - y))|$e = y - X.dot(theta)\nreturn sum(abs($e)) / len($e)"
    "|return np.linalg.norm(X @ theta - y, 1) / X.shape[0]>",
    "fit_lls": "<return np.linalg.solve(X.T @ X + np.eye(X.shape[1]), X.T @ y)"
    "|$a = np.identity(len(X.T)) + np.dot(X.T, X)\nreturn np.linalg.inv($a) @ X.T @ y>",
    "theta_quadratic": "<np.array([74, 3, -2]) / 30|[2.467, 0.1, -0.067]|[37 / 15, 1 / 10, -1 / 15]>",
}
_SCRATCH = (
    "<print(phi_linear(x_train))|print(fit_lls(phi_linear(x_train), y_train))|print(phi_cubic(x_train).shape)>",
    "$g = np.linspace(<-2|-1|-3>, <5|4|6>, <100|50|200>)\nfor $f in [phi_linear, <phi_quadratic|phi_gauss>]:\n"
    "    $t = fit_lls($f(x_train), y_train)\n    print(<$t|$f.__name__, $t|np.round($t, 3)|($f($g) @ $t).max()>)",
    "$m = phi_<linear|quadratic|gauss>(x_train)\nassert <$m.shape[0] == 3|len($m) == len(x_train)|$m.ndim == 2>",
)
_TUTORIAL = """grid = np.linspace(x_train.min() - 1, x_train.max() + 1, 7)
design = phi_quadratic(grid)
weights = fit_lls(phi_quadratic(x_train), y_train)
table = np.column_stack([grid, design @ weights])
print("x and its prediction", table.round(2), sep="\\n")
print("largest error", np.abs(phi_quadratic(x_train) @ weights - y_train).max())"""
DISGUISES = ("verbatim", "renamed", "padded", "partial")
_INNERMOST_CHOICE = re.compile(r"<([^<>]*)>")


class Planted(NamedTuple):
    sources: dict[str, str]
    copies: dict[frozenset[str], str]  # each pair that is not independent, and how the copy was disguised
    misconceptions: dict[str, set[str]]  # who holds each question's
    terse: set[str]  # who wrote the usual one-line solutions


def _pick(draw: random.Random, ways: list[str]) -> str:
    return draw.choices(ways, [1 / rank**1.3 for rank in range(1, len(ways) + 1)])[0]


def written(draw: random.Random, template: str) -> str:
    while "<" in template:
        template = _INNERMOST_CHOICE.sub(lambda found: _pick(draw, found[1].split("|")), template)
    return _renamed(draw, re.sub(r"\$(\w)", r"\1_0", template))


def _renamed(draw: random.Random, code: str) -> str:
    suffix = draw.randrange(1, 10**4)
    return re.sub(r"\b([a-z])_\d+\b", rf"\1_{suffix}", code)


def honest(draw: random.Random, terse: bool, held: set[str], slip: float) -> dict[str, str]:
    parts, habit = {}, draw.random()
    for signature, ways in BODIES.items():
        name = signature.partition("(")[0]
        # Most write their three polynomial maps alike.
        pen = random.Random(habit) if len(ways) == len(_POWERS) and draw.random() < 0.7 else draw
        way = MISCONCEPTIONS[name] if name in held else ways[0] if terse else pen.choice(ways)
        parts[name] = f"def {signature}:\n    " + written(pen, way).replace("\n", "\n    ")
    for name, way in VALUES.items():
        value = written(draw, MISCONCEPTIONS[name] if name in held else way)
        if name not in held and name.startswith("theta") and draw.random() < slip:  # a slip of their own
            value = f"np.array({value}) + {draw.uniform(0.1, 9):.3f}"
        parts[name] = f"{name} = {value}"
    for place, way in enumerate(() if terse else _SCRATCH):
        if draw.random() < 0.5:
            parts[f"scratch {place}"] = written(draw, way)
    if draw.random() < 0.15:
        parts["tutorial"] = _TUTORIAL
    return parts


def _copied(draw: random.Random, original: dict[str, str], own: dict[str, str], how: str) -> dict[str, str]:
    if how == "verbatim":
        return original
    parts = {name: ast.unparse(ast.parse(_renamed(draw, code))) for name, code in original.items()}
    functions = [name for name in parts if parts[name].startswith("def ")]
    if how == "partial":
        return own | {name: parts[name] for name in functions}
    for name in functions:
        note = '\n    """My own solution."""' + "\n    unused = 0" * (how == "padded")
        parts[name] = parts[name].replace(":\n", f":  # {name}{note}\n", 1)
    if how == "padded":
        parts |= {f"own {name}": code for name, code in own.items() if name.startswith("scratch")}
        parts["discussion"] = own["discussion"]
    return {name: parts[name] for name in draw.sample(functions, len(functions))} | parts


def generate(students: int, seed: int = 0) -> Planted:
    """One student in 25 has copied, and the first original was copied twice."""
    draw, ids = random.Random(seed), [f"{number + 1:09d}" for number in range(students)]
    terse = set(ids[::4])
    held = {each: {name for name in MISCONCEPTIONS if draw.random() < 0.12} for each in ids}
    parts = {each: honest(draw, each in terse, held[each], draw.random() ** 3 / 2) for each in ids}
    count = max(len(DISGUISES), students // 25)
    involved = draw.sample(sorted(set(ids) - terse), 2 * count - 1)
    copiers, authors = involved[:count], [involved[count], *involved[count:]]
    copies = {frozenset(copiers[:2]): "same source"}
    for place, (copier, author) in enumerate(zip(copiers, authors, strict=True)):
        how = copies[frozenset((copier, author))] = DISGUISES[place % len(DISGUISES)]
        parts[copier] = _copied(draw, parts[author], parts[copier], how)
        kept = {name for name in MISCONCEPTIONS if how == "partial" and name in VALUES}
        held[copier] = (held[author] - kept) | (held[copier] & kept)
    sources = {
        each: "\n\n".join([f'student1_id = "{each}"', SETUP, *parts[each].values()]) + "\n" for each in ids
    }
    holders = {name: {each for each in ids if name in held[each]} for name in MISCONCEPTIONS}
    return Planted(sources, copies, holders, terse)


def write_class(folder: Path, students: int, seed: int = 0) -> Planted:
    folder.mkdir(parents=True, exist_ok=True)
    planted = generate(students, seed)
    for student, source in planted.sources.items():
        (folder / f"{student}.py").write_text(source, encoding="utf-8")
    return planted
