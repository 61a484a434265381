from typing import Any

from django import forms
from django.contrib.auth import forms as auth_forms
from django.contrib.auth.models import User

from alignui.accounts import people
from alignui.corpora.access import corpora_of
from alignui.corpora.models import Corpus, Role

PASSWORD_HINT = "At least 8 characters. A few unrelated words make a good one."


class SignInForm(auth_forms.AuthenticationForm):
    error_messages = {"invalid_login": "That user name and password do not match.", "inactive": "No such account."}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].label = "User name"

    def clean_username(self) -> str:
        """In one spelling, so that varying the capitals wins no further guesses."""
        user = people.find(self.cleaned_data["username"])
        return user.username if user else self.cleaned_data["username"].lower()


class PlainPasswordLabels(forms.BaseForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        first, second = list(self.fields.values())[-2:]
        first.help_text, second.help_text, second.label = PASSWORD_HINT, "", f"{first.label} again"


class NewAccountForm(PlainPasswordLabels, auth_forms.UserCreationForm):
    class Meta:
        model = User
        fields = ["first_name", "username"]
        field_classes = {"username": auth_forms.UsernameField}
        labels = {"first_name": "Your name", "username": "User name"}
        help_texts = {
            "first_name": "As colleagues will see it, in any script.",
            "username": "For signing in: Latin letters, digits and . _ - @, with no spaces.",
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["first_name"].widget.attrs["autofocus"] = self.fields["username"].widget.attrs.pop("autofocus")


class NewPasswordForm(PlainPasswordLabels, auth_forms.SetPasswordForm):
    pass


class ChangePasswordForm(PlainPasswordLabels, auth_forms.PasswordChangeForm):
    pass


class NameForm(forms.ModelForm):
    class Meta:
        model = User
        fields = ["first_name"]
        labels = {"first_name": "Your name"}


class InvitationForm(forms.Form):
    name = forms.CharField(max_length=150, label="Their name")
    corpus = forms.ModelChoiceField(Corpus.objects.none(), required=False, empty_label="None yet")
    role = forms.TypedChoiceField(choices=Role.choices, coerce=int, initial=Role.ANNOTATOR, label="Role in it")

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["corpus"].queryset = corpora_of(user).filter(role=Role.OWNER).order_by("name")  # type: ignore[attr-defined,misc]
