"""Chooses between bf16 and 32 bits. Emulating bf16 is many times slower than 32 bits."""

import torch


def has_bf16(device: torch.device) -> bool:
    """Returns whether the device multiplies bf16 matrices in hardware."""
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return bool(torch.cpu._is_avx512_bf16_supported())


def autocast(device: torch.device) -> torch.autocast:
    """Returns a context in which a network runs in bf16 if the device has it."""
    return torch.autocast(device.type, torch.bfloat16, enabled=has_bf16(device))
