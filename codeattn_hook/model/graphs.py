"""The three computations that a runtime offers. ONNX Runtime runs their exported form."""

import torch
from torch import Tensor, nn

from codeattn_hook.model.beams import advance, has_ended, repeating
from codeattn_hook.model.layers import SelfAttention, as_bias
from codeattn_hook.model.network import CodeAttention, Memory


class Graph(nn.Module):
    def __init__(self, network: CodeAttention) -> None:
        super().__init__()
        self.network = network


class Encode(Graph):
    def forward(self, source: Tensor) -> tuple[Tensor, ...]:
        return tuple(self.network.encode(source))


class Step(Graph):
    """One whole step of beam search, for Q phrases with K beams each, T tokens in."""

    def forward(
        self,
        words: Tensor,
        bias: Tensor,
        keys: Tensor,
        values: Tensor,
        pointers: Tensor,
        topic: Tensor,
        slot: Tensor,
        reward: Tensor,
        tokens: Tensor,
        scores: Tensor,
        trail: Tensor,
        *past: Tensor,
    ) -> tuple[Tensor, ...]:
        """Returns `tokens` [Q, K, T], `scores` [Q, K], `trail` and `past`, one token on.

        `words` [Q, S] are those of the input, and `bias` [Q, 1, S] hides what a phrase may not
        see. `reward` [Q] is added to the score for each token, to offset the pull of short phrases.

        `past` is each layer's keys and values [Q, heads, K * (T - 1), D / heads] for every token
        that any beam has held. It is never reordered. Instead `trail` [Q, K, 1 + K * (T - 1)]
        gives each beam the judge's logit, and then a bias that hides the other beams' tokens.
        """
        network, (count, beams, length) = self.network, tokens.shape
        place = torch.arange(length, device=tokens.device)[-1:]
        x = network.embed_output(tokens[:, :, -1], place, slot[:, None], topic[:, None])
        beam = torch.arange(beams, device=tokens.device)
        itself = as_bias(beam[:, None] == beam).expand(count, -1, -1)
        own, seen = torch.cat([trail[..., 1:], itself], 2), []
        for layer, (attention, reading, forward) in enumerate(network.decoder_layers()):
            assert isinstance(attention, SelfAttention)
            x, *extended = attention.extend(x, own[:, None], *past[2 * layer : 2 * layer + 2])
            x = forward(reading(x, keys, values, bias[:, None]))
            seen += extended
        states = network.decoder_norm(x)

        copy, pointed = network.copying(states, pointers, bias)
        changed = torch.cat([words[:, None].expand(-1, beams, -1), tokens], 2)
        # The odds of copying scale the few pointed words rather than the whole vocabulary.
        recall = (1 - copy).clamp(min=1e-6)
        changes = torch.cat([pointed * (copy / recall), -1e7 * repeating(tokens)], 2)
        chances = network.word_logits(states).softmax(-1).scatter_add(-1, changed, changes)
        best, choices = chances.topk(beams)
        gains = (best * recall).clamp(min=1e-20).log() + reward[:, None, None]

        verdicts = torch.where(has_ended(tokens), trail[..., 0], network.judge(states))
        trail = torch.cat([verdicts[..., None], own], 2)
        return *advance(tokens, scores, trail.flatten(0, 1), choices, gains), *seen


class Judge(Graph):
    """Reads finished phrases against their methods."""

    def forward(
        self,
        source: Tensor,
        keys: Tensor,
        values: Tensor,
        pointers: Tensor,
        topics: Tensor,
        target: Tensor,
        picked: Tensor,
    ) -> tuple[Tensor, Tensor, Tensor]:
        """Returns the judge's logits [B, T], attention [B, T, S], and the picked words' chances.

        `target` is that of `CodeAttention.decode`, with the next word as a fifth column.
        """
        network, memory = self.network, Memory(keys, values, pointers, topics)
        states, bias = network.decode(target[..., :4], source, memory)
        copying = network.copying(states, pointers, bias)
        chances = network.log_chances(states, copying, source, target[..., 4], picked)
        return network.judge(states), copying[1], chances


GRAPHS: dict[str, type[Graph]] = {"encode": Encode, "step": Step, "judge": Judge}
