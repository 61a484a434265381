"""What release 0.1.0 stored, from the sample articles, must serve in every later one."""

from pathlib import Path

from aligners.arrays import unpack
from aligners.learning.model_file import read_model
from aligners.methods.base import Resources
from tests.aligners.samples import articles, f1, links_of

RELEASED = Path(__file__).parents[1] / "released"


def test_a_trained_ranker_still_aligns_by_its_own_weights():
    model = read_model((RELEASED / "ranker.model").read_bytes()).check("ranker", ("en", "ta"))
    held_out = articles()[2:]
    assert f1(held_out, resources=Resources(model=model)) > 0.95
    assert links_of(held_out[0].bitext, resources=Resources(model=model)) != links_of(held_out[0].bitext)


def test_stored_statistics_still_realign():
    resources = Resources(statistics=unpack((RELEASED / "statistics.npz").read_bytes()))
    assert all(f1([each], resources=resources) > 0.85 for each in articles())
