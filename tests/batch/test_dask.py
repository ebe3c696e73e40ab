import subprocess
import sys

import pytest

pytestmark = pytest.mark.slow

pytest.importorskip("distributed")

# In every process of these tests, a socket aimed anywhere but loopback fails before it is used.
LOOPBACK_ONLY = """
import sys
def refuse(event, args):
    if event in ("socket.connect", "socket.bind", "socket.sendto") and isinstance(args[1], tuple):
        assert args[1][0] == "127.0.0.1", args[1]
sys.addaudithook(refuse)
"""
NODE = """
import asyncio, distributed
async def serve(scheduler=None):
    options = dict(host="127.0.0.1", port=0, dashboard=False, dashboard_address="127.0.0.1:0")
    node = distributed.Worker(scheduler, nthreads=1, **options) if scheduler else distributed.Scheduler(**options)
    async with node:
        print(node.address, flush=True)
        await node.finished()
asyncio.run(serve(*sys.argv[1:]))
"""
# For a worker: when its job number {job} comes, it kills {victim}.
KILL = """
import itertools, os
from grader.batch import worker
jobs, choose = itertools.count(1), worker.choose
def counted(*args):
    if next(jobs) == {job}:
        os.kill({victim}, 9)
    return choose(*args)
worker.choose = counted
"""
# For the batch: once it is connected, it does not wait long for a scheduler that is gone.
IMPATIENT = """
from grader.batch.pools import DaskPool
submit = DaskPool.submit
def impatiently(pool, *args):
    pool._client._timeout = 0.2
    return submit(pool, *args)
DaskPool.submit = impatiently
"""


@pytest.fixture
def start_node(tmp_path):
    """A scheduler, or a worker for one. It runs in an empty folder, with a plan cache that it cannot have."""
    nodes = []

    def start(*scheduler, prelude=""):
        (tmp_path / "node").mkdir(exist_ok=True)
        node = subprocess.Popen(
            [sys.executable, "-c", LOOPBACK_ONLY + prelude + NODE, *scheduler],
            cwd=tmp_path / "node",
            env={"TMPDIR": str(tmp_path / "node"), "GRADER_CACHE": "/dev/null"},
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )
        nodes.append(node)
        return node, node.stdout.readline().strip()

    yield start
    for node in nodes:
        node.kill()
        node.communicate()


def test_a_cluster_gives_the_same_grades_though_a_worker_is_killed(
    tmp_path, start_node, start_batch, write_class, lay_out, stored, scores, survivors, wait_until
):
    expected = write_class(30) | {"0020": "0"}
    lay_out(
        tmp_path, {"secret": "14", "class/0020.py": f"double_of_7 = int(open('{tmp_path}/secret').read())"}
    )
    address = start_node()[1]
    doomed, _ = start_node(address, prelude=KILL.format(job=2, victim="os.getpid()"))
    process = start_batch("--scheduler", address, "--no-feedback", prelude=LOOPBACK_ONLY)
    assert doomed.wait(300) == -9 and stored() < 30
    start_node(address)
    said = process.communicate(timeout=300)[0]
    assert process.returncode == 0, said
    assert scores() == expected
    wait_until(lambda: not survivors())


def test_a_lost_scheduler_stops_the_batch_with_its_results_saved(
    start_node, start_batch, write_class, stored
):
    write_class(30)
    scheduler, address = start_node()
    start_node(address, prelude=KILL.format(job=10, victim=scheduler.pid))
    process = start_batch("--scheduler", address, prelude=LOOPBACK_ONLY + IMPATIENT)
    said = process.communicate(timeout=120)[0]
    assert (process.returncode, "Lost the scheduler" in said, stored() >= 2) == (2, True, True), said
