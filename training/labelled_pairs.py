"""Runs jobfit over labelled pairs of a resume and a posting. docs/accuracy.md describes the data."""

import json
import os
import re
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

Json = dict[str, Any]
ROOT = Path(__file__).resolve().parent.parent
# The day on which the labels count years.
LABELLED_ON = "2026-01-15"


@dataclass
class Pair:
    resume: str
    posting: str
    grade: int
    # Each has quote, need, kind and status.
    requirements: list[Json]
    verdict: Json = field(default_factory=dict)


def read_lines(path: Path) -> list[Json]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").split("\n") if line.strip()]


def read_texts(*paths: Path) -> dict[str, str]:
    return {row["id"]: row["text"] for path in paths for row in read_lines(path)}


def read_pairs(path: Path, postings: dict[str, str]) -> list[Pair]:
    """Our own labels hold a span of the posting in place of each quote, since the postings are not ours."""

    def requirement(label: Json | list[Any], posting: str) -> Json:
        if isinstance(label, dict):
            return label
        start, end, need, kind, status = label
        return {"quote": postings[posting][start:end], "need": need, "kind": kind, "status": status}

    return [
        Pair(
            row["resume"],
            row["posting"],
            row["grade"],
            [requirement(r, row["posting"]) for r in row.get("requirements", [])],
        )
        for row in read_lines(path)
    ]


def evaluate(binary: Path, pairs: list[Pair], resumes: dict[str, str], postings: dict[str, str]) -> None:
    """Fills in each pair's verdict, with the signals behind it."""

    def run(resume: str) -> None:
        own = [pair for pair in pairs if pair.resume == resume]
        with tempfile.TemporaryDirectory() as scratch:
            files = {f"{number}.txt": postings[pair.posting] for number, pair in enumerate(own)}
            for name, text in {**files, "resume.txt": resumes[resume]}.items():
                Path(scratch, name).write_text(text, encoding="utf-8")
            settings = {"JOBFIT_HOME": scratch, "JOBFIT_TODAY": LABELLED_ON, "JOBFIT_JUDGE": "local"}
            command = [str(binary.resolve()), "evaluate", *files, "--resume", "resume.txt", "--json", "--signals"]
            done = subprocess.run(command, cwd=scratch, env={**os.environ, **settings}, capture_output=True, text=True)
        lines = done.stdout.rstrip("\n").split("\n")
        if len(lines) != len(own):
            raise RuntimeError(f"{resume}: {done.stderr}")
        for pair, line in zip(own, lines, strict=True):
            pair.verdict = json.loads(line)

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(run, sorted({pair.resume for pair in pairs})))


def same_requirement(found: str, labelled: str) -> bool:
    """Whether most words of the shorter text stand in the longer."""
    short, long = sorted((re.findall(r"[\w+#]+", text.lower()) for text in (found, labelled)), key=len)
    return bool(short) and sum(word in long for word in short) >= 0.8 * len(short)
