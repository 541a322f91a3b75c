"""The machine that a model runs on."""

import os

import torch

# Where the processor lacks these instructions, bf16 is several times slower than fp32.
CPU_BF16 = not torch.cuda.is_available() and bool(torch.cpu.get_capabilities().get("avx512_bf16"))


def describe_hardware(processes: int, device: str) -> str:
    machine = torch.cuda.get_device_name() if device == "cuda" else f"a CPU with {os.cpu_count()} cores"
    return machine if processes == 1 else f"{machine}, in {processes} processes"
