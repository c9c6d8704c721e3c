"""Counts how many postings ask for each stem, so that a rare word can count for more than a common one."""

import math
from collections import Counter, defaultdict

from training.data import ROOT
from training.engine import Engine

# A stem in a smaller share of the postings than this is simply rare.
LEAST_SHARE = 0.008


def train(engine: Engine) -> None:
    """Writes one line for each rarity, from 0.1 for a stem that very many postings ask for up to 0.9."""
    postings = [set(posting["stems"]) for posting in engine.postings().values()]
    by_rarity = defaultdict(list)
    for stem, count in sorted(Counter(stem for stems in postings for stem in stems).items()):
        if (share := count / len(postings)) >= LEAST_SHARE:
            by_rarity[max(round(0.9 * math.log(share) / math.log(LEAST_SHARE), 1), 0.1)].append(stem)
    lines = (f"{rarity} {' '.join(stems)}\n" for rarity, stems in sorted(by_rarity.items()))
    (ROOT / "crates/jobfit-engine/data/common_words.txt").write_text("".join(lines), encoding="utf-8")
