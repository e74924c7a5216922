"""Trains a network with the shipped model's trainer, and runs it with the same beam search."""

import json
from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import torch
from torch import Tensor, nn

from codeattn_hook.model.beams import advance, repeating
from codeattn_hook.model.features import pad
from codeattn_hook.model.layers import BLOCKED
from codeattn_hook.model.search import beam_search
from codeattn_hook.model.torch_runtime import TorchRuntime
from codeattn_hook.model.vocabulary import PAD, START
from train.paper.networks import Transformer, Translator, WordLoss
from train.paper.pairs import Pair
from train.paper.presets import Preset, Sizes
from train.paper.system import Job, Trained
from train.paper.words import UNKNOWN, Words
from train.trainer import Trainer, pick_device

_REWARDS = [step / 20 for step in range(63)]


class Step(nn.Module):
    def __init__(self, network: Translator, known: int, longest: int) -> None:
        """Only the first `known` ids have a word. A comment ends after `longest` words."""
        super().__init__()
        self.network, self.known, self.longest = network, known, longest

    def forward(self, *inputs: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        *memory, reward, tokens, scores, past = inputs
        count, beams, length = tokens.shape
        outputs, past = self.network.decode(
            tokens[..., -1:].flatten(0, 1),
            [one.flatten(0, 1) for one in memory],
            past.flatten(0, 1),
        )
        chances = self.network.logits(outputs).log_softmax(-1).reshape(count, beams, -1)
        chances[..., [PAD, START, UNKNOWN]] = BLOCKED
        chances[..., UNKNOWN if length > self.longest else self.known :] = BLOCKED
        best, choices = chances.scatter_add(-1, tokens, BLOCKED * repeating(tokens)).topk(beams)
        return advance(tokens, scores, past, choices, best + reward[:, None, None])


@dataclass(frozen=True)
class Neural:
    build: Callable[[Sizes], Translator]
    ordering: bool = False

    def __call__(self, job: Job) -> Trained:
        preset, device = job.preset, pick_device(job.device)
        torch.manual_seed(preset.recipe.seed)
        network = self.build(preset.sizes)
        recipe = preset.transformer_recipe if isinstance(network, Transformer) else preset.recipe
        words = Words(job.train, preset.sizes.words, self.ordering, recipe.buckets[-1][0])
        trainer = Trainer(WordLoss(network), recipe, device, job.folder)
        earlier = trainer.position.seconds
        position = trainer.fit(
            words.split(job.train), words.split(job.valid), job.pause_at, job.quiet
        )
        log = list(map(json.loads, (job.folder / "log.jsonl").read_bytes().splitlines()))
        facts = {
            "parameters": sum(weight.numel() for weight in network.parameters()),
            "steps": position.steps,
            "seconds": earlier,
            "valid_loss": {row["steps"]: row["word_loss"] for row in log},
        }
        if position.done < 1:
            return Trained(None, facts)
        step = partial(Step, known=len(words.words), longest=recipe.buckets[-1][1])
        runtime = TorchRuntime(network, str(device), {"step": step})
        write = partial(translate, network, runtime, words, preset)

        def length(reward: float) -> int:
            return sum(len(comment.split()) for comment in write(reward, job.valid))

        # Matching the authors' length is steadier than a search for BLEU, whose noise would
        # swamp the gaps between the ablation's rows.
        wanted = sum(len(pair.comment.split()) for pair in job.valid)
        reward = _REWARDS[bisect_left(_REWARDS[:-1], wanted, key=length)]
        return Trained(partial(write, reward), facts | {"chosen": {"word reward": reward}})


@torch.no_grad()
def translate(
    network: Translator,
    runtime: TorchRuntime,
    words: Words,
    preset: Preset,
    reward: float,
    pairs: Sequence[Pair],
) -> list[str]:
    sources, comments = [words.source(pair) for pair in pairs], [""] * len(pairs)
    order = sorted(range(len(pairs)), key=lambda i: len(sources[i]))
    for start in range(0, len(order), runtime.batch):
        batch = order[start : start + runtime.batch]
        memory, past = network.encode(runtime.put(pad([sources[i] for i in batch])))
        *memory, past = (one[:, None].repeat_interleave(preset.beams, 1) for one in (*memory, past))
        found = beam_search(runtime, memory, past, reward, preset.recipe.buckets[-1][1] + 1)
        for i, hypotheses in zip(batch, found, strict=True):
            comments[i] = " ".join(words.words[word] for word in hypotheses[0].ids)
    return comments
