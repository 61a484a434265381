import json

import pytest
from django.apps import apps
from django.contrib.auth.models import User
from django.db import connection, models
from django.urls import reverse

from aligners.errors import InputError
from aligners.formats.base import File
from alignui.corpora.exporting.archive import archive, tables
from alignui.corpora.importing.archive import LOOSE_IDS, import_archive
from alignui.corpora.models import Corpus
from alignui.editor import operations
from alignui.editor.edits import Accept, AcceptAbove, Flag, Undo
from alignui.editor.edits.wording import Correct
from alignui.editor.gold import all_links
from alignui.editor.layers import start_layer
from alignui.editor.models import Layer
from alignui.runs.aligning import align_documents
from alignui.runs.jobs.running import run_waiting
from alignui.runs.models import Version
from tests.exporting.helpers import edit
from tests.factories import make_document
from tests.formats.helpers import unzip, zip_of
from tests.importing.helpers import download, uploaded


@pytest.fixture
def worked(corpus, document, owner, annotator):
    align_documents(corpus, [document])
    layer = document.layers.get()
    edit(layer, annotator, Accept, 0)
    edit(layer, owner, Correct, 0, side=0, start=0, text="సరిచేసిన వాక్యం.")
    start_layer(document, owner=annotator)
    corpus.dictionary.create(source="నీరు", target="ನೀರು", verdict="confirmed")
    Version.objects.create(corpus=corpus, method="svm", number=1, model=b"\0\xff", trained_on={document.pk: 2})
    return b"".join(archive(corpus).chunks)


def contents(corpus):
    """Every row, less its ids."""
    found = {}
    for table in tables():
        fields = [each for each in table.fields if not each.is_relation and not each.primary_key]
        names = [each.name for each in fields if f"{table.model._meta.label}.{each.name}" not in LOOSE_IDS]
        rows = table.model.objects.filter(**{table.to_corpus: corpus.pk}).order_by("pk").values_list(*names)
        found[table.file_name] = [
            [bytes(each) if isinstance(each, memoryview) else each for each in row] for row in rows
        ]
    return found


def test_an_archive_imports_whole_with_its_history(client_of, corpus, worked, owner):
    client_of(owner).post(reverse("importing:archive"), {"files": uploaded({"a.zip": worked})})
    run_waiting()
    copy = Corpus.objects.exclude(pk=corpus.pk).get()
    assert contents(copy) == contents(corpus)
    document = copy.documents.get()
    assert copy.versions.get().trained_on == {str(document.pk): 2}
    layer = document.layers.get(is_gold=True)
    assert layer.links.exclude(accepted_by=None).get().accepted_by.username == "annotator"
    operations.apply(layer, owner, Undo())
    assert next(all_links(layer)).source[0].original is None
    assert set(layer.links.values_list("run_id", flat=True)) == {document.runs.get().pk}


def test_another_installation_gets_names_but_no_way_in(corpus, worked, outsider):
    Corpus.objects.all().delete()
    User.objects.filter(username="annotator").delete()
    copy = import_archive(File("a.zip", worked), outsider)
    assert [member.user for member in copy.members.all()] == [outsider]
    layer = Layer.objects.get(is_gold=True)
    people = [operation.user for operation in layer.operations.order_by("number")]
    assert [each.username for each in people] == ["annotator (imported)", "owner (imported)"]
    assert not any(each.is_active or each.has_usable_password() for each in people)
    operations.apply(layer, people[1], Undo())
    assert next(all_links(layer)).accepted_by_id == people[0].pk


def test_an_archive_holds_no_other_corpus_and_no_password(client_of, corpus, owner):
    make_document(Corpus.objects.create(name="Private", source_lang="te", target_lang="kn"), title="Private")
    data = b"".join(unzip(download(client_of(owner), corpus, "archive")).values())
    assert b"Magazine" in data and b"Private" not in data and owner.password.encode() not in data


def test_an_owner_who_is_aligning_blind_gets_no_archive(client_of, corpus, document, owner):
    start_layer(document, owner=owner)
    assert "Hand yours in first" in client_of(owner).get(reverse("exporting:archive", args=[corpus.pk])).text


@pytest.mark.django_db(transaction=True)
def test_an_abandoned_download_leaves_no_transaction_open(corpus, document):
    chunks = archive(corpus).chunks
    next(chunks)
    chunks.close()
    make_document(corpus)
    assert not getattr(connection.connection, "in_transaction", False) and not connection.in_atomic_block


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("archive.json", "[]", "not a corpus archive"),
        ("archive.json", json.dumps({"format": "alignui corpus archive", "version": 99}), "newer alignui"),
        ("editor.Sentence.jsonl", '["id","layer_id"]\n[1,987654]\n', "damaged"),
        ("editor.Link.jsonl", "{", "damaged"),
    ],
)
def test_a_bad_archive_leaves_nothing_behind(corpus, worked, outsider, name, content, cause):
    people = User.objects.count()
    with pytest.raises(InputError, match=cause):
        import_archive(File("a.zip", zip_of(unzip(worked) | {name: content})), outsider)
    assert list(Corpus.objects.all()) == [corpus] and User.objects.count() == people


def test_every_id_in_an_archive_can_be_given_anew():
    """Fails when a model gains a reference that the archive would get wrong."""
    carried = {table.model for table in tables()}
    assert {apps.get_model("runs.Run"), apps.get_model("editor.Operation")} <= carried
    for field in (field for table in tables() for field in table.fields):
        if field.is_relation:
            assert field.related_model in carried - {field.model} | {User}, field
        elif field.primary_key:
            assert isinstance(field, models.AutoField), field
        elif field.name.endswith("_id") and isinstance(field, models.IntegerField):
            assert str(field) in LOOSE_IDS


@pytest.mark.parametrize(("version", "accepted"), [(1, False), (2, True)])
def test_a_link_that_an_older_audit_found_wrong_is_not_gold(corpus, document, owner, version, accepted):
    layer = start_layer(document)
    edit(layer, owner, AcceptAbove, 0, how="bulk")
    edit(layer, owner, Flag, 0, comment="Found wrong in an audit.")
    files = unzip(b"".join(archive(corpus).chunks))
    manifest = json.dumps(json.loads(files["archive.json"]) | {"version": version})
    copy = import_archive(File("a.zip", zip_of(files | {"archive.json": manifest})), owner)
    assert Layer.objects.get(document__corpus=copy).accepted_count == accepted
