"""Generates one reply with the chat example and with PyTorch, greedily, and compares their text and their speed.

  python benches/chat.py target/release/chat DIRECTORY [PROMPT]

`examples/chat/export.py` fills DIRECTORY. The two take turns, and each keeps its best. The prompt's own tokens are not timed.
"""

import subprocess
import sys
import time
from typing import Any

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
CONTEXT = 512
ROUNDS = 3


def with_pytorch(model: Any, tokenizer: Any, prompt: str) -> tuple[str, float]:
    messages = [{"role": "user", "content": prompt}]
    ids = tokenizer.apply_chat_template(messages, add_generation_prompt=True, return_tensors="pt")["input_ids"]
    reply: list[int] = []
    with torch.inference_mode():
        output = model(ids)
        start = time.perf_counter()
        while (token := int(output.logits[0, -1].argmax())) != tokenizer.eos_token_id and ids.numel() + len(reply) < CONTEXT:
            reply.append(token)
            output = model(torch.tensor([[token]]), cache=output.cache)
    return tokenizer.decode(reply), len(reply) / (time.perf_counter() - start)


def with_marlstone(program: str, directory: str, prompt: str) -> tuple[str, float]:
    run = subprocess.run([program, directory, prompt], capture_output=True, text=True, check=True)
    return run.stdout.removesuffix("\n"), float(run.stderr.split()[2])


def main(program: str, directory: str, prompt: str = "What is gravity?") -> None:
    model = AutoModelForCausalLM.from_pretrained(MODEL, dtype=torch.float32)
    tokenizer = AutoTokenizer.from_pretrained(MODEL)
    theirs = ours = 0.0
    for _ in range(ROUNDS):
        expected, their_rate = with_pytorch(model, tokenizer, prompt)
        reply, our_rate = with_marlstone(program, directory, prompt)
        if reply != expected:
            sys.exit(f"the replies differ:\n{reply}\n-----\n{expected}")
        theirs, ours = max(theirs, their_rate), max(ours, our_rate)
    print(f"the same reply; tokens a second: Marlstone {ours:.1f}, PyTorch {theirs:.1f}, {ours / theirs:.2f}x")


if __name__ == "__main__":
    main(*sys.argv[1:])
