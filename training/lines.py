"""Trains the line classifier, which says what each passage of a posting is."""

import itertools
import random
from collections import Counter
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_sequence, unpack_sequence
from training.data import LABELS, Json, Pair, Split, read_fiction, read_lines, split_of_posting
from training.engine import Engine
from training.networks import Perceptron, fit, save

# Required, preferred, trait, condition, a preferred trait or condition, duty, heading, benefit and other.
CLASSES = "RPTCUDHBO"
ASKS = 5
UNLABELLED = -100
# A feature is learned if this many postings have it.
MIN_POSTINGS = 7
WIDTH, LINE_WIDTH, CONTEXT_WIDTH = 24, 64, 40
# The share of a line's features that each step hides, so that it learns to do without any one word.
FEATURE_DROPOUT = 0.25
BATCH = 12


@dataclass
class Labelled:
    source: str
    text: str
    # The start, the end and the class of each labelled piece.
    spans: list[tuple[int, int, str]]

    @staticmethod
    def of_lines(source: str, lines: list[tuple[str, str]]) -> "Labelled":
        """Each line comes with its class, and ends in whatever parts it from the next."""
        ends = list(itertools.accumulate(len(line) for _, line in lines))
        spans = [(end - len(line), end, letter) for (letter, line), end in zip(lines, ends, strict=True) if letter]
        return Labelled(source, "".join(line for _, line in lines), spans)


@dataclass
class Example:
    source: str
    features: list[Json]
    targets: Tensor


