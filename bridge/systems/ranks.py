"""The ranks of a skill that is known only by its bonus."""

WITHOUT_TRAINING, PER_RANK, MOST_RANKS = 10, 5, 30


def ranks_for(bonus: int) -> int:
    """As the built-in presets are built: 10 points come from stats, and 5 from each rank."""
    return max(1, min(MOST_RANKS, (bonus - WITHOUT_TRAINING) // PER_RANK)) if bonus > 0 else 0
