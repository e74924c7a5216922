"""Code Attention: an encoder-decoder with Token Encoding, Global Attention, copying and a judge.

One encoding serves every output. Code tokens never attend to the context (the file's other
comments), so masking the context out of the decoder gives exactly the encoding of the code alone.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from codeattn_hook.model.features import CATEGORY, MAX_OUTPUT, ROLE, SLOT, SLOTS, WORD, Role
from codeattn_hook.model.layers import (
    CrossAttention,
    FeedForward,
    SelfAttention,
    as_bias,
    linear,
    split_heads,
)
from codeattn_hook.model.shape import Shape

_POINTER_WIDTH = 64


class Memory(NamedTuple):
    """What the decoder reads of B encoded methods."""

    keys: Tensor
    """[B, heads, S, D / heads], shared by the decoder's layers."""
    values: Tensor
    pointers: Tensor
    """[B, S, 64]: the keys for copying."""
    topics: Tensor
    """[B, SLOTS, D]: for each part of the comment, the piece of the signature that it describes."""


def _embedding(count: int, width: int, std: float) -> nn.Embedding:
    table = nn.Embedding(count, width)
    nn.init.normal_(table.weight, std=std)
    return table


def visible(roles: Tensor, warm: Tensor) -> Tensor:
    """Returns the bias [B, T, S] that hides padding, and the context where `warm` [B, T] is 0."""
    roles = roles[:, None]
    return as_bias((roles > 0) & ((roles < int(Role.FIELD_DOC)) | (warm[:, :, None] > 0)))


