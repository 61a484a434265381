"""A small feed-forward network in numpy, and its training."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

ROWS_A_STEP = 8192

# Rows of features, and what gives the slope of the loss with respect to the network's outputs for them.
Batch = tuple[np.ndarray, Callable[[np.ndarray], np.ndarray]]


@dataclass(frozen=True)
class Network:
    """`layers` holds the mean and the scale of each feature, and then the weights and the biases of each layer."""

    layers: list[np.ndarray]

    @classmethod
    def untrained(cls, sample: np.ndarray, hidden: Sequence[int], random: np.random.Generator) -> "Network":
        spread = sample.std(axis=0, dtype=np.float64)
        layers = [sample.mean(axis=0, dtype=np.float64), np.where(spread > 1e-6, 1 / np.maximum(spread, 0.05), 0)]
        for inputs, outputs in pairwise([sample.shape[1], *hidden, 1]):
            layers += [
                random.normal(0, (inputs**-0.5) * (1 if outputs > 1 else 0.1), (inputs, outputs)),
                np.zeros(outputs),
            ]
        return cls([layer.astype(np.float32) for layer in layers])

    def ignoring(self, before: int, after: int) -> "Network":
        """For rows that have so many more features on either side of its own."""
        mean, scale, weights, *rest = self.layers
        more = before, after
        return Network([np.pad(mean, more), np.pad(scale, more), np.pad(weights, (more, (0, 0))), *rest])

    def __call__(self, features: np.ndarray) -> np.ndarray:
        steps = range(0, max(len(features), 1), ROWS_A_STEP)
        return np.concatenate([self._activations(features[at : at + ROWS_A_STEP])[-1][:, 0] for at in steps])

    def _activations(self, features: np.ndarray) -> list[np.ndarray]:
        values = [(features - self.layers[0]) * self.layers[1]]
        for place in range(2, len(self.layers), 2):
            value = values[-1] @ self.layers[place]
            value += self.layers[place + 1]
            values.append(value if place + 2 == len(self.layers) else np.maximum(value, 0, out=value))
        return values

    def _slopes(self, batch: Batch) -> list[np.ndarray]:
        features, loss_slope = batch
        values = self._activations(features)
        slope = loss_slope(values.pop()[:, 0]).astype(np.float32)[:, None] / max(len(features), 1)
        slopes: list[np.ndarray] = []
        for weights in self.layers[-2:1:-2]:
            value = values.pop()
            slopes = [value.T @ slope, slope.sum(axis=0), *slopes]
            if values:
                slope = (slope @ weights.T) * (value > 0)
        return slopes

    def trained(
        self, batches: Iterator[Batch], steps: int, rate: float, decay: float = 0.05, anchored: bool = False
    ) -> "Network":
        """By Adam, at a falling rate. Weights decay towards zero or, if `anchored`, towards what they are now."""
        network = Network([layer.copy() for layer in self.layers])
        means, squares = ([np.zeros_like(layer) for layer in self.layers[2:]] for _ in range(2))
        for step, batch in zip(range(1, steps + 1), batches, strict=False):
            size = rate * min(step / 20, 1) * (1 - step / (steps + 1))
            parts = zip(network.layers[2:], self.layers[2:], network._slopes(batch), means, squares, strict=True)
            for layer, start, slope, mean, square in parts:
                mean += 0.1 * (slope - mean)
                square += 0.01 * (slope * slope - square)
                layer -= size * mean / (1 - 0.9**step) / (np.sqrt(square / (1 - 0.99**step)) + 1e-7)
                if anchored or layer.ndim > 1:
                    layer -= size * decay * (layer - start * anchored)
        return network


def sigmoid(logits: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-np.clip(logits, -30, 30)))


def squash(values: np.ndarray) -> np.ndarray:
    """Keeps a very long sentence from leading a network far from what it was trained on."""
    return np.arcsinh(values / 4)


def logit(probabilities: np.ndarray, floor: float = 1e-4) -> np.ndarray:
    return np.log((probabilities + floor) / (np.maximum(1 - probabilities, 0) + floor))


def labelled_batches(
    features: np.ndarray, labels: np.ndarray, size: int, random: np.random.Generator
) -> Iterator[Batch]:
    """Random rows without end, for telling right from wrong."""
    while len(labels):
        rows = random.integers(len(labels), size=size)
        yield features[rows], lambda logits, wanted=labels[rows]: sigmoid(logits) - wanted  # type: ignore[misc]
