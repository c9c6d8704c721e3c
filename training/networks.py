"""What the small networks share: the layers that the engine can run, a training loop and the file format."""

import math
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import numpy as np
import torch
from numpy.typing import NDArray
from safetensors.numpy import save_file
from torch import Tensor, nn
from training.data import ROOT

MODELS = ROOT / "crates/jobfit-engine/data/models"
Batch = TypeVar("Batch")


class Perceptron(nn.Module):
    """The twin of the engine's Perceptron."""

    def __init__(self, inputs: int, hidden: int, outputs: int, dropout: float = 0.0) -> None:
        super().__init__()
        self.direct, self.hidden = nn.Linear(inputs, outputs), nn.Linear(inputs, hidden)
        self.output, self.dropout = nn.Linear(hidden, outputs), nn.Dropout(dropout)

    def forward(self, x: Tensor) -> Tensor:
        return self.direct(x) + self.output(self.dropout(self.hidden(x).relu()))

    @torch.no_grad()
    def absorb(self, scale: "Scale") -> None:
        """Makes the layer take raw signals as its first inputs, where it was trained on scaled ones."""
        for layer in (self.direct, self.hidden):
            own = layer.weight[:, : len(scale.spread)]
            own /= scale.spread
            layer.bias -= own @ scale.centre

    @torch.no_grad()
    def soften(self, temperature: float) -> None:
        for parameter in [*self.direct.parameters(), *self.output.parameters()]:
            parameter /= temperature


class Scale:
    """Gives each signal a mean of 0 and a spread of about 1."""

    # A rare flag would otherwise be blown up.
    LEAST_SPREAD = 0.1

    def __init__(self, signals: Tensor) -> None:
        self.centre, self.spread = signals.mean(0), signals.std(0).clamp(min=self.LEAST_SPREAD)

    def __call__(self, signals: Tensor) -> Tensor:
        return (signals - self.centre) / self.spread


def fit(
    model: nn.Module,
    batches: Callable[[], Sequence[Batch]],
    loss: Callable[[Batch], Tensor],
    *,
    epochs: int,
    rate: float,
    decay: float,
    after_epoch: Callable[[int], None] = lambda _: None,
) -> None:
    """AdamW, with a rate that rises for a moment and then falls to nothing. `batches` gives one pass's worth."""
    matrices = [parameter for parameter in model.parameters() if parameter.dim() > 1]
    others = [parameter for parameter in model.parameters() if parameter.dim() <= 1]
    groups = [{"params": matrices, "weight_decay": decay}, {"params": others, "weight_decay": 0.0}]
    optimiser = torch.optim.AdamW(groups, fused=True)
    for epoch in range(epochs):
        model.train()
        own = batches()
        for step, batch in enumerate(own, 1):
            progress = (epoch + step / len(own)) / epochs
            for group in optimiser.param_groups:
                group["lr"] = rate * min(progress / 0.04, (1 - progress) / 0.96)
            optimiser.zero_grad()
            loss(batch).backward()
            nn.utils.clip_grad_norm_(model.parameters(), 1.0)
            optimiser.step()
        model.eval()
        with torch.no_grad():
            after_epoch(epoch + 1)


def shuffled(count: int, size: int) -> Callable[[], Sequence[Tensor]]:
    return lambda: torch.randperm(count).split(size)


def best_temperature(scores: Tensor, targets: Tensor) -> float:
    """What to divide a network's scores by, so that its chances are true on data that it was not trained on."""
    candidates = [math.exp(step / 40) for step in range(-20, 41)]
    return min(candidates, key=lambda it: float(nn.functional.cross_entropy(scores / it, targets)))


def save(name: str, model: nn.Module, **more: NDArray[Any]) -> None:
    halves = {key: value.numpy().astype(np.float16) for key, value in model.state_dict().items()}
    save_file(halves | more, MODELS / f"{name}.safetensors")
