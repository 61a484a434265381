"""Progress through work that has several stages."""

from aligners.methods.base import Progress


def part_of(progress: Progress, stage: int, stages: int) -> Progress:
    """For one of several equal stages, counted from 0."""
    return lambda share, doing: progress((stage + share) / stages, doing)
