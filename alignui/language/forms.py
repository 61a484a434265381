from typing import Any

from django import forms

from aligners.morphology.labels import LABELS
from aligners.text.scripts import wrong_script
from alignui.corpora.models import Corpus
from alignui.pages import lang_name


class InALanguage(forms.Form):
    lang = forms.ChoiceField(label="Language")

    def __init__(self, corpus: Corpus, *args: Any, langs: Any = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.langs = langs or corpus.langs
        self.fields["lang"].choices = [(lang, lang_name(lang)) for lang in self.langs]  # type: ignore[attr-defined]


class UploadForm(InALanguage):
    file = forms.FileField(help_text="Text in any format that a document may have, or a CoNLL-U treebank.")


class TextForm(InALanguage):
    text = forms.CharField(widget=forms.Textarea(attrs={"rows": 5, "class": "reading", "dir": "auto"}))

    def clean(self) -> dict[str, Any]:
        """Text that is plainly in the corpus's other language is taken as that."""
        given = self.cleaned_data
        if "lang" in given and (warning := wrong_script(given.get("text", ""), given["lang"])):
            given["lang"] = next((lang for lang in self.langs if not wrong_script(given["text"], lang)), "")
            if not given["lang"]:
                raise forms.ValidationError(warning)
            self.data = {"lang": given["lang"], "text": given["text"]}
        return given


class InflectForm(InALanguage):
    lemma = forms.CharField(label="Dictionary form", widget=forms.TextInput(attrs={"class": "reading"}))
    labels = forms.MultipleChoiceField(choices=LABELS.items(), required=False)
