"""Runs of unequal length, laid end to end in one array."""

import numpy as np


def offsets(lengths: np.ndarray | list[int]) -> np.ndarray:
    """Where each run starts, and then where the last one ends."""
    return np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)])


def owners(lengths: np.ndarray | list[int]) -> np.ndarray:
    """The run that each element belongs to."""
    return np.repeat(np.arange(len(lengths)), lengths)


def ranges(starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """`range(start, start + length)` for each run."""
    bounds = offsets(lengths)
    return np.arange(bounds[-1]) + np.repeat(starts - bounds[:-1], lengths)


def find(keys: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    """The place of each wanted value among the sorted keys, or -1."""
    if not len(keys):
        return np.full(np.shape(wanted), -1)
    places = np.minimum(np.searchsorted(keys, wanted), len(keys) - 1)
    return np.where(keys[places] == wanted, places, -1)
