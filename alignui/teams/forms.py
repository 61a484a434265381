from typing import Any

from django import forms
from django.contrib.auth.models import User

from alignui.corpora.models import Corpus, Role


class Named:
    def label_from_instance(self, user: User) -> str:
        return f"{user.get_full_name()} ({user.username})" if user.get_full_name() else user.username


class PersonField(Named, forms.ModelChoiceField):
    pass


class PeopleField(Named, forms.ModelMultipleChoiceField):
    pass


class MemberForm(forms.Form):
    user = PersonField(
        User.objects.filter(is_active=True).order_by("username"),
        label="Person",
        empty_label=None,
        error_messages={"invalid_choice": "That person no longer has an account here."},
    )
    role = forms.TypedChoiceField(choices=Role.choices, coerce=int, initial=Role.ANNOTATOR)
    # The role that the page showed, or 0 for someone who was no member. Another owner may have changed it since.
    was = forms.IntegerField(required=False, initial=0, widget=forms.HiddenInput)


class AssignForm(forms.Form):
    WAYS = {
        "gold": "Directly in the gold, seeing each other’s changes",
        "independent": "Independently, each starting from the proposals",
        "unaided": "Independently, with no proposals",
    }

    way = forms.ChoiceField(choices=WAYS, initial="gold", widget=forms.RadioSelect, label="How they work")

    def __init__(self, corpus: Corpus, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        able = User.objects.filter(memberships__corpus=corpus, memberships__role__gte=Role.ANNOTATOR)
        self.fields["people"] = PeopleField(
            able.order_by("username"),
            widget=forms.CheckboxSelectMultiple,
            error_messages={
                "required": "Tick at least one person.",
                "invalid_choice": "Nothing was given: one of those people is no longer an annotator here.",
            },
        )
        self.fields["document"] = forms.ModelMultipleChoiceField(
            corpus.live_documents(),
            error_messages={
                "required": "Tick at least one document.",
                "invalid_choice": "Nothing was given: one of those documents has been deleted or replaced.",
            },
        )
