"""Code that works in Jupyter or Colab works in a child."""

import pytest

from grader.submission import Cell, Submission, whole_program

SQUARE = "def square(v): return v * v\n"
WAITS = "import asyncio\nasync def slow(v):\n    await asyncio.sleep(0.001)\n    return v\n"
# Cells are parted by `|`. Each leaves 5 in `a`.
NOTEBOOKS = {
    "which notebook": "a = 4 if 'google.colab' in str(get_ipython()) else 5",
    "the shell's name": "a = 5 * (get_ipython().__class__.__name__ == 'ZMQInteractiveShell')",
    "the shell's methods": "shell = get_ipython()\nif shell:\n    shell.magic('x')\n    shell.user_ns['a'] = 5",
    "imported shell": "from IPython import get_ipython\na = 5 * ('IPKernelApp' in get_ipython().config)",
    "display": "from IPython.display import *\nimport IPython.display as d\nfrom IPython import display as e\n"
    "for a in [5]: display(Markdown('x')); clear_output(wait=True); d.display(d.SVG()); e.clear_output()",
    "last result": "2 + 3|print(1)|7;|a = _",
    "earlier results": "1|2,|b = 0\n*[2],|a = ___ + __[0] + _[0]",
    "an own underscore": "for _ in range(6): pass|9|a = _",
    "await": WAITS + "|a = sum(await asyncio.gather(slow(2), slow(3)))",
    "awaited result": WAITS + "|await slow(5)|a = _",
    "async for": "async def each(): yield 5|async for a in each(): pass",
    "asyncio.run": WAITS + "a = asyncio.run(slow(5))",
    "a thread under await": WAITS + "a = await asyncio.to_thread(abs, -5)",
    "thread pool": SQUARE + "from multiprocessing.pool import ThreadPool\n"
    "with ThreadPool(4) as pool: a = sum(pool.map(square, [1, 2]))",
    "dummy pool": SQUARE + "from multiprocessing.dummy import Pool\na = sum(Pool(2).imap(square, [1, 2]))",
    "process pool": SQUARE + "import multiprocessing as mp\n"
    "with mp.Pool(processes=mp.cpu_count()) as pool: a = sum(pool.starmap(square, [[1], [2]]))",
    "process executor": SQUARE + "from concurrent.futures import ProcessPoolExecutor\n"
    "with ProcessPoolExecutor(max_workers=2) as pool: a = sum(pool.map(square, [1, 2], chunksize=2))",
    "bar": "from tqdm.notebook import tqdm, trange\na = 0\n"
    "for i in (bar := tqdm(trange(5), desc='x')):\n    a += 1\n    bar.set_postfix(a=a)\n    tqdm.write('x')",
    "bar by hand": "import tqdm.auto\nwith tqdm.auto.tqdm(total=5) as bar: bar.update(5)\na = bar.n",
    "bar for pandas": "import pandas as pd\nfrom tqdm import tqdm\ntqdm.pandas()\n"
    "a = int(pd.Series([-5]).progress_apply(abs)[0])",
    "own folder": "open('out/a.txt', 'w').write('5')\na = int(open('out/a.txt').read())",
    "drive": "import os, numpy as np\nos.makedirs('/content/drive/ml', exist_ok=True)\n"
    "np.savetxt('/content/drive/ml/a.txt', [2])\nnp.save('/content/drive/ml/b', 3)\n"
    "a = int(np.loadtxt('/content/drive/ml/a.txt') + np.load('/content/drive/ml/b.npy'))",
    "made with pathlib": "from pathlib import Path\nd = Path('/content/a/b')\nd.mkdir(parents=True)\n"
    "(d / 'c').write_text('5')\na = int((d / 'c').read_text())",
    "table": "import pandas as pd\npd.DataFrame({'a': [5]}).to_csv('../results/a.csv')\n"
    "a = int(pd.read_csv('../results/a.csv').a[0])",
    "figure": "import matplotlib.pyplot as plt\nplt.savefig('plots/a.png')\nplt.savefig('/Users/me/a.pdf')\na = 5",
}


@pytest.mark.parametrize("source", NOTEBOOKS.values(), ids=NOTEBOOKS)
def test_a_notebook_runs(load, value, source):
    cells = tuple(Cell(number, cell) for number, cell in enumerate(source.split("|"), 1))
    session = load(whole_program(Submission("ex.ipynb", cells, {}, "")), seconds=10)
    assert (session.failures, value(session, "a")) == ({}, 5)


def test_a_file_that_nobody_wrote_is_still_absent(load, ask):
    assert ask(load(), "open('/content/drive/a.txt')").failure.type == "FileNotFoundError"
