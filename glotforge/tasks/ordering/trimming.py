"""Fits sentences into an encoder's window."""

Story = list[list[int]]  # The token ids of each sentence.


def trimmed(story: Story, room: int) -> Story:
    """Cut the ends of the longest sentences until at most `room` tokens are left."""
    longest = min(max(map(len, story)), room)
    while longest > 0 and sum(min(len(sentence), longest) for sentence in story) > room:
        longest -= 1
    return [sentence[:longest] for sentence in story]


def token_count(story: Story) -> int:
    """How many tokens the sentences have between them."""
    return sum(map(len, story))
