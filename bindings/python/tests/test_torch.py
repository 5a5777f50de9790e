"""`from_torch`, with eager PyTorch as the reference. These run where torch and torch-mlir are installed."""

import marlstone
import pytest

torch = pytest.importorskip("torch")
pytest.importorskip("torch_mlir")


class Network(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.layers = torch.nn.Sequential(torch.nn.Conv2d(3, 16, 3), torch.nn.BatchNorm2d(16), torch.nn.ReLU())
        self.register_buffer("scale", torch.tensor(2.0), persistent=False)

    def forward(self, image, extra):
        features = self.layers(image).mean((2, 3)) * self.scale
        return {"features": features + extra["bias"], "best": features.argmax(1), "nothing": None}


class Recorder(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.register_buffer("rows", torch.arange(12.0).reshape(4, 3))
        self.register_buffer("count", torch.zeros(1, dtype=torch.int64))
        self.register_buffer("flags", torch.tensor([True, False]))

    def forward(self, row):
        self.rows.index_copy_(0, self.count, row[None])
        self.count = self.count + 1
        self.flags.logical_not_()
        return self.rows.sum(0), self.flags.clone()


def test_trees_and_dynamic_shapes():
    network = Network().eval()
    extra = {"bias": torch.randn(16)}
    shapes = {"image": {0: torch.export.Dim("batch")}, "extra": {"bias": None}}
    compiled = marlstone.from_torch(network, torch.randn(2, 3, 8, 8), extra, dynamic_shapes=shapes)
    images = torch.randn(5, 8, 8, 3).permute(0, 3, 1, 2)
    torch.testing.assert_close(compiled(images, extra), network(images, extra))
    assert "scale" not in network.state_dict()
    with pytest.raises(TypeError, match="nested as the examples"):
        compiled(images)


def test_bfloat16():
    compiled = marlstone.from_torch(torch.nn.ReLU(), torch.zeros(3, dtype=torch.bfloat16))
    assert compiled(torch.tensor([-1, 0.5, 3], dtype=torch.bfloat16)).tolist() == [0, 0.5, 3]


def test_changed_buffers_are_state(tmp_path):
    recorder = Recorder()
    compiled = marlstone.from_torch(recorder, torch.zeros(3))
    rows = torch.randn(3, 3)
    expected = [recorder(row) for row in rows]
    torch.testing.assert_close([compiled(row) for row in rows], expected)
    torch.testing.assert_close(compiled.instantiate()(rows[0]), expected[0])
    compiled.save(tmp_path)
    torch.testing.assert_close(torch.from_numpy(marlstone.load(tmp_path)(rows[0].numpy())[0]), expected[0][0])


def test_a_changed_input_is_refused():
    with pytest.raises(ValueError, match="changes one of its inputs"):
        marlstone.from_torch(torch.nn.ReLU(inplace=True), torch.zeros(3))
