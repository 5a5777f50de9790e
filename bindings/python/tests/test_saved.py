"""What `save` writes gives the same results everywhere. `tests/cpu/stored.rs` loads the pinned copy from Rust."""

import json
import os
import subprocess

import jax
import jax.numpy as jnp
import marlstone
import numpy as np
import pytest

WEIGHTS = (np.arange(8 * 64, dtype=np.float32).reshape(8, 64) % 7 - 3) / 4
X = np.arange(8, dtype=np.float32)

IN_NODE = """
const [folder, index] = process.argv.slice(1);
const { readFileSync } = await import("node:fs");
const { default: init, run } = await import(index);
await init();
const weights = readFileSync(`${folder}/weights.safetensors`);
const [y] = await run(readFileSync(`${folder}/program.mlirbc`), [Float32Array.from({ length: 8 }, (_, i) => i)], { weights });
console.log(JSON.stringify([...y.data]));
"""


def model(x):
    return jnp.maximum(x @ WEIGHTS, 0).reshape(4, 16).sum(1)


@pytest.fixture(params=["fresh", "pinned"])
def saved(request, tmp_path, checkout):
    if request.param == "pinned":
        return checkout / "tests/stored/saved_model"
    marlstone.jit(model).save(tmp_path, jax.ShapeDtypeStruct((8,), np.float32))
    return tmp_path


def built(path):
    if not path.exists() and not os.environ.get("CI"):
        pytest.skip(f"{path} is not built")
    return path


def test_from_python(saved):
    assert sorted(path.name for path in saved.iterdir()) == ["program.mlirbc", "weights.safetensors"]
    assert WEIGHTS.tobytes() in (saved / "weights.safetensors").read_bytes()
    assert marlstone.load(saved)(X).tolist() == model(X).tolist()


def test_from_the_command_line(saved, checkout, tmp_path_factory):
    output = tmp_path_factory.mktemp("results") / "y.npy"
    command = [built(checkout / "target/release/marlstone"), "run", "program.mlirbc", "--weights=weights.safetensors"]
    subprocess.run([*command, "--input=8xf32=0,1,2,3,4,5,6,7", "--output", output], cwd=saved, check=True)
    assert np.load(output).tolist() == model(X).tolist()


def test_from_node(saved, checkout):
    package = built(checkout / "bindings/web/dist/marlstone.js")
    printed = subprocess.check_output(["node", "--input-type=module", "-e", IN_NODE, saved, package.as_uri()])
    assert json.loads(printed) == model(X).tolist()


def test_a_failed_save_keeps_the_earlier_model(tmp_path):
    marlstone.jit(model).save(tmp_path, X)
    with pytest.raises(TypeError):
        marlstone.jit(model).save(tmp_path, X[:3])
    assert marlstone.load(tmp_path)(X).tolist() == model(X).tolist()
