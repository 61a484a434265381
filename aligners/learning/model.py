"""A ranker's model: its networks, with and without word vectors, and the accepted links that it was taught."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from aligners.arrays import Arrays, from_json, to_json, unpack
from aligners.errors import InputError
from aligners.evidence.lexicon import Bags, Teaching, entry_bags
from aligners.learning.network import Network
from aligners.methods.base import Resources
from aligners.words.encoding import Encoded

SHIPPED = Path(__file__).with_name("data")
WITH_VECTORS, WITHOUT_VECTORS = "vectors", "plain"
LAYOUT = 2  # of the features. Below, how many each stage has gained since the first, before its own and after them
SINCE_FIRST_LAYOUT = {"link": (10, 0), "context": (10, 16), "review": (10, 16)}


class Model(NamedTuple):
    weights: Mapping[str, Mapping[str, Network]]  # by variant, then by stage
    links: Bags

    def teaching(self, resources: Resources) -> Teaching:
        return Teaching(self.links, entry_bags(resources.dictionary), entry_bags(resources.not_translations))

    def to_arrays(self, langs: Sequence[str]) -> Arrays:
        arrays = {"about": from_json({"method": "ranker", "langs": list(langs), "layout": LAYOUT})}
        for side, bags in enumerate(self.links):
            arrays |= {f"stems.{side}": bags.ids.astype(np.int32), f"sizes.{side}": bags.lengths.astype(np.int32)}
        return arrays | weights_to_arrays(self.weights)


def weights_to_arrays(weights: Mapping[str, Mapping[str, Network]]) -> Arrays:
    return {
        f"{variant}.{stage}.{number}": layer
        for variant, networks in weights.items()
        for stage, network in networks.items()
        for number, layer in enumerate(network.layers)
    }


@cache
def shipped_weights(name: str = "ranker") -> dict[str, dict[str, Network]]:
    weights: dict[str, dict[str, Network]] = {}
    for key, layer in unpack((SHIPPED / f"{name}.npz").read_bytes()).items():
        variant, stage, _ = key.split(".")
        weights.setdefault(variant, {}).setdefault(stage, Network([])).layers.append(layer)
    return weights


def load_model(arrays: Arrays | None, langs: Sequence[str]) -> Model:
    """None is the shipped model."""
    if arrays is None:
        return Model(shipped_weights(), entry_bags([]))
    try:
        about = to_json(arrays["about"])
        if about["method"] != "ranker":
            raise ValueError("another method")
        trained = [str(lang) for lang in about["langs"]]
        gained = {1: SINCE_FIRST_LAYOUT, LAYOUT: {}}[about.get("layout", 1)]
        weights = {
            variant: {
                stage: _network(arrays, f"{variant}.{stage}", like, gained.get(stage))
                for stage, like in networks.items()
            }
            for variant, networks in shipped_weights().items()
        }
        source, target = (_bags(arrays[f"stems.{side}"], arrays[f"sizes.{side}"]) for side in (0, 1))
        if len(source.starts) != len(target.starts):
            raise ValueError("uneven links")
    except (KeyError, TypeError, ValueError) as error:
        raise InputError(
            "This model is not a ranker that this version of alignui trained, or it is damaged. Train it again."
        ) from error
    if sorted(trained) != sorted(langs):
        raise InputError(f"This ranker was trained for {'–'.join(trained)}, not for {'–'.join(langs)}.")
    return Model(weights, (source, target) if trained == list(langs) else (target, source))


def _network(arrays: Arrays, name: str, like: Network, gained: tuple[int, int] | None) -> Network:
    stored = Network([arrays[f"{name}.{number}"].astype(np.float32) for number in range(len(like.layers))])
    network = stored.ignoring(*gained) if gained else stored
    for layer, expected in zip(network.layers, like.layers, strict=True):
        if layer.shape != expected.shape or not (np.abs(layer) < 1e4).all():
            raise ValueError(name)
    return network


def _bags(stems: np.ndarray, sizes: np.ndarray) -> Encoded:
    are_counts = all(each.ndim == 1 and each.dtype == np.int32 and (each >= 0).all() for each in (stems, sizes))
    if not are_counts or sizes.sum() != len(stems) or not sizes.all():
        raise ValueError("links")
    return Encoded.from_lengths(stems.astype(np.int64), sizes)
