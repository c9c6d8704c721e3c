"""Print the reference vectors that both engines are tested against. Needs sentence-transformers.

Usage: python scripts/reference_vectors.py > tests/fixtures/reference_vectors.json
"""

import json

from sentence_transformers import SentenceTransformer

TEXTS = [
    "Go",
    "Built billing services in Python on PostgreSQL.",
    "Registered nurse with two years of wound care in a rural clinic",
    "Zoë led the café's C++ and C# teams in 東京 🚀",
    "",
    # Between the 128 tokens of the tokenizer's file and the 256 that the model reads; then past both.
    " ".join(f"Closed ledger number {n} on time." for n in range(25)),
    " ".join(f"Drove route {n} without an incident." for n in range(60)),
]


def main() -> None:
    model = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2")
    vectors = model.encode(TEXTS, normalize_embeddings=True)
    rows = [[text, [round(float(value), 6) for value in vector]] for text, vector in zip(TEXTS, vectors, strict=True)]
    print("[\n" + ",\n".join(json.dumps(row, ensure_ascii=False, separators=(",", ":")) for row in rows) + "\n]")


if __name__ == "__main__":
    main()