class Classifier(nn.Module):
    def __init__(self, known: list[int]) -> None:
        super().__init__()
        self.rows = {feature: row for row, feature in enumerate(known)}
        self.embedding = nn.EmbeddingBag(len(known), WIDTH, mode="sum")
        nn.init.normal_(self.embedding.weight, std=0.03)
        self.line, self.dropout = nn.Linear(2 * WIDTH, LINE_WIDTH), nn.Dropout(0.25)
        self.context = nn.GRU(LINE_WIDTH, CONTEXT_WIDTH, bidirectional=True)
        self.head = Perceptron(LINE_WIDTH + 2 * CONTEXT_WIDTH, 48, len(CLASSES))

    def bags(self, example: Example) -> tuple[Tensor, Tensor, Tensor]:
        """The rows and weights of all its features, and how many each bag has. A line has two bags."""
        bags = [line[name] for line in example.features for name in ("words", "marks")]
        known = [[self.rows[feature] for feature in bag if feature in self.rows] for bag in bags]
        weights = [len(bag) ** -0.5 for bag, rows in zip(bags, known, strict=True) for _ in rows]
        return torch.tensor(list(itertools.chain(*known))), torch.tensor(weights), torch.tensor(list(map(len, known)))

    def forward(self, postings: list[tuple[Tensor, Tensor, Tensor]]) -> Tensor:
        rows, weights, sizes = (torch.cat(parts) for parts in zip(*postings, strict=True))
        weights = nn.functional.dropout(weights, FEATURE_DROPOUT, self.training)
        bags = self.embedding(rows, sizes.cumsum(0) - sizes, weights).reshape(-1, 2 * WIDTH)
        lines = self.dropout(self.line(bags).relu())
        packed = pack_sequence(lines.split([len(sizes) // 2 for *_, sizes in postings]), enforce_sorted=False)
        context = torch.cat(unpack_sequence(self.context(packed)[0]))
        return self.head(torch.cat([lines, self.dropout(context)], 1))


def retyped(posting: Labelled, asides: list[tuple[str, str]], chance: random.Random) -> Labelled:
    """The posting cut short and set in another way, as a person or another site would paste it.

    Some of `asides`, which are sentences of other postings that ask for nothing, are put between its lists.
    """
    bullet, joint = chance.choice([("- ", "\n"), ("- ", "\n"), ("", "\n"), ("", "\n"), ("", "")])
    keep, colon = chance.choice([0.2, 0.4, 0.7]), chance.choice(["", ":"])
    lines: list[tuple[str, str]] = []

    def add_asides() -> None:
        own = chance.sample(asides, chance.choice([0, 0, 0, 0, 1, 2]))
        lines.extend((letter, ("" if number else "\n") + text + " ") for number, (letter, text) in enumerate(own))
        lines.append(("", "\n"))

    is_listed = follows_heading = False
    for number, (start, end, letter) in enumerate(posting.spans):
        text = posting.text[start:end].strip().lstrip("-•* ")
        if letter == "H":
            if not follows_heading:
                add_asides()
            lines.append((letter, f"{text.rstrip(':')}{colon if len(text) < 40 else ':'}\n"))
        elif number == 0 or follows_heading or chance.random() < keep:
            lines.append((letter, f"{bullet}{text}{joint}" if is_listed and letter != "O" else f"{text}\n"))
        follows_heading = letter == "H"
        is_listed |= follows_heading
    add_asides()
    return Labelled.of_lines(posting.source, lines)


def asides_of(postings: list[Labelled]) -> list[tuple[str, str]]:
    pieces = ((letter, it.text[start:end].strip().lstrip("-•* ")) for it in postings for start, end, letter in it.spans)
    return [(letter, text) for letter, text in pieces if letter in "OB" and text.endswith(".") and len(text) < 120]


def read_examples(engine: Engine, postings: list[Labelled]) -> list[Example]:
    examples = []
    for posting, passages in zip(postings, engine.ask([{"passages": it.text} for it in postings]), strict=True):
        letters = np.full(len(posting.text.encode()), -1)
        for start, end, letter in posting.spans:
            letters[len(posting.text[:start].encode()) : len(posting.text[:end].encode())] = CLASSES.index(letter)
        targets = []
        for span, _ in passages:
            own = letters[span["start"] : span["end"]]
            targets.append(np.bincount(own[own >= 0]).argmax() if (own >= 0).any() else UNLABELLED)
        if passages:
            examples.append(Example(posting.source, [features for _, features in passages], torch.tensor(targets)))
    return examples


def with_rows_verdicts(postings: list[Labelled], pairs: list[Pair]) -> list[Labelled]:
    """Whoever tried to find a requirement in a resume knows best whether a resume can show it."""
    votes: Counter[tuple[str, str]] = Counter()
    for pair in pairs:
        for row in pair.rows:
            votes[pair.posting, row.quote] += {"unknown": -1, "not a requirement": 0}.get(row.status, 1)

    def corrected(posting: Labelled, start: int, end: int, letter: str) -> tuple[int, int, str]:
        vote = votes[posting.source, posting.text[start:end]]
        changes = {"T": "R", "C": "R", "U": "P"} if vote > 0 else {"R": "T", "P": "U"} if vote < 0 else {}
        return start, end, changes.get(letter, letter)

    return [Labelled(it.source, it.text, [corrected(it, *span) for span in it.spans]) for it in postings]


def labelled_postings(engine: Engine) -> tuple[list[Labelled], list[Labelled]]:
    """The real and the fictional. A fictional line is its class, a bar and its text; a backslash joins the next on."""
    labels = read_lines(LABELS / "lines.jsonl")
    real = [Labelled(it["posting"], engine.corpus.postings[it["posting"]], it["lines"]) for it in labels]
    fictional = [
        Labelled.of_lines(key, [(line[:1], (line[2:] + "\n").replace("\\\n", " ")) for line in text.splitlines()])
        for key, text in read_fiction("postings.txt").items()
    ]
    return with_rows_verdicts(real, engine.corpus.pairs()), fictional


def known_features(examples: list[Example]) -> list[int]:
    def features(example: Example) -> set[int]:
        return {feature for line in example.features for feature in line["words"] + line["marks"]}

    counts = Counter(feature for example in examples for feature in features(example))
    return sorted(feature for feature, count in counts.items() if count >= MIN_POSTINGS)


@torch.no_grad()
def report(model: Classifier, examples: list[Example]) -> str:
    chances = model([model.bags(example) for example in examples]).softmax(1)
    targets = torch.cat([example.targets for example in examples])
    chances, targets = chances[targets >= 0], targets[targets >= 0]
    listed, is_ask, is_checkable = chances[:, :ASKS].sum(1) >= 0.5, targets < ASKS, targets < 2
    figures = {
        "precision": is_ask[listed],
        "recall of checkable": listed[is_checkable],
        "need": ((chances[:, 1] > chances[:, 0]) == (targets == 1))[is_checkable],
        "class": chances.argmax(1) == targets,
    }
    return ", ".join(f"{name} {right.float().mean():.3f}" for name, right in figures.items())


def train(engine: Engine, epochs: int = 4) -> None:
    real, fictional = labelled_postings(engine)
    own = {split: [it for it in real if split_of_posting(it.source) == split] for split in Split}
    chance, postings = random.Random(0), own[Split.TRAIN] + fictional
    examples = read_examples(engine, postings)
    model = Classifier(known_features(examples))
    # The fictional postings are few, and the only ones that are as short as a person types them.
    examples += examples[-len(fictional) :]
    asides = asides_of(postings + 4 * fictional)
    examples += read_examples(engine, [retyped(posting, asides, chance) for posting in 2 * postings + fictional])
    # Postings of about one length make a batch, since the recurrent layer takes a step for each line of the longest.
    examples.sort(key=lambda example: len(example.targets))
    bags, tune = [model.bags(example) for example in examples], read_examples(engine, own[Split.TUNE])

    def batches() -> list[Tensor]:
        by_length = (torch.arange(len(examples)) + 40 * BATCH * torch.rand(len(examples))).argsort().split(BATCH)
        return chance.sample(by_length, len(by_length))

    def loss(batch: Tensor) -> Tensor:
        targets = torch.cat([examples[number].targets for number in batch])
        scores = model([bags[number] for number in batch])
        return nn.functional.cross_entropy(scores, targets, reduction="sum") / (30 * BATCH)

    def after_epoch(epoch: int) -> None:
        print(f"lines, pass {epoch}: {report(model, tune)}", flush=True)

    fit(model, batches, loss, epochs=epochs, rate=6e-3, decay=0.1, after_epoch=after_epoch)
    save("lines", model, known=np.array(list(model.rows), np.uint32))
