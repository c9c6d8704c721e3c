"""Trains the two models that compare a person with a job as a whole: the line of work, and the level."""

import torch
from torch import Tensor, nn
from training.data import Json, Pair, Split
from training.engine import Engine
from training.networks import Perceptron, Scale, best_temperature, fit, save, shuffled

# The texts' vectors are read through this few numbers, so that a model cannot learn the texts by heart.
WORDING = 4


class PairModel(nn.Module):
    def __init__(self, signals: int, dimensions: int, classes: int) -> None:
        super().__init__()
        self.wording, self.dropout = nn.Linear(dimensions, WORDING), nn.Dropout(0.3)
        self.head = Perceptron(signals + WORDING, 24, classes, dropout=0.1)

    def forward(self, signals: Tensor, wording: Tensor) -> Tensor:
        return self.head(torch.cat([signals, self.wording(self.dropout(wording))], 1))


def learn(name: str, answers: list[tuple[Pair, Json]], targets: Tensor) -> None:
    signals, wording = (torch.tensor([it[name][part] for _, it in answers]) for part in ("signals", "wording"))
    is_tune = torch.tensor([pair.split == Split.TUNE for pair, _ in answers])
    own, classes = (~is_tune).nonzero()[:, 0], int(targets.max()) + 1
    model, scale = PairModel(signals.shape[1], wording.shape[1], classes), Scale(signals)

    def loss(batch: Tensor) -> Tensor:
        return nn.functional.cross_entropy(model(scale(signals[own[batch]]), wording[own[batch]]), targets[own[batch]])

    fit(model, shuffled(len(own), 64), loss, epochs=5, rate=5e-3, decay=0.1)
    model.head.absorb(scale)
    scores, truth = model(signals[is_tune], wording[is_tune]).detach(), targets[is_tune]
    model.head.soften(best_temperature(scores, truth))
    correlation = torch.corrcoef(torch.stack([scores.softmax(1) @ torch.arange(classes).float(), truth.float()]))[0, 1]
    print(f"{name}: right for {(scores.argmax(1) == truth).float().mean():.3f}, correlation {correlation:.3f}")
    save(name, model)


def train(engine: Engine, pairs: list[Pair]) -> None:
    pairs = [pair for pair in pairs if pair.work is not None and pair.split != Split.TEST]
    answers = list(engine.pairs("standing", pairs, engine.as_listed))
    learn("work", answers, torch.tensor([pair.work for pair, _ in answers]))
    learn("level", answers, torch.tensor([pair.level for pair, _ in answers]) + 2)
