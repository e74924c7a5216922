"""The peer for bulk work: a small chat model writing summaries only. Prints methods a second."""

import json
import sys
import time
from pathlib import Path
from typing import Any

import torch
import transformers

MODEL = "HuggingFaceTB/SmolLM2-360M-Instruct"
BATCH, CODE_TOKENS, SUMMARY_TOKENS = 16, 128, 32


def methods_per_second(methods: list[str]) -> float:
    """Leaves out the time to load the model, which favours the peer."""
    tokenizer: Any = transformers.AutoTokenizer.from_pretrained(MODEL, padding_side="left")
    model: Any = transformers.AutoModelForCausalLM.from_pretrained(MODEL, dtype=torch.bfloat16)
    start, prompts = time.perf_counter(), []
    for method in methods:
        code = tokenizer.decode(tokenizer.encode(method)[:CODE_TOKENS])
        chat = [{"role": "user", "content": f"Write a one-sentence Javadoc summary of:\n{code}"}]
        prompts.append(
            tokenizer.apply_chat_template(chat, tokenize=False, add_generation_prompt=True)
        )
    prompts.sort(key=len)
    for first in range(0, len(prompts), BATCH):
        batch = tokenizer(prompts[first : first + BATCH], return_tensors="pt", padding=True)
        model.generate(**batch, max_new_tokens=SUMMARY_TOKENS, do_sample=False)
    return len(methods) / (time.perf_counter() - start)


if __name__ == "__main__":
    print(methods_per_second(json.loads(Path(sys.argv[1]).read_text())))
