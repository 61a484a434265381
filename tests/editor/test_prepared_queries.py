import pytest
from django.db import connection

from alignui.editor import tables
from alignui.editor.layers import start_layer
from alignui.editor.models import Sentence
from alignui.prepared import prepared
from tests.editor.helpers import numbered_document, rows


@pytest.fixture
def layer(corpus):
    return start_layer(numbered_document(corpus, 20, 20))


def test_arguments_stay_values_whatever_they_hold(layer):
    find = prepared(lambda pk, text: Sentence.objects.filter(layer=pk, text=text).values_list("label"))
    assert find(layer.pk, layer.sentences.get(side=0, label="3").text) == [["3"]]
    for text in ("' OR ''='", "%s", "23457"):
        assert find(layer.pk, text) == []


@pytest.mark.skipif(connection.vendor != "postgresql", reason="only PostgreSQL keeps plans")
def test_postgres_keeps_the_plan_for_a_few_keys_but_not_for_many(layer):
    keys = [row.key for row in rows(layer)]
    for count in (2, 2, 2, 20, 20, 20):
        assert len(tables.rows_by_key(layer, keys[:count])) == count
    with connection.cursor() as cursor:
        cursor.execute("SELECT cardinality(parameter_types) FROM pg_prepared_statements WHERE statement ~ ' IN '")
        sizes = {size for (size,) in cursor.fetchall()}
    assert 3 in sizes and 21 not in sizes
