"""The paper's networks. B is the batch, S the input's length, T the output's.

A source is [B, S, 2]: each token's word, and its id in Token Encoding. Word 0 is padding.
"""

from dataclasses import asdict, replace
from typing import Literal

import torch
from torch import Tensor, nn
from torch.nn import functional

from codeattn_hook.model.layers import (
    CrossAttention,
    FeedForward,
    SelfAttention,
    as_bias,
    linear,
    split_heads,
)
from codeattn_hook.model.shape import Shape
from train.examples import NEXT, PREVIOUS
from train.loss import Objective
from train.paper.pairs import DICTIONARY
from train.paper.presets import BUCKETS, Sizes

Gate = Literal["none", "added", "multiplied"]
Memory = list[Tensor]


class Translator(nn.Module):
    """One table of words serves the code, the comment and the output layer."""

    def __init__(self, sizes: Sizes, width: int) -> None:
        super().__init__()
        self.sizes = sizes
        self.words = nn.Embedding(sizes.words, width)
        self.word_bias = nn.Parameter(torch.zeros(sizes.words))

    def encode(self, source: Tensor) -> tuple[Memory, Tensor]:
        """Returns what the decoder reads, and its first state. Each has a row for each input."""
        raise NotImplementedError

    def decode(self, previous: Tensor, memory: Memory, past: Tensor) -> tuple[Tensor, Tensor]:
        """Reads the next words [B, T], and returns an output for each, and the new state."""
        raise NotImplementedError

    def logits(self, outputs: Tensor) -> Tensor:
        scaled = outputs * (2 / self.words.embedding_dim**0.75)
        return functional.linear(scaled, self.words.weight, self.word_bias).float()


