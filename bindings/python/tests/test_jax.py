"""`jit`, with `jax.jit` as the reference."""

import functools

import jax
import jax.numpy as jnp
import marlstone
import numpy as np
import pytest


def assert_agrees(function, *arguments, options=None, **named):
    ours = marlstone.jit(function, **options or {})(*arguments, **named)
    theirs = jax.jit(function, **options or {})(*arguments, **named)
    assert jax.tree.structure(ours) == jax.tree.structure(theirs)
    for got, wanted in zip(jax.tree.leaves(ours), jax.tree.leaves(theirs), strict=True):
        assert isinstance(got, jax.Array) and (got.shape, got.dtype) == (wanted.shape, wanted.dtype)
        np.testing.assert_allclose(got.astype(jnp.complex64), wanted.astype(jnp.complex64), rtol=1e-5, atol=1e-6)


def test_trees_go_in_and_out():
    def model(layers, x, unused, *, scale):
        for layer in layers:
            x = jnp.tanh(x @ layer["w"] + layer["b"])
        return {"y": x * scale, "best": (jnp.argmax(x, 1), None), "constant": 3}

    random = np.random.default_rng(0)
    layers = [{"w": random.normal(size=(4, 4)), "b": jnp.arange(4.0)} for _ in range(2)]
    assert_agrees(model, layers, jnp.ones((2, 4)), "text".count("t"), scale=0.5)


@pytest.mark.parametrize("dtype", ["bool", "int8", "uint32", "float16", "bfloat16", "complex64"])
def test_each_element_type(dtype):
    assert_agrees(lambda x: (x * x, x[::-1], x[0], x[:0]), jnp.arange(5).astype(dtype))


def test_it_compiles_once_for_each_signature():
    traced = []

    @functools.partial(marlstone.jit, static_argnames="times")
    def repeat(x, times):
        traced.append((x.shape, times))
        return x * times

    for x, times in [(jnp.ones(2), 2), (jnp.zeros(2), 2), (jnp.ones(3), 2), (jnp.ones(2), 3), (jnp.ones(2), 2)]:
        assert repeat(x, times).tolist() == repeat(x, times=times).tolist() == (x * times).tolist()
    assert set(traced) == {((2,), 2), ((3,), 2), ((2,), 3)} and len(traced) <= 6
    assert repeat(jnp.arange(2), 2).dtype != repeat(jnp.arange(2), 2.0).dtype


def test_random_keys_and_gradients():
    def step(key, w):
        key, used = jax.random.split(key)
        return key, jax.grad(lambda w: jnp.sum(jax.random.normal(used, w.shape) * w * w))(w)

    ours, theirs = (jit(step)(jax.random.key(1), jnp.ones(3)) for jit in (marlstone.jit, jax.jit))
    assert ours[0] == theirs[0]
    np.testing.assert_allclose(ours[1], theirs[1], rtol=1e-5)


def test_it_composes_with_transformations():
    cube = marlstone.jit(lambda x: x**3)
    assert jax.vmap(jax.grad(cube))(jnp.array([1.0, 2.0])).tolist() == [3, 12]
    assert jax.grad(lambda outer: marlstone.jit(lambda x: x * outer)(2.0))(5.0) == 2


def test_a_donated_argument_stays_right(tmp_path):
    append = marlstone.jit(donate_argnums=0)(lambda cache, at: cache.at[at].set(7.0))
    cache = np.zeros(3, np.float32)
    assert append(cache, 1).tolist() == [0, 7, 0] and not cache.any()
    append.save(tmp_path)
    assert marlstone.load(tmp_path)(cache, 2) is cache and cache.tolist() == [0, 0, 7]


def test_an_error_names_the_python_line():
    def noisy(x):
        jax.debug.print("{}", x)

    with pytest.raises(marlstone.Error) as caught:
        marlstone.jit(noisy)(1.0)
    assert (caught.value.file, caught.value.line) == (__file__, noisy.__code__.co_firstlineno + 1)
