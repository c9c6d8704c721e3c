"""Trains the map that places a text by the kind of work that it speaks of.

A piece of work is an occupation of O*NET, a posting, or a role of a resume. It has titles and it has tasks, and the
map learns to put one view of it nearer to another view of it than to any other work's.
"""

import csv
import random
from collections import defaultdict
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn
from training.data import HELD_POSTINGS, HELD_RESUMES, read_lines, share
from training.encoder import DIMENSION
from training.engine import Engine
from training.networks import Perceptron, fit, save

WIDTH, HIDDEN = 128, 256
SHARPNESS = 12.0
# How many pieces of work of each origin are in a batch. Those of one origin are told apart from all the others.
BATCH = {"occupation": 256, "posting": 128, "role": 128}
MOST_TASKS = 8


@dataclass
class Work:
    titles: list[str]
    tasks: list[str]


class WorkSpace(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.map = Perceptron(DIMENSION, HIDDEN, WIDTH, dropout=0.2)

    def forward(self, vectors: Tensor) -> Tensor:
        return nn.functional.normalize(self.map(vectors))


def pieces_of_work(engine: Engine) -> dict[str, list[Work]]:
    occupations = read_lines(engine.corpus.folder / "vocabulary/onet-occupations.jsonl")
    postings = [it for key, it in engine.postings().items() if share(key) >= HELD_POSTINGS and it["read"]["title"]]
    resumes = [it["read"] for key, it in engine.resumes().items() if share(key) >= HELD_RESUMES]
    pieces = {
        "occupation": [Work([it["title"], *it["alternate_titles"]], it["tasks"]) for it in occupations],
        "posting": [Work([it["read"]["title"]], it["texts"]) for it in postings],
        "role": [
            Work(
                [role["title"]],
                [it["text"] for it in resume["chunks"] if it["role"] == number and it["kind"] == "statement"],
            )
            for resume in resumes
            for number, role in enumerate(resume["roles"])
            if role["title"]
        ],
    }
    for piece in pieces["posting"]:
        piece.tasks = [task for task in piece.tasks if task not in piece.titles]
    return {origin: [piece for piece in own if len(piece.tasks) >= 3] for origin, own in pieces.items()}


def title_precision(engine: Engine, model: nn.Module) -> float:
    """The mean average precision on job titles whose likeness people have labelled."""

    def table(name: str) -> list[list[str]]:
        with (engine.corpus.folder / "eval/titles" / name).open(encoding="utf-8") as file:
            return list(csv.reader(file, delimiter="\t"))

    def placed(rows: list[list[str]]) -> Tensor:
        return torch.as_tensor(model(torch.from_numpy(engine.encoder.vectors([title for _, title in rows]))))

    queries, titles, alike = table("queries.tsv"), table("corpus_documents.tsv"), defaultdict(set)
    for query, _, title, _ in table("annotations.tsv"):
        alike[query].add(title)
    precisions = []
    for (query, _), order in zip(queries, (placed(queries) @ placed(titles).T).argsort(descending=True), strict=True):
        hits = np.array([titles[number][0] in alike[query] for number in order.tolist()])
        precisions.append((hits.cumsum() / np.arange(1, len(hits) + 1))[hits].mean())
    return float(np.mean(precisions))


def train(engine: Engine, steps: int = 2500) -> None:
    pieces, chance = pieces_of_work(engine), random.Random(0)
    texts = sorted({text for own in pieces.values() for piece in own for text in piece.titles + piece.tasks})
    rows, vectors = {text: row for row, text in enumerate(texts)}, torch.from_numpy(engine.encoder.vectors(texts))
    model = WorkSpace()

    def tasks(piece: Work) -> list[str]:
        return chance.choices(piece.tasks, k=chance.randint(1, MOST_TASKS))

    def placed(views: list[list[str]]) -> Tensor:
        sizes = torch.tensor([len(view) for view in views])
        members = torch.tensor([rows[text] for view in views for text in view])
        means = nn.functional.embedding_bag(members, vectors, sizes.cumsum(0) - sizes)
        return torch.as_tensor(model(nn.functional.normalize(means)))

    def loss(_: int) -> Tensor:
        batch = [piece for origin, size in BATCH.items() for piece in chance.sample(pieces[origin], size)]
        titles = [[chance.choice(piece.titles)] for piece in batch]
        others = [[chance.choice(it.titles)] if it.titles[1:] and chance.random() < 0.4 else tasks(it) for it in batch]
        scores, own = SHARPNESS * placed(titles) @ placed(others).T, torch.arange(len(batch))
        return nn.functional.cross_entropy(scores, own) + nn.functional.cross_entropy(scores.T, own)

    def after_epoch(_: int) -> None:
        before, after = title_precision(engine, nn.Identity()), title_precision(engine, model)
        print(f"work space: precision on job titles {after:.3f}; the embeddings alone give {before:.3f}", flush=True)

    fit(model, lambda: range(steps), loss, epochs=1, rate=3e-3, decay=0.05, after_epoch=after_epoch)
    save("work_space", model)
