"""`opt` and `compile`, which need only NumPy."""

import pickle
import threading

import marlstone
import numpy as np
import pytest

DOUBLE = """
func.func @double(%x: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %y = arith.addf %x, %x : tensor<?x?xf32>
  return %y : tensor<?x?xf32>
}"""

STORE = """
func.func @main(%m: memref<?xi32>, %at: index, %x: i32) {
  memref.store %x, %m[%at] : memref<?xi32>
  return
}"""


def test_opt_gives_text_or_bytecode():
    source = "func.func @f(%x: i32) { %unused = arith.addi %x, %x : i32\n return }"
    assert "addi" in marlstone.opt(source)
    assert "addi" not in marlstone.opt(source, ["--canonicalize"])
    assert marlstone.opt(marlstone.opt(source, "--emit-bytecode --cse")) == marlstone.opt(source, "--cse")
    with pytest.raises(marlstone.Error, match="--no-such-pass"):
        marlstone.opt(source, "--no-such-pass")


def test_errors_have_their_location(tmp_path):
    path = tmp_path / "broken.mlir"
    path.write_text("func.func @f() {\n  return %missing : i32\n}")
    with pytest.raises(marlstone.Error) as caught:
        marlstone.compile(path)
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.file, error.line, error.column) == (str(path), 2, 10)
    assert str(error).startswith(f"{path}:2:10: ")

    with pytest.raises(marlstone.Error, match="<source>:3:3: 'memref.store'"):
        marlstone.compile(STORE)(np.zeros(2, np.int32), 2, 7)
    with pytest.raises(marlstone.UnsupportedError):
        marlstone.compile("func.func @f(%x: f80) -> f80 { return %x : f80 }")


def test_any_layout_gives_the_same_result():
    double = marlstone.compile(DOUBLE)
    x = np.arange(12, dtype=np.float32).reshape(3, 4)
    unaligned = np.frombuffer(b"\0" + x.tobytes(), np.float32, offset=1).reshape(3, 4)
    for given in (x, x.T, x[::-1, ::2], x.astype(">f4"), unaligned, x[:0], np.broadcast_to(x[0], (2, 4)), x.tolist()):
        np.testing.assert_array_equal(double(given), 2 * np.asarray(given, np.float32), strict=True)


def test_no_argument_is_narrowed():
    with pytest.raises(marlstone.Error, match="must be tensor<.x.xf32>, but is 1x1xf64"):
        marlstone.compile(DOUBLE)(np.ones((1, 1)))
    store = marlstone.compile(STORE)
    with pytest.raises(marlstone.Error, match="must be i32, but is f64"):
        store(np.zeros(1, np.int32), 0, 1.5)
    with pytest.raises(OverflowError):
        store(np.zeros(1, np.int32), 0, 1 << 40)
    with pytest.raises(TypeError, match="takes 3 arguments"):
        store()


def test_a_memref_shows_its_changes():
    numbers = np.zeros(4, np.int32)
    store = marlstone.compile(STORE)
    assert store(numbers, 0, 7) is None
    store(numbers[::-2], 1, 8)
    assert numbers.tolist() == [7, 8, 0, 0]


def test_outputs_and_donated_arguments_are_used_in_place():
    x, y = np.ones((2, 2), np.float32), np.empty((2, 2), np.float32)
    assert marlstone.compile(DOUBLE)(x, out=y) is y
    assert y.tolist() == [[2, 2], [2, 2]]
    with pytest.raises(ValueError, match="share its memory"):
        marlstone.compile(DOUBLE)(x, out=x)
    with pytest.raises(ValueError, match="row-major"):
        marlstone.compile(DOUBLE)(x, out=y.T)

    double = marlstone.compile(DOUBLE, donate={"double": {0: 0}})
    assert double(y) is y
    y.flags.writeable = False
    assert (double(y)[0, 0], y[0, 0]) == (8, 4)


@pytest.mark.parametrize("target", ["cpu", "gpu"])
def test_instances_have_their_own_state(target):
    source = """
    ml_program.global private mutable @sum(dense<1> : tensor<i32>) : tensor<i32>
    func.func @main(%x: tensor<i32>) -> tensor<i32> {
      %old = ml_program.global_load @sum : tensor<i32>
      %new = arith.addi %old, %x : tensor<i32>
      ml_program.global_store @sum = %new : tensor<i32>
      return %new : tensor<i32>
    }"""
    first = marlstone.compile(source, target=target)
    assert first(10) == 11
    second = first.instantiate()
    assert (second(5), first(10), second(5)) == (6, 21, 11)


def test_other_threads_run_during_a_call():
    # The call ends only once the other thread has stored into its argument. Its store keeps the load in the loop.
    wait = marlstone.compile("""
    func.func @main(%flags: memref<?xi32>, %own: index, %other: index) {
      %zero = arith.constant 0 : i32
      %one = arith.constant 1 : i32
      scf.while : () -> () {
        memref.store %one, %flags[%own] : memref<?xi32>
        %flag = memref.atomic_rmw addi %zero, %flags[%other] : (i32, memref<?xi32>) -> i32
        %is_waiting = arith.cmpi eq, %flag, %zero : i32
        scf.condition(%is_waiting)
      } do {
        scf.yield
      }
      return
    }""")
    flags = np.zeros(2, np.int32)
    caller = threading.Thread(target=wait, args=(flags, 0, 1), daemon=True)
    caller.start()
    while not flags[0]:
        pass
    assert caller.is_alive()
    flags[1] = 1
    caller.join()


def test_weights_come_from_a_file_or_from_bytes(checkout):
    folder = checkout / "tests/stored/weights_safetensors"
    for weights in (folder / "weights.safetensors", (folder / "weights.safetensors").read_bytes()):
        assert marlstone.compile(folder / "program.mlir", weights=weights)(7) == (67.5, 49)
    with pytest.raises(marlstone.Error, match="cannot read the weights missing.safetensors"):
        marlstone.compile(folder / "program.mlir", weights="missing.safetensors")
