"""Links each token to the most similar one in every other sentence of the story.

Sentences that follow each other share names and things, and the wording around a shared word shows which
mention is the first: "a farmer, Tom Reed" precedes "Reed". None of this depends on the language.
"""

from typing import NamedTuple

import torch
from torch.nn.functional import gelu, normalize

SAME_WORD = 0.999  # A cosine of input embeddings that only one token with itself reaches.


class Tokens(NamedTuple):
    """A batch of stories, each as one row of tokens."""

    states: torch.Tensor
    """Each token's vector in the context of its own sentence."""
    embeddings: torch.Tensor
    """Each token's vector out of context."""
    owners: torch.Tensor
    """The number of each token's sentence, or -1 for padding."""

    @property
    def members(self) -> torch.Tensor:
        """[story, sentence, token]: whether the sentence holds the token."""
        numbers = torch.arange(int(self.owners.max()) + 1, device=self.owners.device)
        return self.owners[:, None, :] == numbers[None, :, None]


class WordLinks(torch.nn.Module):
    """A vector for each ordered pair of sentences: what the words of the first find in the second."""

    def __init__(self, encoder_width: int, width: int) -> None:
        super().__init__()
        self.roles = torch.nn.Linear(encoder_width, 2 * width)
        self.evidence = torch.nn.Linear(5, width)
        self.pooled = torch.nn.Linear(2 * width + 3, width)

    def forward(self, tokens: Tokens) -> torch.Tensor:
        members = tokens.members.float()
        partners, evidence, strength = _matches(tokens)
        own, as_partner = self.roles(tokens.states).chunk(2, dim=-1)
        stories = torch.arange(len(partners), device=partners.device)[:, None, None]
        links = gelu(own[:, :, None] + as_partner[stories, partners] + self.evidence(evidence))

        def total(values: torch.Tensor) -> torch.Tensor:
            return torch.einsum("bit,btjw->bijw", members, values)

        sizes = members.sum(dim=-1).clamp(min=1)[:, :, None, None]
        parts = [
            total(links * strength),
            total(links) / sizes,
            3 * total(strength).log1p(),
            5 * total(evidence[..., :2]) / sizes,
        ]
        return self.pooled(torch.cat(parts, dim=-1))


@torch.no_grad()
def _matches(tokens: Tokens) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
    """For each [story, token, sentence]: the most similar token there, how alike they are, and its weight."""
    members = tokens.members
    # In bfloat16, a token's cosine with itself is too coarse to tell.
    with torch.autocast(members.device.type, enabled=False):
        by_form, by_sense = _cosines(tokens.embeddings, tokens.owners), _cosines(tokens.states, tokens.owners)
    similarity = by_form + by_sense
    sizes = members.sum(dim=-1)
    offsets = torch.arange(int(sizes.max()), device=sizes.device)
    # A short sentence repeats its last token, which changes no maximum.
    places = (sizes.cumsum(dim=1) - sizes)[..., None] + offsets.minimum(sizes[..., None] - 1)
    places = places[:, None].expand(-1, similarity.shape[1], -1, -1)
    best = similarity.gather(2, places.flatten(2)).view(places.shape).argmax(dim=-1, keepdim=True)
    partners = places.gather(3, best).squeeze(3)

    is_other = ~members.mT & (sizes > 0)[:, None, :]
    form, sense = by_form.gather(2, partners) * is_other, by_sense.gather(2, partners) * is_other
    is_same = (form > SAME_WORD).float()
    # A word that many sentences share says little about any two of them.
    rarity = 1 / is_same.sum(dim=-1, keepdim=True).clamp(min=1)
    spread = is_same.sum(dim=-1, keepdim=True) / is_other.sum(dim=-1, keepdim=True).clamp(min=1)
    strength = ((form + sense) / 2).relu().square() * rarity
    evidence = torch.stack([form, sense, is_same, is_same * rarity, spread.expand_as(form)], dim=-1)
    return partners, 2 * evidence, strength[..., None]


def _cosines(vectors: torch.Tensor, owners: torch.Tensor) -> torch.Tensor:
    """Measured from the story's mean, which takes out what its language gives every token."""
    is_token = (owners >= 0)[..., None]
    mean = (vectors.float() * is_token).sum(dim=1, keepdim=True) / is_token.sum(dim=1, keepdim=True)
    directions = normalize(vectors.float() - mean, dim=-1)
    return directions @ directions.mT
