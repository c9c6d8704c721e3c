"""Trains every model that jobfit ships, in order, and writes their weights into the source.

DATA holds the texts; training/README.md says which. Each model reads the output of those before it, so the engine is
built again between them.
"""

import argparse
from pathlib import Path

import torch
from training import lines, rarity, reader, retriever, standing, verdicts, work_space
from training.data import ROOT, Corpus, Pair, Split
from training.encoder import Encoder
from training.engine import Engine

STEPS = ["lines", "rarity", "work_space", "standing", "retriever", "reader", "verdicts"]
WORK_FOLDER = ROOT / "target/training"


def run(step: str, engine: Engine, pairs: list[Pair]) -> None:
    torch.manual_seed(0)
    engine.build()
    if step not in ("lines", "rarity", "work_space"):
        engine.write_vectors(pairs)
    match step:
        case "lines":
            lines.train(engine)
        case "rarity":
            rarity.train(engine)
        case "work_space":
            work_space.train(engine)
        case "standing":
            standing.train(engine, pairs)
        case "retriever":
            retriever.train(engine, pairs)
        case "reader":
            reader.train(engine, pairs)
        case "verdicts":
            verdicts.train(engine, pairs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument(
        "--model",
        type=Path,
        default=Path.home() / ".cache/jobfit/all-MiniLM-L6-v2",
        help="the folder of the embedding model, which `jobfit doctor` names",
    )
    parser.add_argument("--only", nargs="*", choices=STEPS, default=STEPS, help="train only these")
    parser.add_argument("--test", action="store_true", help="then measure on the pairs that nothing is tuned on")
    args = parser.parse_args()
    for needed in [args.data / "eval/train/rows.jsonl", args.model / "onnx/model.onnx"]:
        if not needed.is_file():
            parser.error(f"{needed} is missing; training/README.md says what is needed")
    WORK_FOLDER.mkdir(parents=True, exist_ok=True)
    corpus = Corpus(args.data)
    engine, pairs = Engine(corpus, Encoder(args.model, WORK_FOLDER / "encoded.db"), WORK_FOLDER), corpus.pairs()
    for step in [step for step in STEPS if step in args.only]:
        run(step, engine, pairs)
    if args.test:
        engine.build()
        engine.write_vectors(pairs)
        verdicts.report(engine, [pair for pair in pairs if pair.split == Split.TEST])


if __name__ == "__main__":
    main()
