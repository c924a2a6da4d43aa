"""Training losses. `positions` are the true places of a batch's sentences, or -1 for padding."""

import torch


def pair_loss(precedes: torch.Tensor, positions: torch.Tensor) -> torch.Tensor:
    """Logistic loss on every pair, averaged within each story first, as τ is."""
    losses = torch.nn.functional.softplus(-precedes.float())
    comes_first = (positions[:, :, None] < positions[:, None, :]) & (positions[:, :, None] >= 0)
    return ((losses * comes_first).sum(dim=(1, 2)) / comes_first.sum(dim=(1, 2)).clamp(min=1)).mean()


def neighbour_loss(is_next: torch.Tensor, positions: torch.Tensor) -> torch.Tensor:
    """Cross-entropy of picking each sentence's successor and predecessor, for stories in their true order."""
    is_sentence = positions >= 0
    itself = torch.eye(is_next.shape[1], dtype=torch.bool, device=is_next.device)
    logits = is_next.float().masked_fill(itself | ~(is_sentence[:, None] & is_sentence[:, :, None]), -1e4)
    losses = -(logits.log_softmax(dim=1) + logits.log_softmax(dim=2)).diagonal(1, 1, 2) / 2
    has_predecessor = is_sentence[:, 1:]
    return ((losses * has_predecessor).sum(dim=1) / has_predecessor.sum(dim=1).clamp(min=1)).mean()
