"""Picks a story's next sentence, given those already placed and those still left."""

from typing import NamedTuple

import torch
from torch.nn.functional import logsigmoid

from glotforge.tasks.ordering.pair_network import WIDTH, PairNetwork
from glotforge.tasks.ordering.word_links import Tokens


class Judgement(NamedTuple):
    """All that is worked out once for a batch of stories. Each field is indexed by [story, i, j]."""

    precedes: torch.Tensor
    is_next: torch.Tensor
    bearings: torch.Tensor
    """What sentence i says for picking j: as the last placed, the one before, any placed, or any left."""


class PointerNetwork(torch.nn.Module):
    """A `PairNetwork`, and a distribution over whole orders that is built on its pairs' vectors."""

    def __init__(self, encoder_width: int) -> None:
        super().__init__()
        self.pairs = PairNetwork(encoder_width)
        self.bearings = torch.nn.Linear(2 * WIDTH, 5 * WIDTH)
        self.progress = torch.nn.Linear(3, WIDTH)
        self.hidden = torch.nn.Sequential(torch.nn.GELU(), torch.nn.Linear(WIDTH, WIDTH), torch.nn.GELU())
        self.verdict = torch.nn.Linear(WIDTH, 1)
        torch.nn.init.zeros_(self.verdict.weight)

    def forward(self, tokens: Tokens) -> Judgement:
        precedes, is_next, pairs = self.pairs(tokens)
        return Judgement(precedes, is_next, self.bearings(torch.cat([pairs, pairs.transpose(1, 2)], dim=-1)))

    def next_sentence(self, judged: Judgement, ages: torch.Tensor) -> torch.Tensor:
        """Log-probabilities at [story, prefix, sentence].

        `ages` has the same shape: 1 for the prefix's last sentence, 2 for the one before it, and so on;
        0 for those left, and -1 for padding.
        """
        placed, left = (ages > 0).float(), (ages == 0).float()
        done, to_do = placed.sum(dim=-1, keepdim=True), left.sum(dim=-1, keepdim=True).clamp(min=1)
        *averaged, strongest = judged.bearings.chunk(5, dim=-1)
        weights = [(ages == 1).float(), (ages == 2).float(), placed / done.clamp(min=1), left / to_do]

        def total(weight: torch.Tensor, values: torch.Tensor) -> torch.Tensor:
            return torch.einsum("bpi,bijw->bpjw", weight, values)

        # A soft maximum, since one earlier mention is enough to introduce a name.
        state = total(placed, (strongest - 1).clamp(max=8).exp()).log1p() + sum(map(total, weights, averaged))
        progress = torch.cat([(done == 0).float(), done / (done + to_do), 1 / to_do], dim=-1)
        logits = self.verdict(self.hidden(state + self.progress(progress)[:, :, None]))[..., 0]
        logits = logits + left @ logsigmoid(judged.precedes).mT / to_do.sqrt()
        return logits.float().masked_fill(ages != 0, -1e4).log_softmax(dim=-1)
