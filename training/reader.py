"""Trains the reader, which says whether a resume shows a requirement, in which line and in which roles."""

import itertools
import random
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn
from training.data import Json, Pair, Row, Split
from training.engine import Engine
from training.networks import best_temperature, fit
from training.reader_graph import export
from training.reader_inputs import Array, Question, Questions, batch, padded
from training.reader_network import Reader, Scores
from training.retriever import supporting

BATCH = 48
DROPOUT = 0.15
MET, PARTIAL, MISSING, UNKNOWN = range(4)


@dataclass(slots=True)
class Example:
    pair: Pair
    row: Row
    question: Question
    supports: Array
    # 1 for each role that counts towards the years, 0 for one that does not, and -1 where that is not labelled.
    counts: Array


def read_examples(engine: Engine, pairs: list[Pair], questions: Questions) -> list[Example]:
    first_lines: dict[tuple[str, int], str] = {}
    for key, resume in engine.resumes().items():
        for chunk in resume["read"]["chunks"]:
            first_lines.setdefault((key, chunk["role"]), chunk["text"])

    def example(pair: Pair, row: Row, given: Json, question: Question) -> Example:
        counts = [-1.0] * len(given["roles"])
        if row.roles is not None:
            firsts = [first_lines.get((pair.resume, role), "") for role in range(len(counts) - 1)]
            counts[1:] = supporting(firsts, row.roles)
        return Example(pair, row, question, np.array(supporting(given["lines"], row.support)), np.array(counts))

    answers = engine.pairs("reader", [pair for pair in pairs if pair.rows], engine.with_labelled_rows)
    rows = (
        (pair, row, it) for pair, own in answers for row, it in zip(pair.rows, own, strict=True) if it and it["lines"]
    )
    examples = []
    while some := list(itertools.islice(rows, 5_000)):
        examples += [
            example(*it, question) for it, question in zip(some, questions.of([it[2] for it in some]), strict=True)
        ]
    return examples


def new_reader(examples: list[Example]) -> Reader:
    some = [example.question for example in examples[:: max(len(examples) // 2000, 1)]]
    samples = {name: np.vstack([it.tables[name] for it in some]) for name in ("words", "line_signals", "roles", "row")}
    samples["states"] = np.vstack([states for it in some for states in (it.requirement, it.lines[-1])])
    return Reader({name: torch.from_numpy(sample).float() for name, sample in samples.items()})


def loss(scores: Scores, examples: list[Example]) -> Tensor:
    supports, targets = padded([it.supports for it in examples]), torch.tensor([it.row.target for it in examples])
    counts = padded([it.counts + 1 for it in examples]) - 1
    supported, is_labelled = supports.sum(1) > 0, counts >= 0
    each = nn.functional.binary_cross_entropy_with_logits
    # The first quote matters most, so the best line has a loss of its own.
    first = -(scores.lines.log_softmax(1) + (supports - 1) * 1e4).logsumexp(1)[supported].sum()
    lines = each(scores.lines[supported], supports[supported], reduction="sum")
    roles = each(scores.roles[is_labelled], counts[is_labelled], reduction="sum")
    return nn.functional.cross_entropy(scores.statuses, targets) + (0.4 * first + 0.15 * lines + 0.3 * roles) / len(
        examples
    )


@torch.no_grad()
def read(reader: Reader, questions: list[Question]) -> list[Scores]:
    """The scores of each question, without padding."""
    order = sorted(range(len(questions)), key=lambda number: len(questions[number].requirement))
    scored = {}
    for start in range(0, len(order), BATCH):
        own = [questions[number] for number in order[start : start + BATCH]]
        for number, it, statuses, lines, roles in zip(order[start:], own, *reader(batch(own, reader)), strict=False):
            scored[number] = Scores(statuses, lines[: len(it.lines)], roles[: len(it.tables["roles"])])
    return [scored[number] for number in range(len(questions))]


def report(reader: Reader, examples: list[Example]) -> str:
    scores = read(reader, [example.question for example in examples])
    statuses, targets = torch.stack([it.statuses for it in scores]), torch.tensor([it.row.target for it in examples])
    lead = statuses[:, MET] - statuses[:, MISSING]
    proofs = [
        it.supports[int(own.lines.argmax())] for it, own in zip(examples, scores, strict=True) if it.row.target == MET
    ]
    figures = {
        "loss": nn.functional.cross_entropy(statuses, targets),
        "status": (statuses.argmax(1) == targets).float().mean(),
        "AUC of met against missing": (lead[targets == MET, None] > lead[targets == MISSING]).float().mean(),
        "first quote supports a true met": np.mean(proofs),
    }
    return ", ".join(f"{name} {value:.3f}" for name, value in figures.items())


def learn(reader: Reader, examples: list[Example], tune: list[Example], epochs: int) -> None:
    chance = random.Random(0)

    def batches() -> list[list[Example]]:
        """Rows of about one length make a batch, which then needs little padding."""
        ordered = sorted(examples, key=lambda it: len(it.question.requirement) + 3 * chance.random())
        own = [ordered[start : start + BATCH] for start in range(0, len(ordered), BATCH)]
        return chance.sample(own, len(own))

    def batch_loss(own: list[Example]) -> Tensor:
        return loss(reader(batch([it.question for it in own], reader, DROPOUT)), own)

    def after_epoch(epoch: int) -> None:
        print(f"reader, pass {epoch}: {report(reader, tune)}", flush=True)

    fit(reader, batches, batch_loss, epochs=epochs, rate=1.5e-3, decay=0.3, after_epoch=after_epoch)


def calibrate(reader: Reader, tune: list[Example]) -> None:
    """Makes the chances true on unseen texts, where the reader is less sure and fewer rows are met."""
    scores = torch.stack([it.statuses for it in read(reader, [example.question for example in tune])])
    targets = torch.tensor([example.row.target for example in tune])
    scores, last = scores / (temperature := best_temperature(scores, targets)), reader.status[-1]
    shift = torch.zeros(scores.shape[1])
    for _ in range(20):
        shift += (targets.bincount() / (scores + shift).softmax(1).sum(0)).log()
    last.weight.data, last.bias.data = last.weight.data / temperature, last.bias.data / temperature + shift


def train(engine: Engine, pairs: list[Pair], epochs: int = 2) -> None:
    examples = read_examples(engine, [pair for pair in pairs if pair.split != Split.TEST], Questions(engine.encoder))
    own, tune = ([it for it in examples if it.pair.split == split] for split in (Split.TRAIN, Split.TUNE))
    reader = new_reader(own)
    learn(reader, own, tune, epochs)
    calibrate(reader, tune)
    export(reader, tune[0].question)
