"""Exports SmolLM2 as one step of generation, with its cache as state: python export.py DIRECTORY"""

import sys
from typing import Any

import marlstone
import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
CONTEXT = 512


class Step(torch.nn.Module):  # type: ignore[misc, unused-ignore]
    """Takes a token, and gives the logits of the next. The buffers that it changes become the program's state."""

    def __init__(self, model: Any) -> None:
        super().__init__()
        self.model = model
        self.position = torch.nn.Buffer(torch.zeros(1, dtype=torch.int64))
        shape = (1, model.config.num_key_value_heads, CONTEXT, model.config.head_dim)
        for layer in range(model.config.num_hidden_layers):
            self.register_buffer(f"keys{layer}", torch.zeros(shape))
            self.register_buffer(f"values{layer}", torch.zeros(shape))

    def update(self, key: torch.Tensor, value: torch.Tensor, layer: int, *_: Any, **__: Any) -> Any:
        """The one method of a cache that the model's attention calls."""
        keys, values = getattr(self, f"keys{layer}"), getattr(self, f"values{layer}")
        return keys.index_copy_(2, self.position, key), values.index_copy_(2, self.position, value)

    def forward(self, token: torch.Tensor) -> Any:
        mask = torch.where(torch.arange(CONTEXT) <= self.position, 0.0, -torch.inf).reshape(1, 1, 1, CONTEXT)
        ids, positions = token.reshape(1, 1), self.position.reshape(1, 1)
        logits = self.model(input_ids=ids, position_ids=positions, attention_mask=mask, cache=self).logits
        self.position += 1
        return logits.reshape(-1)


if __name__ == "__main__":
    model = AutoModelForCausalLM.from_pretrained(MODEL, dtype=torch.float32, attn_implementation="eager")
    marlstone.from_torch(Step(model).eval(), torch.tensor(0)).save(sys.argv[1])
    AutoTokenizer.from_pretrained(MODEL).backend_tokenizer.save(f"{sys.argv[1]}/tokenizer.json")
