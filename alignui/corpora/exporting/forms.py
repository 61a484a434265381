from typing import Any

from django import forms
from django.contrib.auth.models import User

from aligners.errors import InputError
from aligners.formats import WRITERS
from alignui.corpora.exporting.gold import Choice
from alignui.corpora.models import Corpus, Document
from alignui.editor.access import refuse_if_hidden

SWITCHES = ("one_sided", "details", "mistranslated", "unaccepted")


class ExportForm(forms.Form):
    document = forms.ModelMultipleChoiceField(
        Document.objects.none(),
        required=False,
        error_messages={"invalid_choice": "One of those documents is no longer in this corpus."},
    )
    format = forms.ChoiceField(
        required=False,
        choices=[(name, row.title) for name, row in WRITERS.items()],
        error_messages={"invalid_choice": f"“%(value)s” is not a format. Choose from {', '.join(WRITERS)}."},
    )
    one_sided = forms.BooleanField(required=False, label="Sentences with no counterpart")
    details = forms.BooleanField(
        required=False, label="Each link’s document, offsets, shape, mark, and who accepted it and how"
    )
    mistranslated = forms.BooleanField(required=False, label="Links marked as mistranslated")
    unaccepted = forms.BooleanField(required=False, label="Links that nobody has accepted yet, which are not gold")
    dev = forms.IntegerField(required=False, min_value=0, max_value=45)
    test = forms.IntegerField(required=False, min_value=0, max_value=45)

    def __init__(self, user: User, corpus: Corpus, data: Any) -> None:
        super().__init__(data)
        self.user, self.corpus = user, corpus
        self.fields["document"].queryset = corpus.live_documents()  # type: ignore[attr-defined]

    def choice(self) -> Choice:
        if not self.is_valid():
            raise InputError(" ".join(str(error) for errors in self.errors.values() for error in errors))
        refuse_if_hidden(self.user, self.cleaned_data["document"])
        documents = [document.pk for document in self.cleaned_data["document"]]
        return Choice(self.corpus, documents, reader=self.user, **{name: self.cleaned_data[name] for name in SWITCHES})
