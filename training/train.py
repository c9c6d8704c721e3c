"""Fits weights.json and common_words.txt in crates/jobfit-engine/data.

Usage: python -m training.train DATA_FOLDER

DATA_FOLDER holds postings.jsonl and more-resumes.jsonl; the labels are training/labels.jsonl. Each model reads the
output of the ones before it, so build and run again until the figures stop moving. They are cross-validated by resume,
with the held-out resumes' postings left out of the training too.
"""

import argparse
import json
import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from training.labelled_pairs import ROOT, Json, Pair, evaluate, read_pairs, read_texts, same_requirement

Array = NDArray[np.float64]
FOLDS = 11
DIMENSION_SCALE = 60
TARGETS = {"met": 1.0, "partial": 0.5, "missing": 0.0}
# A stem in fewer postings than this is simply rare.
MIN_POSTINGS = 8


@dataclass
class Example:
    pair: Pair
    signals: dict[str, float]
    target: float
    # Signals on one scale of their own, which are not standardised one by one.
    dimensions: list[float] = field(default_factory=list)


def fit_ridge(x: Array, y: Array, penalty: Array) -> Array:
    return np.asarray(np.linalg.solve(x.T @ x + penalty, x.T @ y), dtype=np.float64)


def fit_logistic(x: Array, y: Array, penalty: Array) -> Array:
    weights = np.zeros(x.shape[1])
    for _ in range(25):
        chance = 1 / (1 + np.exp(-x @ weights))
        hessian = x.T @ (x * (chance * (1 - chance))[:, None]) + penalty
        weights -= np.linalg.solve(hessian, x.T @ (chance - y) + penalty @ weights)
    return weights


def train(name: str, examples: list[Example], fit: Callable[[Array, Array, Array], Array], strength: float) -> Json:
    """Prints the cross-validated figure, and returns the model that is fitted on everything."""
    names = list(examples[0].signals)
    raw = np.array([[example.signals[signal] for signal in names] for example in examples])
    centre, spread = raw.mean(axis=0), raw.std(axis=0) + 1e-6
    dimensions = np.array([example.dimensions for example in examples]) * DIMENSION_SCALE
    x = np.column_stack([np.ones(len(raw)), (raw - centre) / spread, dimensions])
    y = np.array([example.target for example in examples])
    penalty = np.diag([1e-9] + [strength] * (x.shape[1] - 1))

    resumes = sorted({example.pair.resume for example in examples})
    fold = np.array([resumes.index(example.pair.resume) % FOLDS for example in examples])
    postings = np.array([example.pair.posting for example in examples])
    unseen = np.zeros(len(y))
    for held_out in range(FOLDS):
        test = fold == held_out
        rest = ~test & ~np.isin(postings, postings[test])
        unseen[test] = x[test] @ fit(x[rest], y[rest], penalty)
    better = y[:, None] - y[None, :] >= 1
    agreement = (unseen[:, None] > unseen[None, :])[better].mean()
    print(f"{name}: {len(y)} examples; of two with different labels, the better scores higher in {agreement:.3f}")

    weights = fit(x, y, penalty)
    slopes = weights[1 : len(names) + 1] / spread
    return {
        "bias": round(float(weights[0] - slopes @ centre), 4),
        "weights": {signal: round(float(slope), 4) for signal, slope in zip(names, slopes, strict=True)},
        "dimensions": [round(float(weight * DIMENSION_SCALE), 2) for weight in weights[len(names) + 1 :]],
    }


def requirement_examples(pairs: list[Pair]) -> list[Example]:
    examples = []
    for pair in pairs:
        for row, signals in zip(pair.verdict["requirements"], pair.verdict["signals"]["shown"], strict=True):
            labels = [label for label in pair.requirements if same_requirement(row["text"], label["quote"])]
            if signals and len(labels) == 1 and labels[0]["kind"] == "hard" and labels[0]["status"] in TARGETS:
                examples.append(Example(pair, signals, TARGETS[labels[0]["status"]]))
    return examples


def common_words(pairs: list[Pair]) -> str:
    """One line for each rarity, from 0.1 for a stem that very many postings ask for up to 0.9."""
    stems = {pair.posting: set(pair.verdict["signals"]["stems"]) for pair in pairs}
    by_rarity = defaultdict(list)
    for stem, postings in sorted(Counter(stem for own in stems.values() for stem in own).items()):
        if postings >= MIN_POSTINGS:
            rarity = math.log(len(stems) / postings) / math.log(len(stems) / MIN_POSTINGS)
            by_rarity[min(max(round(0.9 * rarity, 1), 0.1), 0.9)].append(stem)
    return "".join(f"{rarity} {' '.join(own)}\n" for rarity, own in sorted(by_rarity.items()))


def write_models(pairs: list[Pair]) -> None:
    pairs = [pair for pair in pairs if "signals" in pair.verdict]

    work = [Example(pair, pair.verdict["signals"]["work"], pair.grade) for pair in pairs]
    grade = [
        Example(pair, pair.verdict["signals"]["grade"], pair.grade, pair.verdict["signals"]["shared_meaning"])
        for pair in pairs
    ]
    models = {
        "work": train("work", work, fit_ridge, 30),
        "shown": train("shown", requirement_examples(pairs), fit_logistic, 12),
        "grade": train("grade", grade, fit_ridge, 40),
    }
    # One number a line, except in the long lists.
    text = re.sub(r"\[[^]]*]", lambda numbers: "".join(numbers[0].split()), json.dumps(models, indent=2))
    (ROOT / "crates/jobfit-engine/data/weights.json").write_text(text + "\n", encoding="utf-8")
    (ROOT / "crates/jobfit-engine/data/common_words.txt").write_text(common_words(pairs), encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--bin", type=Path, default=ROOT / "target/release/jobfit")
    args = parser.parse_args()
    postings = read_texts(args.data / "postings.jsonl")
    pairs = read_pairs(ROOT / "training/labels.jsonl", postings)
    evaluate(args.bin, pairs, read_texts(args.data / "more-resumes.jsonl"), postings)
    write_models(pairs)


if __name__ == "__main__":
    main()
