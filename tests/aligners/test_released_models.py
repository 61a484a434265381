"""What a release stored, from the sample articles, must serve in every later one."""

import lzma
import sqlite3
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from aligners.arrays import unpack
from aligners.learning.model import WITH_VECTORS, load_model
from aligners.learning.model_file import read_model
from aligners.learning.network import Network
from aligners.methods.base import Resources
from aligners.ranking import FIDELITY
from tests.aligners.samples import articles, f1, links_of

RELEASED = Path(__file__).parents[1] / "released" / "0.1.0"


def test_a_trained_ranker_still_aligns_by_its_own_weights():
    model = read_model((RELEASED / "ranker.model").read_bytes()).check("ranker", ("en", "ta"))
    held_out = articles()[2:]
    assert f1(held_out, resources=Resources(model=model)) > 0.95
    assert links_of(held_out[0].bitext, resources=Resources(model=model)) != links_of(held_out[0].bitext)


def test_the_features_that_came_after_it_count_for_nothing():
    arrays = read_model((RELEASED / "ranker.model").read_bytes()).arrays
    review = load_model(arrays, ("en", "ta")).weights[WITH_VECTORS]["review"]
    as_stored = Network([arrays[f"{WITH_VECTORS}.review.{n}"] for n in range(len(review.layers))])
    features = np.random.default_rng(0).normal(size=(20, len(review.layers[0]))).astype(np.float32)
    assert review(features) == pytest.approx(as_stored(features[:, FIDELITY:][:, : len(as_stored.layers[0])]), abs=1e-3)


def test_stored_statistics_still_realign():
    resources = Resources(statistics=unpack((RELEASED / "statistics.npz").read_bytes()))
    assert all(f1([each], resources=resources) > 0.85 for each in articles())


def test_a_ranker_in_the_second_layout_still_aligns_by_its_own_weights(tmp_path):
    database = tmp_path / "backup.sqlite3"
    database.write_bytes(lzma.decompress((RELEASED.with_name("0.3.0") / "backup.sqlite3.xz").read_bytes()))
    with closing(sqlite3.connect(database)) as connection:
        model = unpack(connection.execute("select model from runs_version").fetchone()[0])
    last = articles("te-kn")[2:]
    assert f1(last, resources=Resources(model=model)) > 0.9
    assert links_of(last[0].bitext, resources=Resources(model=model)) != links_of(last[0].bitext)
