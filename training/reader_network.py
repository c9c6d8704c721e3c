"""The reader: a cross-encoder whose lower layers are the pinned embedding model's, run on each text alone.

Each token of the requirement is aligned with each line, and compared with what it finds there. A small transformer
then reads the requirement's tokens, the lines and the roles together.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from training.encoder import DIMENSION

WIDTH, COMPARED, HEADS, LAYERS = 128, 64, 4, 2
# The engine cuts a requirement and a line to these many tokens.
REQUIREMENT_TOKENS, LINE_TOKENS = 64, 56
MATCH_SIGNALS = 3
HIDDEN = -1e4
# There are far fewer requirements and resumes than rows, so the paths by which the reader could know one by heart
# are thinned more than the rest.
DROPOUT, TEXT_DROPOUT = 0.1, 0.4


class Inputs(NamedTuple):
    """A batch of B rows, each with T tokens, K lines of L tokens, and R roles. A mask is 0 for padding."""

    requirement: Tensor  # B, T, DIMENSION
    token_mask: Tensor  # B, T
    words: Tensor  # B, T, signals
    matches: Tensor  # B, T, K, signals
    nearest: Tensor  # B, T, K: the cosine between the token and the nearest one of the line
    lines: Tensor  # B, K, L, WIDTH: after `Reader.project`
    line_mask: Tensor  # B, K, L
    line_signals: Tensor  # B, K, signals
    line_roles: Tensor  # B, K, R
    roles: Tensor  # B, R, signals
    role_mask: Tensor  # B, R
    row: Tensor  # B, signals


class Scores(NamedTuple):
    statuses: Tensor
    lines: Tensor
    roles: Tensor


def nearest(requirement: Tensor, lines: Tensor, line_mask: Tensor) -> Tensor:
    ours, theirs = (
        states / (states * states).sum(-1, keepdim=True).sqrt().clamp(min=1e-6) for states in (requirement, lines)
    )
    return ((theirs @ ours.T) * line_mask[..., None]).amax(1).clamp(min=0).T


def hide(mask: Tensor) -> Tensor:
    return (1 - mask) * HIDDEN


def thinned(x: Tensor, share: float, training: bool) -> Tensor:
    """Dropout that hides the same dimensions throughout a row. It is cheaper, and harder to see through."""
    return x * nn.functional.dropout(torch.ones_like(x[:, :1]), share) if training else x


class Signals(nn.Module):
    """Scales the rules' signals, and reads them with one hidden layer."""

    centre: Tensor
    spread: Tensor

    def __init__(self, sample: Tensor, width: int) -> None:
        super().__init__()
        self.register_buffer("centre", sample.mean(0))
        self.register_buffer("spread", sample.std(0).clamp(min=0.2))
        self.layers = nn.Sequential(nn.Linear(sample.shape[1], width), nn.ReLU(), nn.Linear(width, width))

    def forward(self, signals: Tensor) -> Tensor:
        return self.layers((signals - self.centre) / self.spread)


