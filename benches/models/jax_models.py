"""ResNet-18, MiniLM and a GPT-2 decode step in plain JAX, closed over the pretrained weights."""

from collections.abc import Callable
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from huggingface_hub import hf_hub_download
from jax import Array, lax
from safetensors.numpy import load_file

Weights = dict[str, np.ndarray]
Model = tuple[Callable[..., Any], tuple[np.ndarray, ...]]


def weights(name: str) -> Weights:
    return dict(load_file(hf_hub_download(name, "model.safetensors")))


def layer_norm(w: Weights, name: str, x: Array, epsilon: float) -> Array:
    return jax.nn.standardize(x, epsilon=epsilon) * w[f"{name}.weight"] + w[f"{name}.bias"]


def resnet18() -> Model:
    w = weights("timm/resnet18.a1_in1k")

    def conv(x: Array, name: str, norm: str, stride: int) -> Array:
        kernel: Any = w[f"{name}.weight"].transpose(2, 3, 1, 0)
        padding = [(len(kernel) // 2,) * 2] * 2
        x = lax.conv_general_dilated(x, kernel, (stride, stride), padding, dimension_numbers=("NHWC", "HWIO", "NHWC"))
        x = (x - w[f"{norm}.running_mean"]) * lax.rsqrt(w[f"{norm}.running_var"] + 1e-5)
        return x * w[f"{norm}.weight"] + w[f"{norm}.bias"]

    def main(x: Array) -> Array:
        x = jax.nn.relu(conv(x, "conv1", "bn1", 2))
        x = lax.reduce_window(x, -jnp.inf, lax.max, (1, 3, 3, 1), (1, 2, 2, 1), ((0, 0), (1, 1), (1, 1), (0, 0)))
        for p in (f"layer{layer}.{block}" for layer in range(1, 5) for block in range(2)):
            stride = 2 if f"{p}.downsample.0.weight" in w else 1
            y = conv(jax.nn.relu(conv(x, f"{p}.conv1", f"{p}.bn1", stride)), f"{p}.conv2", f"{p}.bn2", 1)
            x = jax.nn.relu(y + (conv(x, f"{p}.downsample.0", f"{p}.downsample.1", 2) if stride == 2 else x))
        return x.mean((1, 2)) @ w["fc.weight"].T + w["fc.bias"]

    return main, (np.random.default_rng(0).standard_normal((1, 224, 224, 3), np.float32),)


def minilm() -> Model:
    w = weights("sentence-transformers/all-MiniLM-L6-v2")

    def dense(name: str, x: Array) -> Array:
        return x @ w[f"{name}.weight"].T + w[f"{name}.bias"]

    def main(ids: Array, mask: Array) -> Array:
        x = jnp.take(w["embeddings.word_embeddings.weight"], ids, axis=0)
        x += (
            w["embeddings.position_embeddings.weight"][: ids.shape[1]] + w["embeddings.token_type_embeddings.weight"][0]
        )
        x = layer_norm(w, "embeddings.LayerNorm", x, 1e-12)
        for p in (f"encoder.layer.{layer}" for layer in range(6)):
            q, k, v = (dense(f"{p}.attention.self.{n}", x).reshape(1, -1, 12, 32) for n in ("query", "key", "value"))
            y = jax.nn.dot_product_attention(q, k, v, mask=mask[:, None, None, :] > 0).reshape(x.shape)
            x = layer_norm(w, f"{p}.attention.output.LayerNorm", x + dense(f"{p}.attention.output.dense", y), 1e-12)
            y = jax.nn.gelu(dense(f"{p}.intermediate.dense", x), approximate=False)
            x = layer_norm(w, f"{p}.output.LayerNorm", x + dense(f"{p}.output.dense", y), 1e-12)
        return x

    ids = np.random.default_rng(0).integers(1000, 30000, (1, 128), np.int32)
    return main, (ids, (np.arange(128) < 120).astype(np.int32)[None])


def gpt2_step(w: Weights, token: Array, position: Array, cache: Array) -> tuple[Array, Array]:
    """One token against a fixed cache of [layers, 2, heads, length, size]."""

    def dense(name: str, x: Array) -> Array:
        return x @ w[f"{name}.weight"] + w[f"{name}.bias"]

    embeddings = jnp.asarray(w["transformer.wte.weight"])
    x = embeddings[token] + jnp.asarray(w["transformer.wpe.weight"])[position]
    for layer in range(len(cache)):
        p = f"transformer.h.{layer}"
        qkv = dense(f"{p}.attn.c_attn", layer_norm(w, f"{p}.ln_1", x, 1e-5)).reshape(3, 12, 64)
        cache = lax.dynamic_update_slice(cache, qkv[None, 1:, :, None], (layer, 0, 0, position, 0))
        scores = jnp.einsum("hd,htd->ht", qkv[0], cache[layer, 0]) / 8
        scores = jax.nn.softmax(jnp.where(jnp.arange(cache.shape[3]) <= position, scores, -1e30))
        x += dense(f"{p}.attn.c_proj", jnp.einsum("ht,htd->hd", scores, cache[layer, 1]).reshape(768))
        x += dense(f"{p}.mlp.c_proj", jax.nn.gelu(dense(f"{p}.mlp.c_fc", layer_norm(w, f"{p}.ln_2", x, 1e-5))))
    return embeddings @ layer_norm(w, "transformer.ln_f", x, 1e-5), cache


def gpt2_decode() -> Model:
    w = jax.device_put(weights("distilbert/distilgpt2"))
    cache = np.random.default_rng(0).standard_normal((6, 2, 12, 128, 64), np.float32)
    return lambda *inputs: gpt2_step(w, *inputs), (np.array(464, np.int32), np.array(63, np.int32), cache)


MODELS: dict[str, Callable[[], Model]] = {"resnet18": resnet18, "minilm": minilm, "gpt2_step": gpt2_decode}
