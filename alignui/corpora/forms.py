from typing import Any

from django import forms

from aligners.text.languages import LANGUAGES
from alignui.corpora.listing import SORT_NAMES
from alignui.corpora.models import Corpus, Document

FIRST_LANGUAGES = ("te", "kn", "en", "ta")
MAX_ABBREVIATIONS = 5000
LONGEST_DESCRIPTION = 5000


def language_choices() -> list[tuple[str, list[tuple[str, str]]]]:
    labels = {
        code: language.name if language.own_name == language.name else f"{language.name} · {language.own_name}"
        for code, language in sorted(LANGUAGES.items(), key=lambda item: item[1].name)
    }
    first = [(code, labels.pop(code)) for code in FIRST_LANGUAGES]
    return [("Most used", first), ("Other languages", list(labels.items()))]


class LanguagesForm(forms.Form):
    source_lang = forms.ChoiceField(
        label="Source language",
        choices=language_choices,
        initial="te",
        error_messages={"invalid_choice": "“%(value)s” is not a known language code."},
    )
    target_lang = forms.ChoiceField(
        label="Translation’s language",
        choices=language_choices,
        initial="kn",
        error_messages=source_lang.error_messages,
    )


class NewCorpusForm(LanguagesForm):
    field_order = ["name"]

    name = forms.CharField(
        max_length=200,
        required=False,
        help_text="Left empty, it is named after its languages.",
        widget=forms.TextInput(attrs={"autofocus": True}),
    )


class WordsField(forms.CharField):
    """A list of words, typed with spaces, commas or line breaks between them."""

    def prepare_value(self, value: Any) -> Any:
        return " ".join(value) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[str]:
        words = list(dict.fromkeys(super().clean(value).replace(",", " ").replace(";", " ").split()))
        if len(words) > MAX_ABBREVIATIONS:
            raise forms.ValidationError(f"That is {len(words):,} abbreviations. The limit is {MAX_ABBREVIATIONS:,}.")
        return words


class ChangesForm(forms.ModelForm):
    """Saves only what was changed in it, so a page that has stood open never undoes what was saved elsewhere."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for field in self.fields.values():
            field.show_hidden_initial = True

    def changes(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.changed_data}

    def clean(self) -> None:
        self.data = self.data.copy()  # type: ignore[attr-defined]
        for name in set(self.changed_data) & set(self.cleaned_data):
            stored, shown_as = str(self.fields[name].prepare_value(self.initial[name]) or ""), f"initial-{name}"
            if stored.split() not in (self.data.get(shown_as, stored).split(), self.data.get(name, "").split()):
                self.data[shown_as] = stored
                self.add_error(name, f"Meanwhile this was changed to “{stored}”. Save again to replace that.")


class CorpusForm(ChangesForm):
    description = forms.CharField(
        max_length=LONGEST_DESCRIPTION, required=False, widget=forms.Textarea(attrs={"rows": 3})
    )
    abbreviations = WordsField(
        required=False,
        widget=forms.Textarea(attrs={"rows": 3, "class": "reading"}),
        help_text="A full stop after one of these never ends a sentence. Put a space between them: Dept. approx. "
        "They apply to texts that you add or split again from now on.",
    )

    class Meta:
        model = Corpus
        fields = ["name", "description", "abbreviations"]


class DocumentForm(ChangesForm):
    class Meta:
        model = Document
        fields = ["title", "source", "genre", "date", "licence"]
        widgets = {"date": forms.DateInput(attrs={"type": "date"}, format="%Y-%m-%d")}
        help_texts = {
            "source": "Where the texts come from, such as a magazine and its issue.",
            "licence": "Such as CC BY 4.0. A release lists its documents’ sources, genres and licences.",
        }


class DetailsForm(forms.ModelForm):
    class Meta:
        model = Document
        fields = ["source", "genre", "licence"]
        help_texts = {"source": "Such as a magazine and its issue.", "licence": "Such as CC BY 4.0."}


class DocumentQuery(forms.Form):
    search = forms.CharField(required=False, max_length=200)
    sort = forms.ChoiceField(required=False, choices=[(name, name) for name in SORT_NAMES])


class DocumentSelection(forms.Form):
    document = forms.ModelMultipleChoiceField(Document.objects.none())

    def __init__(self, corpus: Corpus, data: Any) -> None:
        super().__init__(data)
        self.fields["document"].queryset = corpus.live_documents()  # type: ignore[attr-defined]
