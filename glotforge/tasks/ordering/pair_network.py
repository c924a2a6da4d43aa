"""Judges every pair of a story's sentences in the light of all the other pairs."""

import torch
from torch.nn.functional import gelu, layer_norm, normalize

from glotforge.tasks.ordering.word_links import Tokens, WordLinks

WIDTH = 64
SENTENCE_WIDTH = 192
HEADS = 4
ROUNDS = 3


class PairNetwork(torch.nn.Module):
    """From the tokens of a story to two logits for each [story, i, j]: i precedes j, and j is next after i.

    The vectors that they are read from come third. Nothing in it knows the order in which the sentences came.
    """

    def __init__(self, encoder_width: int) -> None:
        super().__init__()
        self.links = WordLinks(encoder_width, WIDTH)
        self.cues = torch.nn.Linear(encoder_width, SENTENCE_WIDTH)
        self.sentence = torch.nn.Linear(2 * encoder_width + SENTENCE_WIDTH + 1, SENTENCE_WIDTH)
        self.earliness = torch.nn.Linear(SENTENCE_WIDTH, 1)
        self.roles = torch.nn.Linear(SENTENCE_WIDTH, 4 * WIDTH)
        self.setting = torch.nn.Linear(3, WIDTH)
        self.rounds = torch.nn.ModuleList(_Round() for _ in range(ROUNDS))
        self.norm = torch.nn.LayerNorm(WIDTH)
        self.verdict = torch.nn.Linear(WIDTH, 2)
        # It starts with no opinion on the order, which training would first have to unlearn.
        torch.nn.init.zeros_(self.earliness.weight)
        torch.nn.init.zeros_(self.verdict.weight[0])

    def forward(self, tokens: Tokens) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
        tokens = tokens._replace(states=layer_norm(tokens.states, tokens.states.shape[-1:]))
        members = tokens.members.float()
        sizes = members.sum(dim=-1, keepdim=True)
        is_sentence = sizes[..., 0] > 0
        count = is_sentence.sum(dim=-1)[:, None, None]
        shares = members / sizes.clamp(min=1)
        means = shares @ tokens.states
        # A sentence's first word is often a pronoun or a connective.
        openings = (members * (members.cumsum(dim=-1) == 1)) @ tokens.states
        cues = shares @ gelu(self.cues(tokens.states))
        lengths = (sizes * count / sizes.sum(dim=1, keepdim=True)).clamp(min=0.01).log()
        sentences = self.sentence(torch.cat([2 * means, openings / 2, 4 * cues, 4 * lengths], dim=-1))

        topics = normalize(means - means.sum(dim=1, keepdim=True) / count, dim=-1)
        similarity = topics @ topics.mT
        itself = torch.eye(members.shape[1], device=members.device)
        setting = torch.stack(torch.broadcast_tensors(3 * similarity, itself, count.log() - 2), dim=-1)
        first, second, left, right = self.roles(gelu(sentences)).chunk(4, dim=-1)
        pairs = self.links(tokens) + self.setting(setting)
        pairs = pairs + first[:, :, None] + second[:, None] + left[:, :, None] * right[:, None]
        for round_ in self.rounds:
            pairs = round_(pairs, is_sentence)
        pairs = self.norm(pairs)
        precedes, is_next = self.verdict(pairs).unbind(dim=-1)
        precedes = precedes + self.earliness(sentences)
        return precedes - precedes.mT, is_next, pairs


class _Round(torch.nn.Module):
    """Lets pair (i, j) attend to how the sentences that belong with i stand to j."""

    def __init__(self) -> None:
        super().__init__()
        self.norm = torch.nn.LayerNorm(WIDTH)
        self.attention = torch.nn.Linear(WIDTH, HEADS)
        self.values = torch.nn.Linear(WIDTH, WIDTH)
        self.from_pairs = torch.nn.Linear(3 * WIDTH, 2 * WIDTH)
        self.from_sentences = torch.nn.Linear(2 * WIDTH, 4 * WIDTH)
        self.update = torch.nn.Linear(2 * WIDTH, WIDTH)

    def forward(self, pairs: torch.Tensor, is_sentence: torch.Tensor) -> torch.Tensor:
        normed, is_there = self.norm(pairs), is_sentence[:, None, :, None]
        weights = (2 * self.attention(normed)).masked_fill(~is_there, -torch.inf).softmax(dim=2)
        values = self.values(normed).unflatten(-1, (HEADS, -1))
        by_way_of = torch.einsum("bikh,bkjhw->bijhw", weights, values).flatten(-2)
        nearest = (weights[..., None] * values).sum(dim=2).flatten(-2)
        overall = (normed * is_there).sum(dim=2) / is_there.sum(dim=2)
        of_first, of_second = self.from_sentences(torch.cat([nearest, overall], dim=-1)).chunk(2, dim=-1)
        hidden = self.from_pairs(torch.cat([normed, normed.transpose(1, 2), by_way_of], dim=-1))
        return pairs + self.update(gelu(hidden + of_first[:, :, None] + of_second[:, None]))
