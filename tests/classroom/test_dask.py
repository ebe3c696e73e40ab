import subprocess
import sys

import pytest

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
    expected = write_class(60) | {"0030": "0"}
    lay_out(
        tmp_path, {"secret": "14", "class/0030.py": f"double_of_7 = int(open('{tmp_path}/secret').read())"}
    )
    address = start_node()[1]
    doomed, _ = start_node(address)
    start_node(address)
    process = start_batch("--scheduler", address, "--no-feedback", prelude=LOOPBACK_ONLY)
    wait_until(lambda: stored() >= 5 or process.poll() is not None)
    doomed.kill()
    assert stored() < 60
    said = process.communicate(timeout=300)[0]
    assert process.returncode == 0, said
    assert scores() == expected
    wait_until(lambda: not survivors())


def test_a_lost_scheduler_stops_the_batch_with_its_results_saved(
    start_node, start_batch, write_class, stored, wait_until
):
    write_class(300)
    scheduler, address = start_node()
    start_node(address)
    impatient = "from grader.classroom import pools; pools._PATIENCE = 3"
    process = start_batch("--scheduler", address, prelude=LOOPBACK_ONLY + impatient)
    wait_until(lambda: stored() >= 2 or process.poll() is not None)
    scheduler.kill()
    said = process.communicate(timeout=120)[0]
    assert (process.returncode, "Lost the scheduler" in said, stored() >= 2) == (2, True, True), said
