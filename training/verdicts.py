"""Whole verdicts on labelled pairs, and the two last models, which are fitted to the others' output."""

import itertools

import numpy as np
from safetensors.numpy import save_file
from training import reader_graph
from training.data import STATUSES, Json, Pair, Row, Split, mostly_the_same
from training.engine import Engine
from training.networks import MODELS
from training.reader_inputs import Questions

# In the order of the engine's Ground.
GROUNDS = ["not_showable", "degree", "credential", "language", "names", "years", "overruled"]
# Each count of a rule's answers starts as if this many were right and one of each other status was.
PRIOR_RIGHT = 6
RIDGE = 2.0


# A pair, and the engine's answer about it.
Judged = tuple[Pair, Json]


def readings(engine: Engine, pairs: list[Pair]) -> dict[int, list[Json]]:
    """The reader's answers to the rows that the rules leave open, by the id of each pair."""
    open_rows = list(engine.pairs("open_rows", pairs, engine.as_listed))
    answers = iter(reader_graph.readings(Questions(engine.encoder).of([row for _, rows in open_rows for row in rows])))
    return {id(pair): list(itertools.islice(answers, len(rows))) for pair, rows in open_rows}


def judge(engine: Engine, want: str, pairs: list[Pair], answers: dict[int, list[Json]]) -> list[Judged]:
    def posting(pair: Pair) -> Json:
        return {**engine.as_listed(pair), "readings": answers[id(pair)]}

    return list(engine.pairs(want, [pair for pair in pairs if id(pair) in answers], posting))


def labelled_rows(judged: list[Judged], key: str) -> list[tuple[Row, Json]]:
    """Each of the rows under `key` that has a label, after its label."""
    return [(label, row) for pair, it in judged for row in it[key] for label in pair.rows if label.quote == row["text"]]


def count_rulings(judged: list[Judged]) -> None:
    """Writes how often each status was the right one, for each ground and each status that it gave."""
    counts = np.tile(1 + (PRIOR_RIGHT - 1) * np.eye(len(STATUSES)), (len(GROUNDS), 1, 1))
    for label, row in labelled_rows(judged, "shown"):
        if row["ground"]:
            counts[GROUNDS.index(row["ground"]), STATUSES.index(row["status"]), label.target] += 1
    chances = (counts / counts.sum(2, keepdims=True)).reshape(-1, len(STATUSES))
    save_file({"chances": chances.astype(np.float16)}, MODELS / "rulings.safetensors")


def fit_grade(judged: list[Judged]) -> None:
    """A straight line, so that a better answer to a row can only raise the score."""
    signals, grades = (
        np.array([list(it["grade"].values()) for _, it in judged]),
        np.array([it.grade for it, _ in judged]),
    )
    centred = signals - signals.mean(0)
    weights = np.linalg.solve(centred.T @ centred + RIDGE * np.eye(signals.shape[1]), centred.T @ grades)
    print("grade:", dict(zip(judged[0][1]["grade"], weights.round(2).tolist(), strict=True)))
    tensors = {"grade.weight": weights[None], "grade.bias": np.array([grades.mean() - signals.mean(0) @ weights])}
    save_file({name: tensor.astype(np.float16) for name, tensor in tensors.items()}, MODELS / "grade.safetensors")


def figures(judged: list[Judged]) -> dict[str, float]:
    """docs/accuracy.md explains each. Rows are matched to their labels by their exact text."""
    grades, scores = (np.array(it) for it in zip(*((pair.grade, it["score"]) for pair, it in judged), strict=True))
    resumes, buckets = np.array([pair.resume for pair, _ in judged]), scores // 20
    wins = (np.sign(scores[:, None] - scores) + 1) / 2
    rows = labelled_rows(judged, "requirements")
    met = [(label, row) for label, row in rows if row["status"] == "met" and label.status in STATUSES[:3]]

    def accuracy(status: str) -> float:
        return float(np.mean([row["status"] == status for label, row in rows if label.status == status]))

    def is_proved(label: Row, row: Json) -> bool:
        return label.status == "met" and any(mostly_the_same(row["evidence"][0]["quote"], it) for it in label.support)

    confidence, is_right = np.array(
        [(row["confidence"], row["status"] == STATUSES[label.target]) for label, row in rows]
    ).T
    tenths = (confidence * 10).astype(int)
    return {
        "order_agreement": wins[(grades[:, None] > grades) & (resumes[:, None] == resumes)].mean(),
        "apply_auc": wins[(grades[:, None] >= 3) & (grades < 3)].mean(),
        "bucket_kappa": 1 - ((grades - buckets) ** 2).mean() / ((grades[:, None] - buckets) ** 2).mean(),
        "status_accuracy": (accuracy("met") + accuracy("missing")) / 2,
        "met_is_true": float(np.mean([label.status == "met" for label, _ in met])),
        "met_is_proved": float(np.mean([is_proved(*it) for it in met])),
        "gate_is_true": float(np.mean([label.status in ("partial", "missing") for label, row in rows if row["gate"]])),
        "calibration_error": np.abs(np.bincount(tenths, confidence - is_right)).sum() / len(rows),
    }


def report(engine: Engine, pairs: list[Pair], answers: dict[int, list[Json]] | None = None) -> None:
    graded = [pair for pair in pairs if pair.grade is not None]
    judged = judge(engine, "verdict", graded, answers or readings(engine, graded))
    print(f"{len(judged):,} pairs:", ", ".join(f"{name} {value:.3f}" for name, value in figures(judged).items()))


def train(engine: Engine, pairs: list[Pair]) -> None:
    """Fits on pairs that the networks were not trained on, since they are surer of those that they were."""
    tune = [pair for pair in pairs if pair.split == Split.TUNE and pair.grade is not None]
    answers = readings(engine, tune)
    count_rulings(judge(engine, "signals", tune, answers))
    engine.build()
    fit_grade(judge(engine, "signals", tune, answers))
    engine.build()
    report(engine, tune, answers)
