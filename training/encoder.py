"""Runs the pinned all-MiniLM-L6-v2 as jobfit does, and keeps the results, since nothing in training changes it."""

import itertools
import os
import sqlite3
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Encoding, Tokenizer

DIMENSION = 384
MAX_TOKENS = 256
BATCH_TOKENS = 512


@dataclass
class Encoded:
    # The unit-length mean of the states.
    vector: NDArray[np.float32]
    # One row for each token, with the first and the last, which mark the text's ends.
    states: NDArray[np.float16]
    # The character of the text at which each token starts.
    starts: NDArray[np.int32]


class Encoder:
    def __init__(self, model_folder: Path, cache: Path) -> None:
        self.model_folder = model_folder
        self.cache = sqlite3.connect(cache, timeout=600)
        self.cache.execute("PRAGMA synchronous = OFF")
        self.cache.execute("CREATE TABLE IF NOT EXISTS vectors (text TEXT PRIMARY KEY, vector BLOB)")
        self.cache.execute("CREATE TABLE IF NOT EXISTS states (text TEXT PRIMARY KEY, states BLOB, starts BLOB)")

    def vectors(self, texts: list[str]) -> NDArray[np.float32]:
        self.prepare(texts, with_states=False)
        return np.stack([self._vector(text) for text in texts])

    def encoded(self, texts: list[str]) -> Iterator[Encoded]:
        self.prepare(texts, with_states=True)
        for text in texts:
            states, starts = self.cache.execute("SELECT states, starts FROM states WHERE text = ?", [text]).fetchone()
            rows = np.frombuffer(states, np.float16).reshape(-1, DIMENSION)
            yield Encoded(self._vector(text), rows, np.frombuffer(starts, np.int32))

    def _vector(self, text: str) -> NDArray[np.float32]:
        (blob,) = self.cache.execute("SELECT vector FROM vectors WHERE text = ?", [text]).fetchone()
        return np.frombuffer(blob, np.float32)

    def prepare(self, texts: Iterable[str], with_states: bool) -> None:
        """Runs the model on the texts that the cache lacks."""
        table = "states" if with_states else "vectors"
        new = sorted(set(texts) - {text for (text,) in self.cache.execute(f"SELECT text FROM {table}")})
        if not new:
            return
        print(f"encoding {len(new):,} texts", flush=True)
        tokenizer = Tokenizer.from_file(str(self.model_folder / "tokenizer.json"))
        tokenizer.no_padding()
        tokenizer.enable_truncation(MAX_TOKENS)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        session = onnxruntime.InferenceSession(self.model_folder / "onnx/model.onnx", options)

        def run(batch: list[tuple[str, Encoding]]) -> NDArray[np.float32]:
            ids = np.array([encoding.ids for _, encoding in batch])
            inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
            return np.asarray(session.run(None, inputs)[0])

        batches = list(of_equal_length(zip(new, tokenizer.encode_batch(new), strict=True)))
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            for batch, hidden in zip(batches, pool.map(run, batches), strict=True):
                with self.cache:
                    for (text, encoding), states in zip(batch, hidden, strict=True):
                        self._store(text, encoding, states, with_states)

    def _store(self, text: str, encoding: Encoding, states: NDArray[np.float32], with_states: bool) -> None:
        mean = states.mean(axis=0)
        self.cache.execute("REPLACE INTO vectors VALUES (?, ?)", [text, (mean / np.linalg.norm(mean)).tobytes()])
        if with_states:
            starts = np.array([start for start, _ in encoding.offsets], np.int32)
            row = [text, states.astype(np.float16).tobytes(), starts.tobytes()]
            self.cache.execute("INSERT INTO states VALUES (?, ?, ?)", row)


def of_equal_length(texts: Iterable[tuple[str, Encoding]]) -> Iterator[list[tuple[str, Encoding]]]:
    """Batches that need no padding."""
    ordered = sorted(texts, key=lambda text: len(text[1]))
    for length, group in itertools.groupby(ordered, lambda text: len(text[1])):
        while batch := list(itertools.islice(group, max(BATCH_TOKENS // length, 1))):
            yield batch
