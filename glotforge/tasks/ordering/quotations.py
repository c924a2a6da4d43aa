"""What quotation marks say of an order: a speech of several sentences opens before it closes.

Plots hardly ever have such speeches, so a model cannot learn this from them.
"""

import re
import unicodedata
from collections.abc import Sequence

import torch

from glotforge.models.batching import padded

_MARK = re.compile('["“”„«»「」『』]')  # Single marks cannot be told from apostrophes.
_LEADS_IN = "([—–"
PAIR_LOGIT = 3.0
BREACH_LOGIT = 4.0  # A breach is only unlikely: a speech of several paragraphs opens in each and closes once.


class Quotations:
    """The speeches of one story."""

    def __init__(self, story: Sequence[str]) -> None:
        marks = [_marks(sentence) or [0] for sentence in story]
        # For each sentence's first and last mark: 1 if it opens, -1 if it closes, and 0 if there is none.
        self._first, self._last = padded([[found[0], found[-1]] for found in marks], 0).T

    @property
    def precedes(self) -> torch.Tensor:
        """What to add to the logit that sentence i comes before sentence j."""
        opens, closes = self._last > 0, self._first < 0
        logits = PAIR_LOGIT * (opens[:, None] & closes) / opens.sum().clamp(min=1)
        return logits - logits.T

    def next_sentence(self, ages: torch.Tensor) -> torch.Tensor:
        """What to add to the logit of each [prefix, sentence], where ages are as `beam_search` has them."""
        is_marked = (ages > 0) & (self._last != 0)
        latest = ages.masked_fill(~is_marked, ages.shape[1] + 1).argmin(dim=1)
        is_open = is_marked.any(dim=1) & (self._last[latest] > 0)
        # A passage can start within a speech, and then nothing opens it.
        closes = (self._first < 0) & (self._last > 0).any()
        return -BREACH_LOGIT * torch.where(is_open[:, None], self._first > 0, closes)


def _marks(sentence: str) -> list[int]:
    """1 for each mark that opens and -1 for each that closes.

    The side that touches the text tells first, since “ opens in English and closes in German.
    """
    spaced, found = f" {sentence} ", []
    for mark in _MARK.finditer(spaced):
        before, after = spaced[mark.start() - 1], spaced[mark.end()]
        is_free_before = before.isspace() or (before in _LEADS_IN and after.isalnum())
        is_free_after = after.isspace() or (after in ",.;:!?)]—–" and not before.isspace())
        if is_free_before != is_free_after:
            found.append(1 if is_free_before else -1)
        else:
            found.append(1 if unicodedata.category(mark[0]) in ("Ps", "Pi") else -1)
    return found
