import random

from django.urls import reverse

from aligners.words.notation import Alignment, to_pharaoh
from alignui.runs.jobs.running import run_waiting
from alignui.words.models import Scorecard
from alignui.words.scoring import AS_IT_STARTS, OUT_OF_FOLD, score_in_background, scores_of
from tests.words.helpers import link_words, make_layer
from tests.words.texts import CONTENT_LINKS, ENGLISH, TAMIL


def error_rates(corpus, owner, links):
    for document in range(2):
        layer = make_layer(corpus, ENGLISH[document::14], TAMIL[document::14], accepted_by=owner)
        for number in range(8):
            link_words(layer, owner, number, to_pharaoh(Alignment.of(links())))
    score_in_background(corpus, owner)
    run_waiting()
    return {(row.model, row.variant): row.score.error_rate for row in scores_of(Scorecard.objects.get())}


def test_every_model_is_scored_and_corrections_help_out_of_fold(corpus, owner, viewer, client_of):
    rates = error_rates(corpus, owner, lambda: CONTENT_LINKS - {(8, 4)})
    assert len(rates) == 14
    assert rates["clues", OUT_OF_FOLD] < rates["clues", AS_IT_STARTS]
    client, address = client_of(viewer), reverse("words:scores", args=[corpus.pk])
    assert "HMM with fertility" in client.get(address).text
    assert "Alignment error rate" in client.get(address, {"download": "word-aligners.csv"}).text
    assert client.post(address).status_code == 403


def test_nothing_scores_well_on_scrambled_gold(corpus, owner):
    chance = random.Random(0)
    assert (
        min(error_rates(corpus, owner, lambda: zip(chance.sample(range(9), 5), range(5), strict=True)).values()) > 0.7
    )


def test_without_gold_the_page_says_how_to_make_some(corpus, layer, owner, client_of):
    client, address = client_of(owner), reverse("words:scores", args=[corpus.pk])
    assert "No word links are accepted yet" in client.get(address).text
    assert client.post(address).status_code == 400
