"""Asks the engine, built as it now stands, for the inputs of its models."""

import hashlib
import json
import os
import subprocess
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from training.data import ROOT, Corpus, Json, Pair
from training.encoder import Encoder

PROGRAM = ROOT / "target/release/examples/training_inputs"


class Engine:
    def __init__(self, corpus: Corpus, encoder: Encoder, work_folder: Path) -> None:
        self.corpus, self.encoder = corpus, encoder
        self.vectors_file = work_folder / "vectors.bin"

    def build(self) -> None:
        """The weights are part of the engine, so each model that is trained calls for a new build."""
        command = ["cargo", "build", "--quiet", "--locked", "--release", "--example", PROGRAM.name]
        subprocess.run(command, cwd=ROOT, check=True)

    def ask(self, requests: Sequence[Json]) -> Iterator[Any]:
        """One answer for each request, from a process on each core. The answer is None for an unreadable text."""
        command = [PROGRAM, *([self.vectors_file] if self.vectors_file.exists() else [])]
        size = -(-len(requests) // (os.cpu_count() or 1))
        running = []
        for start in range(0, len(requests), size):
            questions, answers = tempfile.TemporaryFile("w+"), tempfile.TemporaryFile("w+", encoding="utf-8")  # noqa: SIM115
            questions.writelines(json.dumps(request) + "\n" for request in requests[start : start + size])
            questions.seek(0)
            running.append((subprocess.Popen(command, stdin=questions, stdout=answers), answers))
        for process, answers in running:
            if process.wait() != 0:
                raise RuntimeError("the engine failed; its message is above")
            answers.seek(0)
            yield from map(json.loads, answers)

    def resumes(self) -> dict[str, Json]:
        texts = self.corpus.resumes
        answers = self.ask([{"resume": text} for text in texts.values()])
        return {key: answer for key, answer in zip(texts, answers, strict=True) if answer}

    def postings(self) -> dict[str, Json]:
        texts = self.corpus.postings
        answers = self.ask([{"posting": {"text": text}} for text in texts.values()])
        return {key: answer for key, answer in zip(texts, answers, strict=True) if answer}

    def write_vectors(self, pairs: list[Pair]) -> None:
        """Embeds every text that the engine will need for these pairs, in the form of its KnownVectors."""
        labelled = self.ask([{"posting": self.with_labelled_rows(pair)} for pair in pairs])
        resumes = self.resumes().values()
        texts = {text for it in [*resumes, *self.postings().values(), *labelled] if it for text in it["texts"]}
        ordered = sorted(texts | {chunk["text"] for resume in resumes for chunk in resume["read"]["chunks"]})
        with self.vectors_file.open("wb") as file:
            for text, vector in zip(ordered, self.encoder.vectors(ordered), strict=True):
                file.write(hashlib.sha256(text.encode()).digest()[:8] + vector.tobytes())

    def as_listed(self, pair: Pair) -> Json:
        return {"text": pair.invented or self.corpus.postings[pair.posting]}

    def with_labelled_rows(self, pair: Pair) -> Json:
        return {**self.as_listed(pair), "rows": [row.quote for row in pair.rows]}

    def pairs(self, want: str, pairs: list[Pair], posting: Callable[[Pair], Json]) -> Iterator[tuple[Pair, Any]]:
        """Each pair that can be read, with what is wanted of it. `posting` says how to read its posting."""
        by_resume = defaultdict(list)
        for pair in pairs:
            by_resume[pair.resume].append(pair)
        requests = [
            {"pairs": {"want": want, "resume": self.corpus.resumes[resume], "postings": list(map(posting, own))}}
            for resume, own in by_resume.items()
        ]
        for own, answers in zip(by_resume.values(), self.ask(requests), strict=True):
            yield from ((pair, answer) for pair, answer in zip(own, answers or [], strict=False) if answer is not None)
