"""The PyTorch models, each as a module from tensors to tensors, with example inputs."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, nn
from torch.export import Dim

MINILM = "sentence-transformers/all-MiniLM-L6-v2"
GPT2 = "distilbert/distilgpt2"
SMOLLM2 = "HuggingFaceTB/SmolLM2-135M-Instruct"
TEXT = "The quick brown fox jumps over the lazy dog, and then it runs into the forest to look for food. " * 12


@dataclass
class Model:
    module: nn.Module
    inputs: tuple[Tensor, ...]
    dynamic: Any = None


def tokens(name: str, length: int) -> Tensor:
    from transformers import AutoTokenizer

    return AutoTokenizer.from_pretrained(name)(TEXT, return_tensors="pt").input_ids[:, :length].contiguous()


def resnet18() -> Model:
    import timm

    return Model(timm.create_model("resnet18.a1_in1k", pretrained=True), (torch.randn(1, 3, 224, 224),))


def mobilenet() -> Model:
    """MobileNetV2 with random weights; one training pass sets batch norm, so that outputs do not vanish."""
    from torchvision.models import mobilenet_v2

    module = mobilenet_v2()
    for layer in module.modules():
        if isinstance(layer, nn.BatchNorm2d):
            layer.momentum = 1.0
    module(torch.randn(2, 3, 224, 224))
    return Model(module, (torch.randn(1, 3, 224, 224),))


class Encoder(nn.Module):  # type: ignore[misc, unused-ignore]
    def __init__(self, inner: nn.Module) -> None:
        super().__init__()
        self.inner = inner

    def forward(self, ids: Tensor, mask: Tensor) -> Tensor:
        return self.inner(input_ids=ids, attention_mask=mask).last_hidden_state.float()


def minilm(dynamic: bool = False) -> Model:
    from transformers import AutoModel

    ids = tokens(MINILM, 128)
    mask = torch.ones_like(ids)
    mask[:, 120:] = 0
    length = Dim("length", min=2, max=512)
    shapes = ({1: length}, {1: length}) if dynamic else None
    return Model(Encoder(AutoModel.from_pretrained(MINILM)), (ids, mask), shapes)


class Forward(nn.Module):  # type: ignore[misc, unused-ignore]
    def __init__(self, inner: nn.Module) -> None:
        super().__init__()
        self.inner = inner

    def forward(self, ids: Tensor) -> Tensor:
        return self.inner(input_ids=ids, attention_mask=torch.ones_like(ids), use_cache=False).logits


class Decode(nn.Module):  # type: ignore[misc, unused-ignore]
    """One token against a cache of [layers, 1, heads, past, size]; returns the logits and the longer cache."""

    def __init__(self, inner: nn.Module) -> None:
        super().__init__()
        self.inner = inner

    def forward(self, token: Tensor, keys: Tensor, values: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        from transformers import DynamicCache

        cache = DynamicCache()
        for layer in range(keys.shape[0]):
            cache.update(keys[layer], values[layer], layer)
        logits = self.inner(input_ids=token, past_key_values=cache, use_cache=True).logits
        return logits.float(), *stack(cache)


def stack(cache: Any) -> tuple[Tensor, Tensor]:
    return torch.stack([x.keys for x in cache.layers]), torch.stack([x.values for x in cache.layers])


def language_model(name: str, decode: bool, dynamic: bool = False, dtype: torch.dtype = torch.float32) -> Model:
    from transformers import AutoModelForCausalLM

    inner, ids = AutoModelForCausalLM.from_pretrained(name, dtype=dtype), tokens(name, 64)
    if not decode:
        return Model(Forward(inner), (ids,))
    cache = inner(ids[:, :-1], use_cache=True).past_key_values
    shapes = (None, {3: Dim.DYNAMIC}, {3: Dim.DYNAMIC}) if dynamic else None
    return Model(Decode(inner), (ids[:, -1:].clone(), *stack(cache)), shapes)


class Whisper(nn.Module):  # type: ignore[misc, unused-ignore]
    def __init__(self) -> None:
        from transformers import WhisperModel

        super().__init__()
        self.inner = WhisperModel.from_pretrained("openai/whisper-tiny").encoder

    def forward(self, mel: Tensor) -> Tensor:
        return self.inner(mel).last_hidden_state


MODELS: dict[str, Callable[[], Model]] = {
    "resnet18": resnet18,
    "mobilenet": mobilenet,
    "minilm": minilm,
    "minilm_any_length": lambda: minilm(dynamic=True),
    "whisper": lambda: Model(Whisper(), (torch.randn(1, 80, 3000) * 0.3,)),
    "gpt2_prompt": lambda: language_model(GPT2, decode=False),
    "smollm2_step_f16": lambda: language_model(SMOLLM2, decode=True, dtype=torch.float16),
}


def load(name: str) -> Model:
    torch.manual_seed(0)
    with torch.no_grad():
        model = MODELS[name]()
    for layer in model.module.eval().requires_grad_(False).modules():
        layer._non_persistent_buffers_set.clear()  # torch-mlir's importer cannot find buffers outside the state dict.
    return model
