"""The three computations that a runtime offers. ONNX Runtime runs their exported form."""

import torch
from torch import Tensor, nn

from codeattn_hook.model.beams import advance, repeating
from codeattn_hook.model.features import ROLE, WORD
from codeattn_hook.model.layers import as_bias
from codeattn_hook.model.network import CodeAttention, Memory, visible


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
        source: Tensor,
        keys: Tensor,
        values: Tensor,
        pointers: Tensor,
        topic: Tensor,
        query: Tensor,
        reward: Tensor,
        tokens: Tensor,
        scores: Tensor,
        past: Tensor,
    ) -> tuple[Tensor, Tensor, Tensor]:
        """Returns `tokens` [Q, K, T], `scores` [Q, K] and `past`, one token on, best beam first.

        `query` [Q, 2] is each phrase's slot and whether it may see the context. `reward`
        [Q] is added to the score for each token, to offset the pull of short phrases. `past` is
        [Q, K, 2 * layers * heads, T, D / heads]; its first place is a dummy, so it is never empty.
        """
        network, (count, beams, length) = self.network, tokens.shape
        last, place = tokens[:, :, -1], torch.arange(length + 1, device=tokens.device)
        bias = visible(source[..., ROLE], query[:, 1:])
        x = network.embed_output(last, place[-2:-1], query[:, :1], topic[:, None])
        real, seen = as_bias(place > 0)[None], []
        earlier = past.flatten(0, 1).split(2 * network.shape.heads, 1)
        for (attention, reading, forward), own in zip(
            network.decoder_layers(), earlier, strict=True
        ):
            x, own = attention(x.reshape(-1, 1, network.shape.width), real, own)
            x = forward(reading(x.reshape(count, beams, -1), keys, values, bias[:, None]))
            seen.append(own)
        states = network.decoder_norm(x)

        copy, pointed = network.copying(states, pointers, bias)
        words = torch.cat([source[:, None, :, WORD].expand(-1, beams, -1), tokens], 2)
        # The odds of copying scale the few pointed words rather than the whole vocabulary.
        recall = (1 - copy).clamp(min=1e-6)
        changes = torch.cat([pointed * copy / recall, -1e7 * repeating(tokens)], 2)
        chances = network.word_logits(states).softmax(-1).scatter_add(-1, words, changes)
        best, choices = chances.topk(beams)
        gains = (best * recall).clamp(min=1e-20).log() + reward[:, None, None]

        return advance(tokens, scores, torch.cat(seen, 1), choices, gains)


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
