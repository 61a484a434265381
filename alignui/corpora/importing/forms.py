from typing import Any

from django import forms
from django.db import transaction

from aligners.text.languages import get_language
from alignui.corpora.forms import WordsField, language_choices
from alignui.corpora.importing.models import Lines
from alignui.corpora.importing.resplitting import Breaks
from alignui.corpora.models import Corpus


def text_field(lang: str, **options: Any) -> forms.CharField:
    language = get_language(lang)
    attrs = {"rows": 6, "class": "reading", "lang": lang, "dir": language.direction, "spellcheck": "false"}
    return forms.CharField(
        **{"label": f"{language.name} text", "required": False, "strip": False, **options},
        widget=forms.Textarea(attrs=attrs),
    )


def third_languages(corpus: Corpus) -> list[Any]:
    groups = [(name, [each for each in group if each[0] not in corpus.langs]) for name, group in language_choices()]
    return [("", "None"), *groups]


class PasteForm(forms.Form):
    title = forms.CharField(max_length=300, required=False, help_text="Left empty, it is the text’s first words.")

    def __init__(self, corpus: Corpus, data: Any = None) -> None:
        super().__init__(data)
        self.fields["source"], self.fields["target"] = map(text_field, corpus.langs)


class AbbreviationsForm(forms.Form):
    shown = WordsField(required=False, widget=forms.HiddenInput)
    abbreviations = WordsField(
        required=False,
        widget=forms.TextInput(attrs={"class": "reading"}),
        help_text="If a sentence was cut after an abbreviation, add it here. Put a space between them. "
        "They are kept for this corpus.",
    )

    def __init__(self, corpus: Corpus, data: Any = None, initial: dict[str, Any] | None = None) -> None:
        words = dict.fromkeys(("abbreviations", "shown"), corpus.abbreviations)
        super().__init__(data, initial=words | (initial or {}))
        self.corpus = corpus

    @transaction.atomic
    def save_abbreviations(self) -> None:
        """Only what this person added or took out: others may have changed the list since the page was drawn."""
        shown, typed = self.cleaned_data["shown"], self.cleaned_data["abbreviations"]
        this = Corpus.objects.select_for_update().filter(pk=self.corpus.pk)
        stored = this.values_list("abbreviations", flat=True).get()
        words = [word for word in stored if word in typed or word not in shown]
        words += [word for word in typed if word not in shown and word not in stored]
        this.update(abbreviations=words)
        self.corpus.abbreviations = words


class ReadingForm(AbbreviationsForm):
    field_order = ["lines"]

    lines = forms.ChoiceField(label="Sentences", choices=Lines.choices, widget=forms.RadioSelect)
    pivot_lang = forms.ChoiceField(
        label="Third language",
        required=False,
        help_text="Files named for this language join their documents, as a third text to align through.",
    )

    def __init__(self, corpus: Corpus, data: Any = None, **options: Any) -> None:
        super().__init__(corpus, data, **options)
        self.fields["pivot_lang"].choices = third_languages(corpus)  # type: ignore[attr-defined]


class SplitAgainForm(AbbreviationsForm):
    field_order = ["breaks"]

    breaks = forms.ChoiceField(
        label="End a sentence", choices=Breaks.choices, initial=Breaks.BOTH, widget=forms.RadioSelect
    )


class ReplaceForm(forms.Form):
    lang = forms.ChoiceField(label="Which text")
    file = forms.FileField(required=False, label="Its new file", allow_empty_file=True)
    text = forms.CharField(
        required=False, strip=False, label="Or paste it", widget=forms.Textarea(attrs={"rows": 5, "class": "reading"})
    )
    presplit = forms.BooleanField(required=False, label="Each line is one sentence")

    def __init__(self, corpus: Corpus, data: Any = None, files: Any = None) -> None:
        super().__init__(data, files, initial={"lang": corpus.target_lang})
        own = [(lang, get_language(lang).name) for lang in corpus.langs]
        others = [each for _, group in third_languages(corpus)[1:] for each in group]
        self.fields["lang"].choices = [*own, ("A third language, to align through", others)]  # type: ignore[attr-defined]

    def clean(self) -> None:
        if bool(self.cleaned_data.get("file")) == bool(self.cleaned_data.get("text", "").strip()):
            raise forms.ValidationError("Choose a file or paste the text: one of the two.")