class CodeAttention(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        width = shape.width
        self.shape = shape
        self.words = _embedding(shape.words, width, 1.0)
        self.categories = _embedding(shape.categories, width, 0.5)
        self.roles = _embedding(len(Role), width, 0.5)
        self.slots = _embedding(SLOTS, width, 0.5)
        self.positions = _embedding(MAX_OUTPUT, width, 0.5)
        self.token_weights = _embedding(shape.categories, width, 0.0)
        nn.init.ones_(self.token_weights.weight)
        self.word_bias = nn.Parameter(torch.zeros(shape.words))

        self.previous = linear(width, width)
        self.encoder_attention = nn.ModuleList(
            SelfAttention(shape) for _ in range(shape.encoder_layers)
        )
        self.encoder_forward = nn.ModuleList(
            FeedForward(shape) for _ in range(shape.encoder_layers)
        )
        self.encoder_norm = nn.LayerNorm(width)
        self.recall = linear(width, 2 * width + _POINTER_WIDTH)
        self.topic = linear(width, width)

        layers = range(shape.decoder_layers)
        self.decoder_attention = nn.ModuleList(SelfAttention(shape) for _ in layers)
        self.decoder_reading = nn.ModuleList(CrossAttention(shape) for _ in layers)
        self.decoder_forward = nn.ModuleList(FeedForward(shape) for _ in layers)
        self.decoder_norm = nn.LayerNorm(width)
        self.output = linear(width, width)
        self.pointer = linear(width, _POINTER_WIDTH)
        self.copy_gate = nn.Linear(width, 1)
        self.judge_hidden = linear(width, width // 2)
        self.judge_out = nn.Linear(width // 2, 1)

    def encode(self, source: Tensor) -> Memory:
        """Encodes [B, S, 4] from `features.build_input`."""
        states = self.global_attention(self.encoder_states(source), source[..., CATEGORY])
        width, heads = self.shape.width, self.shape.heads
        keys, values, pointers = self.recall(states).split([width, width, _POINTER_WIDTH], -1)
        roles = source[..., ROLE]
        declared = (roles < int(Role.BODY)) & (roles != int(Role.PARAM_TYPE))
        own = source[:, None, :, SLOT] == torch.arange(SLOTS, device=source.device)[:, None]
        share = (own & declared[:, None]).to(states.dtype)
        topics = self.topic(share @ states / share.sum(-1, keepdim=True).clamp(min=1))
        return Memory(split_heads(keys, heads), split_heads(values, heads), pointers, topics)

    def embed_input(self, source: Tensor) -> Tensor:
        words = self.words(source[..., WORD])
        # Each token starts out knowing the one before it, which is what copying a run needs.
        before = torch.cat([torch.zeros_like(words[:, :1]), words[:, :-1]], 1)
        x = words + 0.5 * self.previous(before) + self.categories(source[..., CATEGORY])
        embedded: Tensor = x + self.roles(source[..., ROLE]) + self.slots(source[..., SLOT])
        return embedded

    def encoder_states(self, source: Tensor) -> Tensor:
        x, roles = self.embed_input(source), source[..., ROLE]
        in_context = (roles >= int(Role.FIELD_DOC)).long()
        bias = visible(roles, in_context)[:, None] + self._nearness(source)
        for attention, forward in zip(self.encoder_attention, self.encoder_forward, strict=True):
            x = forward(attention(x, bias)[0])
        states: Tensor = self.encoder_norm(x)
        return states

    def global_attention(self, states: Tensor, categories: Tensor) -> Tensor:
        """The paper's equation 14: each state times its token's Token Encoding."""
        weighted: Tensor = states * self.token_weights(categories)
        return weighted

    def _nearness(self, source: Tensor) -> Tensor:
        """Returns [heads, S, S]. The heads favour, in turn: just before, just after, near, all."""
        place = torch.arange(source.shape[1], device=source.device, dtype=torch.float32)
        ahead = place[None] - place[:, None]
        slopes = torch.tensor([[0.4, 2.0], [2.0, 0.4], [0.06, 0.06], [0.0, 0.0]])
        slopes = slopes.to(source.device, non_blocking=True)  # A plain copy makes a GPU wait.
        slopes = slopes.repeat(-(-self.shape.heads // 4), 1)[: self.shape.heads, :, None, None]
        return -(slopes[:, 0] * (-ahead).relu() + slopes[:, 1] * ahead.relu()).clamp(max=30)

    def embed_output(
        self, words: Tensor, positions: Tensor, slots: Tensor, topics: Tensor
    ) -> Tensor:
        """Embeds decoder inputs [B, T]; `topics` [B, T, D] are those of each token's slot."""
        x: Tensor = self.words(words) + self.positions(positions) + self.slots(slots) + 0.5 * topics
        return x

    def decode(self, target: Tensor, source: Tensor, memory: Memory) -> tuple[Tensor, Tensor]:
        """Runs the decoder over whole phrases, packed side by side in one row for each method.

        `target` is [B, T, 4]: the previous word, its position, the slot, and whether the phrase
        may see the context. Returns the states [B, T, D] and the bias that `copying` needs.
        """
        words, positions, slots, warm = target.unbind(-1)
        topics = memory.topics.gather(1, slots[..., None].expand(-1, -1, self.shape.width))
        x = self.embed_output(words, positions, slots, topics)
        place = torch.arange(target.shape[1], device=target.device)
        back = place[:, None] - place[None]
        own_phrase = as_bias((back >= 0) & (back <= positions[:, :, None]))[:, None]
        bias = visible(source[..., ROLE], warm)
        for attention, reading, forward in self.decoder_layers():
            x = forward(
                reading(attention(x, own_phrase)[0], memory.keys, memory.values, bias[:, None])
            )
        return self.decoder_norm(x), bias

    def decoder_layers(self) -> list[tuple[nn.Module, nn.Module, nn.Module]]:
        layers = (self.decoder_attention, self.decoder_reading, self.decoder_forward)
        return list(zip(*layers, strict=True))

    def word_logits(self, states: Tensor) -> Tensor:
        scaled = self.output(states) * (1.5 / self.shape.width**0.75)
        return nn.functional.linear(scaled, self.words.weight, self.word_bias)

    def copying(self, states: Tensor, pointers: Tensor, bias: Tensor) -> tuple[Tensor, Tensor]:
        """Returns the chance of copying [B, T, 1], and of each input token if so [B, T, S]."""
        scores = self.pointer(states) @ pointers.transpose(1, 2) * _POINTER_WIDTH**-0.5
        return self.copy_gate(states).float().sigmoid(), (scores.float() + bias).softmax(-1)

    def log_chances(
        self,
        states: Tensor,
        copying: tuple[Tensor, Tensor],
        source: Tensor,
        wanted: Tensor,
        picked: Tensor,
    ) -> Tensor:
        """Returns how likely the `wanted` words [B, T] are, at the `picked` flat indexes."""
        copy, pointed = copying
        copied = (pointed * (source[:, None, :, WORD] == wanted[..., None])).sum(-1)
        logits = self.word_logits(states.flatten(0, 1).index_select(0, picked)).float()
        words = wanted.flatten().index_select(0, picked)
        recalled = logits.log_softmax(-1).gather(1, words[:, None])[:, 0].exp()
        copied, copy = (one.flatten().index_select(0, picked) for one in (copied, copy))
        return (recalled + copy * (copied - recalled) + 1e-9).log()

    def judge(self, states: Tensor) -> Tensor:
        """Returns logits [B, T]: is the phrase, as far as this token, the method's own?"""
        logits: Tensor = self.judge_out(self.judge_hidden(states).relu())
        return logits[..., 0].float()
