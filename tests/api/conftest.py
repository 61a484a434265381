import pytest
from rest_framework.test import APIClient

from alignui.api.tokens import make_token
from alignui.runs.aligning import align_documents


@pytest.fixture
def api_of(db):
    def with_token(user):
        client = APIClient(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {make_token(user, 'test')}"})
        client.default_format = "json"
        return client

    return with_token


@pytest.fixture
def api(api_of, owner):
    return api_of(owner)


@pytest.fixture
def layer(document):
    align_documents(document.corpus, [document])
    return document.layers.get()
