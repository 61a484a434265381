from typing import Any

from django import forms

from aligners.text.languages import get_language
from alignui.corpora.models import Corpus


class _Query(forms.Form):
    q = forms.CharField(required=False)

    def asked(self) -> dict[str, Any]:
        """What the address asks for. A value that makes no sense is taken as not given."""
        self.is_valid()
        return {name: self.cleaned_data.get(name) for name in self.fields} | {"q": self.cleaned_data.get("q", "")}


class ConcordanceForm(_Query):
    side = forms.IntegerField(min_value=0, max_value=1, required=False)
    exact = forms.BooleanField(required=False)
    rendering = forms.IntegerField(min_value=0, max_value=2**32 - 1, required=False)
    all = forms.BooleanField(required=False)


class LexiconForm(_Query):
    show = forms.ChoiceField(choices=[(name, name) for name in ("confirmed", "rejected")], required=False)


class ExportForm(_Query):
    proposals = forms.BooleanField(required=False, widget=forms.TextInput)  # a tick box would take “0” for yes


class ImportForm(forms.Form):
    FILES = ("source", "target", "links")

    source = forms.FileField(help_text="A sentence on each line, with a space between each two words.")
    target = forms.FileField(help_text="Their translations, line for line.")
    links = forms.FileField(label="Word links", help_text="In Pharaoh or NAACL form.")
    replace = forms.BooleanField(label="Replace word links that people have made here", required=False)

    def __init__(self, data: Any, files: Any, corpus: Corpus) -> None:
        super().__init__(data, files)
        for name, lang in zip(self.FILES, corpus.langs, strict=False):
            self.fields[name].label = f"{get_language(lang).name} sentences"