class Recurrent(Translator):
    """GRU-NN. With a gate it is Code Attention, equations 12 to 16."""

    def __init__(self, sizes: Sizes, gate: Gate) -> None:
        super().__init__(sizes, sizes.embedding)
        hidden, inputs = sizes.hidden, [sizes.embedding, *[sizes.hidden] * (sizes.layers - 1)]
        self.encoder = nn.ModuleList(nn.GRU(size, hidden, batch_first=True) for size in inputs)
        self.lower = nn.GRU(sizes.embedding, hidden, sizes.layers - 1, batch_first=True)
        self.top = nn.GRUCell(2 * hidden, hidden)
        self.key, self.query = linear(hidden, hidden // 4), linear(hidden, hidden // 4)
        self.score = linear(hidden // 4, 1)
        self.output = linear(2 * hidden + sizes.embedding, sizes.embedding)
        self.gate = gate
        if gate != "none":
            # F of equation 13 starts as no change, so that the ablation's rows start alike.
            start = torch.full((len(DICTIONARY) + 1, hidden), float(gate == "multiplied"))
            self.token_weights = nn.Embedding.from_pretrained(start, freeze=False)

    def encode(self, source: Tensor) -> tuple[Memory, Tensor]:
        words, categories = source.unbind(-1)
        rows, last = torch.arange(len(words), device=words.device), (words > 0).sum(1) - 1
        states, finals = self.words(words), []
        for layer in self.encoder:
            states = layer(states)[0]
            finals.append(states[rows, last])
        values = states
        if self.gate != "none":
            weights = self.token_weights(categories)
            values = states * weights if self.gate == "multiplied" else states + weights
        keys = self.key(states)
        return [keys, values.to(keys.dtype), as_bias(words > 0)], torch.stack(finals, 1)

    def context(self, state: Tensor, memory: Memory) -> Tensor:
        """Equations 14 and 16: the scores come from the bare states, the sum from the gated."""
        keys, values, bias = memory
        scores = self.score((keys + self.query(state)[:, None]).tanh())[..., 0] + bias
        mixed: Tensor = (scores.softmax(-1)[:, None] @ values)[:, 0]
        return mixed

    def decode(self, previous: Tensor, memory: Memory, past: Tensor) -> tuple[Tensor, Tensor]:
        """Equation 15: only the top layer sees the context."""
        words = self.words(previous)
        below, lower_past = self.lower(words, past[:, :-1].transpose(0, 1).contiguous())
        state, steps = past[:, -1], []
        for lower in below.unbind(1):
            context = self.context(state, memory)
            state = self.top(torch.cat([context, lower], 1), state)
            steps.append(torch.cat([context, state], 1))
        outputs = self.output(torch.cat([torch.stack(steps, 1), words], 2))
        return outputs, torch.cat([lower_past.transpose(0, 1), state[:, None]], 1)


class BagLstm(Translator):
    """LSTM-NN, the CODE-NN of Iyer et al.: an LSTM that attends to the code's bare embeddings."""

    def __init__(self, sizes: Sizes) -> None:
        super().__init__(sizes, sizes.lstm)
        self.decoder = nn.LSTM(sizes.lstm, sizes.lstm, batch_first=True)
        self.mix, self.output = linear(2 * sizes.lstm, sizes.lstm), linear(sizes.lstm, sizes.lstm)

    def encode(self, source: Tensor) -> tuple[Memory, Tensor]:
        tokens = self.words(source[..., 0])
        past = tokens.new_zeros(len(tokens), 2, self.sizes.lstm)
        return [tokens, as_bias(source[:, None, :, 0] > 0)], past

    def decode(self, previous: Tensor, memory: Memory, past: Tensor) -> tuple[Tensor, Tensor]:
        tokens, bias = memory
        states, ends = self.decoder(
            self.words(previous), past.transpose(0, 1).contiguous().split(1)
        )
        scores = states @ tokens.transpose(1, 2) * self.sizes.lstm**-0.5 + bias
        mixed = self.mix(torch.cat([states, scores.softmax(-1) @ tokens], 2)).tanh()
        return self.output(mixed), torch.cat(ends).transpose(0, 1)


class Transformer(Translator):
    """The shipped model's layers, with learnt positions and none of its other additions."""

    def __init__(self, sizes: Sizes) -> None:
        width, layers = sizes.embedding, range(sizes.transformer_layers)
        super().__init__(sizes, width)
        self.shape = shape = replace(Shape(0, 0, width, max(4, width // 64)), hidden=4 * width)
        self.positions = nn.Embedding(BUCKETS[-1][0], width)
        nn.init.normal_(self.positions.weight, std=0.5)
        self.encoder_attention = nn.ModuleList(SelfAttention(shape) for _ in layers)
        self.encoder_forward = nn.ModuleList(FeedForward(shape) for _ in layers)
        self.recall = nn.Sequential(nn.LayerNorm(width), linear(width, 2 * width))
        self.decoder_attention = nn.ModuleList(SelfAttention(shape) for _ in layers)
        self.decoder_reading = nn.ModuleList(CrossAttention(shape) for _ in layers)
        self.decoder_forward = nn.ModuleList(FeedForward(shape) for _ in layers)
        self.output = nn.Sequential(nn.LayerNorm(width), linear(width, width))

    def encode(self, source: Tensor) -> tuple[Memory, Tensor]:
        words, heads = source[..., 0], self.shape.heads
        x = self.words(words) + self.positions.weight[: words.shape[1]]
        bias = as_bias(words > 0)[:, None, None]
        for attention, forward in zip(self.encoder_attention, self.encoder_forward, strict=True):
            x = forward(attention(x, bias)[0])
        keys, values = split_heads(self.recall(x), 2 * heads).split(heads, 1)
        past = keys.new_zeros(len(x), 2 * heads * len(self.decoder_forward), 0, keys.shape[-1])
        return [keys, values, bias], past

    def decode(self, previous: Tensor, memory: Memory, past: Tensor) -> tuple[Tensor, Tensor]:
        start = past.shape[2]
        place = torch.arange(start + previous.shape[1], device=previous.device)
        x = self.words(previous) + self.positions(place[start:])
        earlier, seen = as_bias(place[start:, None] >= place), []
        layers = (self.decoder_attention, self.decoder_reading, self.decoder_forward)
        pasts = past.split(2 * self.shape.heads, 1)
        for attention, reading, forward, own in zip(*layers, pasts, strict=True):
            x, own = attention(x, earlier, own)
            x = forward(reading(x, *memory))
            seen.append(own)
        return self.output(x), torch.cat(seen, 1)


class WordLoss(Objective):
    network: Translator

    def __init__(self, network: Translator) -> None:
        super().__init__(network, asdict(network.sizes))

    def forward(self, source: Tensor, target: Tensor, learnt: Tensor) -> tuple[Tensor, Tensor]:
        outputs, _ = self.network.decode(target[..., PREVIOUS], *self.network.encode(source))
        logits = self.network.logits(outputs.flatten(0, 1).index_select(0, learnt))
        words = functional.cross_entropy(
            logits, target[..., NEXT].flatten()[learnt], reduction="sum"
        )
        return words, torch.zeros_like(words)
