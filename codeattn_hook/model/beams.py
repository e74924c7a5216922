"""The bookkeeping of one step of beam search: Q phrases with K beams each, T tokens in."""

import torch
from torch import Tensor

from codeattn_hook.model.layers import BLOCKED
from codeattn_hook.model.vocabulary import END, PAD

_HOPELESS = 2.0


def advance(
    tokens: Tensor, scores: Tensor, past: Tensor, choices: Tensor, gains: Tensor
) -> tuple[Tensor, Tensor, Tensor]:
    """Returns `tokens` [Q, K, T], `scores` [Q, K] and `past`, one token on, best beam first.

    `choices` [Q, K, K] are each beam's best next tokens, and `gains` what they add to its score.
    `past` is whatever follows a beam about: it comes as [Q * K, ...] and goes as [Q, K, ...].
    """
    count, beams, _ = tokens.shape
    ended = has_ended(tokens)[..., None]
    stay = torch.where(torch.arange(beams, device=tokens.device) == 0, 0.0, BLOCKED)
    scores, picked = (scores[..., None] + torch.where(ended, stay, gains)).flatten(1).topk(beams)
    chosen = torch.where(ended, PAD, choices).flatten(1).gather(1, picked)
    # A beam that has fallen far behind a finished one is given up, which ends the search early.
    finished = torch.where(chosen <= END, scores, BLOCKED).amax(1, keepdim=True)
    chosen = torch.where((chosen > END) & (scores < finished - _HOPELESS), PAD, chosen)
    parents = (
        picked // beams + beams * torch.arange(count, device=tokens.device)[:, None]
    ).flatten()
    tokens = torch.cat([tokens.flatten(0, 1).index_select(0, parents), chosen.reshape(-1, 1)], 1)
    past = past.index_select(0, parents)
    return tokens.unflatten(0, (count, beams)), scores, past.unflatten(0, (count, beams))


def has_ended(tokens: Tensor) -> Tensor:
    """Marks the beams [Q, K] that are finished or given up."""
    last = tokens[:, :, -1]
    return (last == END) | (last == PAD)


def repeating(tokens: Tensor) -> Tensor:
    """Marks each token that, written next, would repeat the last token or a run of three."""
    padded = torch.cat([torch.zeros_like(tokens[..., :1]).expand(-1, -1, 2), tokens], 2)
    follows = (padded[..., :-2] == padded[..., -2:-1]) & (padded[..., 1:-1] == padded[..., -1:])
    return (follows | (tokens == tokens[..., -1:])).float()
