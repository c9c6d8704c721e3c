"""Turns the engine's input for the reader into tensors, as src/services/models/reader.rs does."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from training.data import Json
from training.encoder import DIMENSION, Encoder
from training.reader_network import LINE_TOKENS, MATCH_SIGNALS, REQUIREMENT_TOKENS, Inputs, Reader

Array = NDArray[Any]
WORD_SIGNALS = 14


@dataclass(slots=True)
class Question:
    """It holds arrays, since a hundred thousand small tensors take several times the memory."""

    requirement: Array
    lines: list[Array]
    tables: dict[str, Array]


def nearest(requirement: Array, lines: list[Array]) -> Array:
    """The twin of the network's `nearest`. Nothing in it is learned, so training works it out once."""
    ours, theirs = requirement.astype(np.float32), np.concatenate(lines, dtype=np.float32)
    cosines = ours @ theirs.T / np.outer(np.linalg.norm(ours, axis=1), np.linalg.norm(theirs, axis=1))
    starts = np.cumsum([0, *map(len, lines[:-1])])
    return np.maximum.reduceat(cosines, starts, axis=1).clip(min=0)


class Questions:
    """Holds each text's states once, however many questions it is in."""

    def __init__(self, encoder: Encoder) -> None:
        self.encoder = encoder
        self.known: dict[str, tuple[Array, list[int]]] = {}

    def of(self, inputs: list[Json]) -> list[Question]:
        texts = sorted({text for it in inputs for text in [it["requirement"], *it["lines"]]} - self.known.keys())
        for text, encoded in zip(texts, self.encoder.encoded(texts), strict=True):
            # The marks at a text's ends belong to no word.
            starts = [-1, *(len(text[:start].encode()) for start in encoded.starts[1:-1]), -1]
            self.known[text] = encoded.states[:REQUIREMENT_TOKENS], starts[:REQUIREMENT_TOKENS]
        return [self._question(it) for it in inputs]

    def _question(self, given: Json) -> Question:
        states, starts = self.known[given["requirement"]]
        lines = [self.known[text][0][:LINE_TOKENS] for text in given["lines"]]
        spans = given["word_spans"]
        words = [next((n for n, it in enumerate(spans) if it["start"] <= start < it["end"]), -1) for start in starts]

        def by_token(name: str, width: int) -> Array:
            return np.array([*given[name], [0] * width], np.float32)[words]

        tables = {name: np.array(given[name], np.float32) for name in ("line_signals", "roles", "row")}
        tables["words"] = by_token("words", WORD_SIGNALS)
        tables["matches"] = by_token("matches", MATCH_SIGNALS * len(lines)).reshape(len(words), -1, MATCH_SIGNALS)
        tables["line_roles"] = np.eye(len(given["roles"]), dtype=np.float32)[given["line_roles"]]
        tables["nearest"] = nearest(states, lines)
        return Question(states, lines, tables)


def padded(arrays: Sequence[Array]) -> Tensor:
    """Stacks arrays, with zeros after each in every dimension."""
    stack = np.zeros((len(arrays), *np.max([array.shape for array in arrays], 0)), arrays[0].dtype)
    for number, array in enumerate(arrays):
        stack[number][tuple(map(slice, array.shape))] = array
    return torch.from_numpy(stack).float()


def batch(questions: list[Question], reader: Reader, dropout: float = 0.0) -> Inputs:
    """`dropout` hides the same dimensions of every state, which is cheap and keeps like tokens alike."""
    kept = torch.nn.functional.dropout(torch.ones(DIMENSION), dropout)
    lengths = padded([np.array([len(line) for line in it.lines]) for it in questions])
    line_mask = torch.arange(int(lengths.max())) < lengths[..., None]
    # Only real tokens are projected, since padding is half of the whole.
    states = torch.from_numpy(np.concatenate([line for it in questions for line in it.lines]))
    projected, slots = reader.project(states.float().mul_(kept)), line_mask.flatten().nonzero()[:, 0]
    lines = projected.new_zeros(line_mask.numel(), projected.shape[1]).index_copy_(0, slots, projected)
    return Inputs(
        requirement=padded([it.requirement for it in questions]) * kept,
        token_mask=padded([np.ones(len(it.requirement)) for it in questions]),
        lines=lines.unflatten(0, line_mask.shape),
        line_mask=line_mask.float(),
        role_mask=padded([np.ones(len(it.tables["roles"])) for it in questions]),
        **{name: padded([it.tables[name] for it in questions]) for name in questions[0].tables},
    )
