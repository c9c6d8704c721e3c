"""The texts and their labels. training/README.md describes both."""

import json
import re
import unicodedata
import zlib
from dataclasses import dataclass, field
from enum import Enum
from pathlib import Path
from typing import Any

Json = dict[str, Any]
ROOT = Path(__file__).resolve().parent.parent
# The day on which the labels count years.
LABELLED_ON = "2026-01-15"
LABELS = ROOT / "training/labels"
FICTION = ROOT / "training/fiction"
# In the order of the engine's Status.
STATUSES = ["met", "partial", "missing", "unknown"]
SHORT_STATUSES = {"m": "met", "p": "partial", "x": "missing", "u": "unknown", "n": "not a requirement"}
# Of each hundred resumes, this many are held out of the networks' training, and the first few of those out of
# everything.
HELD_RESUMES, TEST_RESUMES = 18, 6
HELD_POSTINGS, TEST_POSTINGS = 22, 8
AS_TYPED = {
    **dict.fromkeys([0xA0, *range(0x2000, 0x200B), 0x202F, 0x205F, 0x3000], " "),
    **dict.fromkeys([0xAD, 0x200B, 0x2060, 0xFEFF]),
}


class Split(Enum):
    TRAIN = "train"
    # Calibrates the networks, and fits whatever reads their output.
    TUNE = "tune"
    TEST = "test"


@dataclass
class Row:
    quote: str
    status: str
    # The resume's lines that a recruiter would accept as a quote for it, the best first.
    support: list[str]
    # For a row that asks for years, where the first line of each role that counts towards them is labelled.
    roles: list[str] | None = None

    @property
    def target(self) -> int:
        """A row that is no requirement should cost nothing, like one that no resume can show."""
        return STATUSES.index(self.status if self.status in STATUSES else "unknown")


@dataclass
class Pair:
    resume: str
    posting: str
    rows: list[Row] = field(default_factory=list)
    grade: int | None = None
    # From 0 for another line of work to 2 for the person's own.
    work: int | None = None
    # From -2 for a job well below the person to 2 for one well above.
    level: int | None = None
    # The text of a posting that was written for this resume, and so is in no other pair.
    invented: str | None = None

    @property
    def split(self) -> Split | None:
        """None for a pair that would carry a held-out text into the training, or the other way round."""
        is_held = share(self.resume) < HELD_RESUMES
        if not self.invented and is_held != (share(self.posting) < HELD_POSTINGS):
            return None
        return Split.TRAIN if not is_held else Split.TEST if share(self.resume) < TEST_RESUMES else Split.TUNE


def share(text_id: str) -> int:
    return zlib.crc32(text_id.encode()) % 100


def split_of_posting(posting: str) -> Split:
    return (
        Split.TEST if share(posting) < TEST_POSTINGS else Split.TUNE if share(posting) < HELD_POSTINGS else Split.TRAIN
    )


def read_lines(path: Path) -> list[Json]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").split("\n") if line.strip()]


def read_texts(*paths: Path) -> dict[str, str]:
    return {row["id"]: row["text"] for path in paths for row in read_lines(path)}


def read_fiction(name: str) -> dict[str, str]:
    """Each text of the file stands under a line `=== ID`."""
    pieces = re.split(r"^=== (\S+)\n", (FICTION / name).read_text(encoding="utf-8"), flags=re.MULTILINE)
    return {text_id: text.strip() + "\n" for text_id, text in zip(pieces[1::2], pieces[2::2], strict=True)}


def as_typed(text: str) -> str:
    """What the engine makes of a text before it reads it. Our labels' offsets point into this form."""
    return unicodedata.normalize("NFC", text.translate(AS_TYPED))


def words(text: str) -> list[str]:
    return re.findall(r"[\w+#]+", text.lower())


def mostly_the_same(one: str, other: str) -> bool:
    """Whether most words of the shorter text stand in the longer, which is not far longer."""
    short, long = sorted((words(one), words(other)), key=len)
    return bool(short) and sum(word in long for word in short) >= 0.8 * len(short) and len(long) <= 6 * len(short) + 25


class Corpus:
    """Everything that may be trained on. The resumes and postings that jobfit is measured on are left out."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        train, other = folder / "eval/train", folder / "eval/data"
        measured = {row["posting"] for row in read_lines(other / "fit.jsonl")}
        measured |= {row["id"] for name in ("facts.jsonl", "resumes.jsonl") for row in read_lines(other / name)}
        postings = read_texts(train / "postings.jsonl", other / "postings.jsonl")
        resumes = read_texts(train / "resumes.jsonl", other / "more-resumes.jsonl") | read_fiction("resumes.txt")
        self._given_resumes = resumes
        self.postings = {key: as_typed(text) for key, text in postings.items() if key not in measured}
        self.resumes = {key: as_typed(text) for key, text in resumes.items() if key not in measured}

    def pairs(self) -> list[Pair]:
        pairs = self._given_pairs() + [self._own_pair(label) for label in read_lines(LABELS / "pairs.jsonl")]
        pairs = [pair for pair in pairs if pair.split and pair.resume in self.resumes and pair.posting in self.postings]
        return pairs + [self._near_misses(label) for label in read_lines(LABELS / "near_misses.jsonl")]

    def _row(self, resume: str, quote: str, status: str, *spans: list[list[int]]) -> Row:
        """Our labels hold offsets in the place of the texts, which are not ours: the support, then any roles."""
        support, *roles = ([self.resumes[resume][start:end] for start, end in own] for own in spans)
        return Row(quote, SHORT_STATUSES[status], support, roles[0] if roles else None)

    def _own_pair(self, label: Json) -> Pair:
        resume, posting = label["resume"], self.postings[label["posting"]]
        rows = [self._row(resume, posting[start:end], *rest) for start, end, *rest in label["rows"]]
        return Pair(resume, label["posting"], rows, label["grade"], label["work"], label["level"])

    def _near_misses(self, label: Json) -> Pair:
        rows = [self._row(label["resume"], *row) for row in label["rows"]]
        text = "\n- ".join([f"{label['title']}\n\nRequirements", *(row.quote for row in rows)])
        return Pair(label["resume"], label["title"], rows, invented=text)

    def _given_pairs(self) -> list[Pair]:
        pairs: dict[tuple[str, str], Pair] = {}
        for label in read_lines(self.folder / "eval/train/rows.jsonl"):
            key, resume = (label["resume"], label["posting"]), self._given_resumes[label["resume"]]
            support = [resume[start:end] for start, end in label["support"]]
            pairs.setdefault(key, Pair(*key)).rows.append(Row(as_typed(label["quote"]), label["status"], support))
        return list(pairs.values())
