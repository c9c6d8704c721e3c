"""Trains the retriever, which ranks a resume's lines by how likely each is to support a requirement."""

import functools
from dataclasses import dataclass, replace

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence
from training.data import Pair, Split, mostly_the_same
from training.encoder import DIMENSION
from training.engine import Engine
from training.networks import Perceptron, Scale, fit, save, shuffled

# Cosines differ by tenths, so the bilinear part needs this gain to learn as fast as the rest.
GAIN = 4.0
is_same_line = functools.cache(mostly_the_same)


@dataclass
class Examples:
    """Padded to the longest resume. `asks` and `lines` are rows of a table of vectors."""

    asks: Tensor
    lines: Tensor
    signals: Tensor
    is_line: Tensor
    supports: Tensor


class Retriever(nn.Module):
    def __init__(self, signals: int) -> None:
        super().__init__()
        self.query, self.by_signals = nn.Linear(DIMENSION, DIMENSION, bias=False), Perceptron(signals, 24, 1)
        nn.init.zeros_(self.query.weight)

    def forward(self, asks: Tensor, lines: Tensor, signals: Tensor) -> Tensor:
        return (GAIN * lines @ self.query(asks)[..., None] + self.by_signals(signals)).squeeze(-1)


def supporting(lines: list[str], support: list[str]) -> list[bool]:
    """Our own labels name the engine's lines exactly. Others cut the resume a little differently."""
    inexact = [span for span in support if span not in lines]
    return [line in support or any(is_same_line(line, span) for span in inexact) for line in lines]


def read_examples(engine: Engine, pairs: list[Pair], rows: dict[str, int]) -> Examples:
    """Adds each text that it meets to `rows`."""
    pairs = [replace(it, rows=[row for row in it.rows if row.support]) for it in pairs]
    asks, lines, signals, supports = [], [], [], []
    for pair, answers in engine.pairs("retriever", [pair for pair in pairs if pair.rows], engine.with_labelled_rows):
        for row, answer in zip(pair.rows, answers, strict=True):
            if answer and any(own := supporting(answer["lines"], row.support)):
                asks.append(rows.setdefault(answer["requirement"], len(rows)))
                lines.append(torch.tensor([rows.setdefault(text, len(rows)) for text in answer["lines"]]))
                signals.append(torch.tensor(answer["signals"]))
                supports.append(torch.tensor(own))
    is_line = [torch.ones_like(own) for own in supports]
    return Examples(torch.tensor(asks), *(pad_sequence(it, True) for it in (lines, signals, is_line, supports)))


def train(engine: Engine, pairs: list[Pair], epochs: int = 3) -> None:
    rows: dict[str, int] = {}
    own, tune = (
        read_examples(engine, [it for it in pairs if it.split == split], rows) for split in (Split.TRAIN, Split.TUNE)
    )
    vectors = torch.from_numpy(engine.encoder.vectors(list(rows)))
    model, scale = Retriever(own.signals.shape[2]), Scale(own.signals[own.is_line])

    def scores(examples: Examples, batch: Tensor) -> tuple[Tensor, Tensor]:
        longest = int(examples.is_line[batch].sum(1).max())
        lines, signals, is_line, supports = (
            it[batch, :longest] for it in (examples.lines, examples.signals, examples.is_line, examples.supports)
        )
        scored = model(vectors[examples.asks[batch]], vectors[lines], scale(signals))
        return scored.masked_fill(~is_line, -1e4), supports

    def loss(batch: Tensor) -> Tensor:
        scored, supports = scores(own, batch)
        return -((scored.log_softmax(1) * supports).sum(1) / supports.sum(1)).mean()

    def after_epoch(epoch: int) -> None:
        batches = (scores(tune, batch) for batch in torch.arange(len(tune.asks)).split(256))
        places = torch.cat(
            [supports.gather(1, scored.argsort(descending=True)).int().argmax(1) for scored, supports in batches]
        )
        shares = ", ".join(f"in the first {count} for {(places < count).float().mean():.3f}" for count in (1, 12))
        print(f"retriever, pass {epoch}: a supporting line is {shares}", flush=True)

    fit(model, shuffled(len(own.asks), 64), loss, epochs=epochs, rate=4e-3, decay=0.3, after_epoch=after_epoch)
    model.by_signals.absorb(scale)
    model.query.weight.data *= GAIN
    save("retriever", model)
