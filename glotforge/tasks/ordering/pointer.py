"""The linked model, with a decoder that places one sentence after another."""

from collections.abc import Sequence

import torch

from glotforge.models.batching import padded
from glotforge.tasks.ordering.decoding import beam_search, least_risk
from glotforge.tasks.ordering.linked import LinkedOrderer
from glotforge.tasks.ordering.pointer_network import Judgement, PointerNetwork
from glotforge.tasks.ordering.puzzles import order_blindly
from glotforge.tasks.ordering.quotations import Quotations
from glotforge.tasks.ordering.trainable import neighbour_loss, pair_loss
from glotforge.tasks.ordering.trimming import Story

NEIGHBOUR_WEIGHT = 0.2
POINTER_WEIGHT = 0.5
EXCERPT_SHARE = 0.4


class PointerOrderer(LinkedOrderer):
    """It gives whole orders a probability, which pairs alone cannot."""

    head: PointerNetwork

    def new_head(self, width: int) -> torch.nn.Module:
        return PointerNetwork(width)

    def order(self, stories: Sequence[Sequence[str]]) -> list[list[int]]:
        return order_blindly(lambda shown: self.read(shown, self._search), stories)

    def loss(self, batch: list[Story]) -> torch.Tensor:
        batch = [_excerpt(story) for story in batch]
        judged = self(self._encode(batch))
        positions = padded([range(len(story)) for story in batch], -1)
        is_sentence, steps = positions >= 0, torch.arange(positions.shape[1], device=positions.device)
        ages = (steps[:, None] - steps).clamp(min=0).masked_fill(~is_sentence[:, None], -1)
        chosen = self.head.next_sentence(judged, ages).diagonal(0, 1, 2) * is_sentence
        return (
            pair_loss(judged.precedes, positions)
            + NEIGHBOUR_WEIGHT * neighbour_loss(judged.is_next, positions)
            - POINTER_WEIGHT * (chosen.sum(dim=1) / (is_sentence.sum(dim=1) - 1).clamp(min=1)).mean()
        )

    def _search(self, story: list[str], precedes: torch.Tensor, *others: torch.Tensor) -> list[int]:
        quotations = Quotations(story)
        precedes = precedes + quotations.precedes
        judged = Judgement(precedes[None], *(output[None] for output in others))

        def next_sentence(ages: torch.Tensor) -> torch.Tensor:
            logits = self.head.next_sentence(judged, ages[None])[0] + quotations.next_sentence(ages)
            return logits.log_softmax(dim=-1)

        orders, chances = beam_search(next_sentence, padded([[0] * len(story)], 0))
        return least_risk(orders, chances, precedes.sigmoid().cpu().numpy())


def _excerpt(story: Story) -> Story:
    """Now and then, the story without its opening, so that none is taken for granted and epochs differ."""
    if len(story) < 3 or torch.rand(()) > EXCERPT_SHARE:
        return story
    return story[1 + int(torch.randint(max(1, len(story) // 2 - 1), ())) :]