class Block(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.before_attention, self.before_feed = nn.LayerNorm(WIDTH), nn.LayerNorm(WIDTH)
        self.query, self.key, self.value, self.output = (nn.Linear(WIDTH, WIDTH) for _ in range(4))
        self.feed = nn.Sequential(nn.Linear(WIDTH, 2 * WIDTH), nn.ReLU(), nn.Linear(2 * WIDTH, WIDTH))

    def forward(self, x: Tensor, mask: Tensor) -> Tensor:
        normal = self.before_attention(x)
        query, key, value = (
            layer(normal).unflatten(2, (HEADS, -1)).transpose(1, 2) for layer in (self.query, self.key, self.value)
        )
        weights = (query @ key.transpose(2, 3) * (WIDTH // HEADS) ** -0.5 + hide(mask)[:, None, None]).softmax(-1)
        x = x + thinned(self.output((weights @ value).transpose(1, 2).flatten(2)), DROPOUT, self.training)
        return x + thinned(self.feed(self.before_feed(x)), DROPOUT, self.training)


class Reader(nn.Module):
    def __init__(self, samples: dict[str, Tensor]) -> None:
        """`samples` has some rows of each table of signals, and of the tokens' `states`."""
        super().__init__()
        # Both sides share this layer, which starts as the states' main directions, so like tokens align from the start.
        self.projection = nn.Linear(DIMENSION, WIDTH)
        centre = samples["states"].mean(0)
        directions = torch.linalg.svd(samples["states"] - centre, full_matrices=False).Vh[:WIDTH]
        directions /= ((samples["states"] - centre) @ directions.T).std()
        self.projection.weight.data, self.projection.bias.data = directions.contiguous(), -directions @ centre
        self.asked, self.seek = nn.Linear(DIMENSION, WIDTH), nn.Linear(WIDTH, WIDTH)
        nn.init.eye_(self.seek.weight)
        self.places = nn.Parameter(torch.randn(REQUIREMENT_TOKENS, WIDTH) * 0.05)
        self.words, self.line_signals, self.roles, self.row = (
            Signals(samples[name], WIDTH) for name in ("words", "line_signals", "roles", "row")
        )
        self.agreement, self.found = nn.Linear(WIDTH, COMPARED), nn.Linear(WIDTH, COMPARED, bias=False)
        self.sought, self.matched = nn.Linear(WIDTH, COMPARED), nn.Linear(MATCH_SIGNALS + 1, COMPARED)
        self.importance = nn.Linear(WIDTH, 1)
        self.into_token, self.into_line = nn.Linear(2 * COMPARED, WIDTH), nn.Linear(2 * COMPARED + 2 * WIDTH, WIDTH)
        self.trust, self.into_role = nn.Linear(WIDTH, 1), nn.Linear(WIDTH, WIDTH)
        self.blocks, self.norm = nn.ModuleList(Block() for _ in range(LAYERS)), nn.LayerNorm(WIDTH)
        self.supports, self.counts = nn.Linear(WIDTH, 1), nn.Linear(WIDTH, 1)
        self.status = nn.Sequential(nn.Linear(2 * WIDTH + 3, WIDTH), nn.ReLU(), nn.Linear(WIDTH, 4))

    def project(self, states: Tensor) -> Tensor:
        return self.projection(states)

    def forward(self, x: Inputs) -> Scores:
        ours = self.project(x.requirement)
        asked = self.asked(thinned(x.requirement, TEXT_DROPOUT, self.training))
        tokens = thinned(asked, DROPOUT, self.training) + self.words(x.words) + self.places[: ours.shape[1]]
        compared = self.compare(x, ours, tokens)  # B, K, T, COMPARED
        is_line = x.line_mask[..., 0]

        importance = (self.importance(tokens)[..., 0] + hide(x.token_mask)).softmax(1)[:, None]
        gist = (x.line_mask[:, :, None] @ x.lines)[:, :, 0] / x.line_mask.sum(2, keepdim=True).clamp(min=1)
        by_line = [
            (importance[:, :, None] @ compared)[:, :, 0],
            compared.amax(2),
            thinned(torch.cat([gist, gist * (importance @ ours)], 2), TEXT_DROPOUT, self.training),
        ]
        roles = self.roles(x.roles)
        lines = self.into_line(torch.cat(by_line, 2)) + self.line_signals(x.line_signals) + x.line_roles @ roles
        trust = (self.trust(lines) + hide(is_line)[..., None]).softmax(1)[..., None]
        tokens = tokens + self.into_token(torch.cat([compared.amax(1), (trust * compared).sum(1)], 2))
        own_lines = x.line_roles.transpose(1, 2)
        roles = roles + self.into_role(own_lines @ lines / own_lines.sum(2, keepdim=True).clamp(min=1))

        parts = [self.row(x.row)[:, None], lines, roles, tokens]
        whole, mask = torch.cat(parts, 1), torch.cat([x.token_mask[:, :1], is_line, x.role_mask, x.token_mask], 1)
        for block in self.blocks:
            whole = block(whole, mask)
        whole, first_role = self.norm(whole), 1 + lines.shape[1]
        first_token = first_role + roles.shape[1]
        supports = self.supports(whole[:, 1:first_role])[..., 0] + hide(is_line)
        counts = self.counts(whole[:, first_role:first_token])[..., 0]
        # The first signal of a role is its share of the years that are asked.
        years = (counts.sigmoid() * x.roles[..., 0]).sum(1, keepdim=True)
        summary = [
            whole[:, 0],
            (importance @ whole[:, first_token:])[:, 0],
            *(years.clamp(max=it) for it in (0.5, 1, 1.5)),
        ]
        return Scores(self.status(torch.cat(summary, 1)), supports, counts)

    def compare(self, x: Inputs, ours: Tensor, tokens: Tensor) -> Tensor:
        """What each token of the requirement finds in each line."""
        likeness = self.seek(ours)[:, None] @ x.lines.transpose(2, 3) * WIDTH**-0.5
        found = (likeness + hide(x.line_mask)[:, :, None]).softmax(3) @ x.lines
        signals = torch.cat([x.matches, x.nearest[..., None]], 3).transpose(1, 2) * 3
        compared = (
            self.agreement(found * thinned(ours, DROPOUT, self.training)[:, None])
            + self.found(found)
            + self.matched(signals)
        )
        mask = x.line_mask[..., :1, None] * x.token_mask[:, None, :, None]
        return (compared + self.sought(tokens)[:, None]).relu() * mask


class OneRow(nn.Module):
    """The reader as jobfit runs it: one row, with every input a matrix, and chances in the place of scores."""

    INPUTS = ("requirement", "lines", "line_mask", "words", "matches", "line_signals", "line_roles", "roles", "row")
    OUTPUTS = ("statuses", "supports", "counts")

    def __init__(self, reader: Reader) -> None:
        super().__init__()
        self.reader = reader

    def forward(self, *inputs: Tensor) -> tuple[Tensor, ...]:
        requirement, lines, line_mask, words, matches, line_signals, line_roles, roles, row = inputs
        lines = lines.reshape(line_mask.shape[0], -1, DIMENSION)
        one = Inputs(
            requirement=requirement,
            token_mask=torch.ones_like(requirement[:, 0]),
            words=words,
            matches=matches.reshape(matches.shape[0], -1, MATCH_SIGNALS),
            nearest=nearest(requirement, lines, line_mask),
            lines=self.reader.project(lines),
            line_mask=line_mask,
            line_signals=line_signals,
            line_roles=line_roles,
            roles=roles,
            role_mask=torch.ones_like(roles[:, 0]),
            row=row[0],
        )
        scores = self.reader(Inputs(*(tensor[None] for tensor in one)))
        return scores.statuses.softmax(1), scores.lines.sigmoid(), scores.roles.sigmoid()
