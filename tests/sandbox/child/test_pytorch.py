import importlib.util
import os

import numpy as np
import pytest

from grader.records.values import Tensor

pytestmark = pytest.mark.skipif(
    not (importlib.util.find_spec("torch") or os.environ.get("REQUIRE_TORCH")), reason="PyTorch is optional"
)

TRAINING = """
import torch
device = torch.device("cuda:0")
model = torch.nn.Linear(1, 1, device="cuda").to(device).cuda()
x = torch.randn(8, 1, device=device)
data = torch.utils.data.TensorDataset(x, 2 * x.type(torch.cuda.FloatTensor))
optimiser = torch.optim.Adam(model.parameters(), lr=0.1)
for _ in range(3):
    for x, y in torch.utils.data.DataLoader(data, 4, shuffle=True, num_workers=2, pin_memory=True):
        optimiser.zero_grad()
        torch.nn.functional.mse_loss(model(x.to("cuda", non_blocking=True)), y.cuda()).backward()
        optimiser.step()
torch.cuda.synchronize()
torch.save(model.state_dict(), "model.pt")
model.load_state_dict(torch.load("model.pt", map_location="cuda"))
"""


def test_training_that_asks_for_a_gpu_gives_the_same_weights_each_time(load, value):
    sessions = [load(TRAINING, imports=("torch",)) for _ in range(2)]
    assert [session.failures for session in sessions] == [{}, {}]
    first, second = (value(session, "model.weight") for session in sessions)
    assert isinstance(first, Tensor)
    assert first.shape == (1, 1)
    assert first == second


def test_each_probe_has_its_seed_also_where_the_child_imports_torch(load, value):
    late, early = load(), load("import sys", imports=("torch",))
    assert value(early, "'torch' in sys.modules")
    draw = "import torch\ntorch.rand(1).item()"
    assert value(late, draw, seed=5) == value(early, draw, seed=5) != value(early, draw, seed=6)


@pytest.mark.parametrize(
    ("source", "dtype"),
    [
        ("torch.ones(2, requires_grad=True)", "float32"),
        ("torch.ones(2, dtype=torch.uint8)", "uint8"),
        ("torch.tensor(1.5, dtype=torch.float64)", "float64"),
        ("torch.ones(0, 3) > 0", "bool"),
    ],
)
def test_a_tensor_keeps_its_type(load, ask, value, source, dtype):
    session = load("import torch", imports=("torch",))
    sent = value(session, source)
    assert sent.dtype == dtype
    check = f"y = {source}\nrepr(x) == repr(y) and type(x) is torch.Tensor"
    assert ask(session, check, x=sent).changed == ()
    assert value(session, check, x=sent)


@pytest.mark.parametrize("source", ["torch.eye(2).to_sparse()", "torch.eye(2).bfloat16()"])
def test_tensors_that_numpy_lacks(load, value, source):
    assert np.array_equal(value(load("import torch", imports=("torch",)), source), np.eye(2))
