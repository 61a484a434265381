"""Forms made from what each method declares."""

from typing import Any

from django import forms

from aligners.errors import InputError
from aligners.learning import tuning
from aligners.methods.base import Method, Parameter
from alignui.corpora.models import Corpus
from alignui.runs.models import setting_text
from alignui.runs.voting import voters


def label_of(parameter: Parameter) -> str:
    return parameter.name.replace("_", " ").capitalize()


class ParametersForm(forms.Form):
    def __init__(self, method: Method, *args: Any) -> None:
        super().__init__(*args)
        self.fields = {parameter.name: _field(parameter) for parameter in method.parameters}


def _field(parameter: Parameter) -> forms.Field:
    default, low, high = parameter.default, parameter.low, parameter.high
    common: dict[str, Any] = {"label": label_of(parameter), "initial": default, "help_text": parameter.help}
    if isinstance(default, bool):
        return forms.BooleanField(required=False, **common)
    if parameter.choices:
        return forms.ChoiceField(choices=[(each, each) for each in parameter.choices], **common)
    if isinstance(default, str):
        return forms.CharField(required=False, max_length=300, **common)
    if low is not None and high is not None:
        common["help_text"] += f" From {low:g} to {high:g}; usually {default:g}."
    kind = forms.IntegerField if isinstance(default, int) else forms.FloatField
    return kind(min_value=low, max_value=high, **common)  # type: ignore[arg-type]


class TuningForm(forms.Form):
    prefix = "tune"
    search = forms.ChoiceField(
        choices=[
            ("grid", "Try every combination (a grid)"),
            ("climb", "Climb from the usual settings, in finer steps"),
        ],
        initial="grid",
        widget=forms.RadioSelect,
    )

    def __init__(self, method: Method, *args: Any) -> None:
        super().__init__(*args)
        self.parameters = tuning.tunable(method)
        for place, parameter in enumerate(self.parameters):
            self.fields[f"vary_{parameter.name}"] = forms.BooleanField(
                label=label_of(parameter), required=False, initial=place < 2
            )
            self.fields[f"values_{parameter.name}"] = forms.CharField(
                required=False,
                max_length=300,
                widget=forms.TextInput(
                    {
                        "placeholder": " ".join(map(setting_text, tuning.spread(parameter))),
                        "aria-label": f"Values of {label_of(parameter).lower()}",
                        "size": 40,
                    }
                ),
            )

    def rows(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"vary_{each.name}"], self[f"values_{each.name}"]) for each in self.parameters]

    def clean(self) -> dict[str, Any]:
        given, axes = self.cleaned_data, {}
        for parameter in self.parameters:
            if given.get(f"vary_{parameter.name}"):
                typed = given.get(f"values_{parameter.name}", "").replace(",", " ").replace(";", " ").split()
                try:
                    axes[parameter.name] = [parameter.parse(each) for each in typed] or None
                except InputError as error:
                    raise forms.ValidationError(str(error)) from None
        if not axes:
            raise forms.ValidationError("Tick at least one parameter to tune.")
        return given | {"axes": axes}


class VoteForm(forms.Form):
    least = forms.IntegerField(
        label="How many must agree", min_value=1, required=False, help_text="Empty means most of them."
    )

    def __init__(self, corpus: Corpus, *args: Any) -> None:
        super().__init__(*args)
        self.fields["setups"] = forms.ModelMultipleChoiceField(
            voters(corpus),
            label="Who votes",
            widget=forms.CheckboxSelectMultiple,
            error_messages={"required": "Tick two or more methods."},
        )
        self.order_fields(["setups", "least"])


class OutsideForm(forms.Form):
    name = forms.CharField(
        label="The aligner’s name",
        max_length=100,
        help_text="The same name again replaces its links, and sets the earlier ones aside.",
    )

    def __init__(self, corpus: Corpus, *args: Any) -> None:
        super().__init__(*args)
        self.fields["document"] = forms.ModelChoiceField(
            corpus.live_documents().order_by("title"), required=False, empty_label="As each file’s name says"
        )


class ScheduleForm(forms.Form):
    every = forms.TypedChoiceField(
        label="Retrain by itself",
        coerce=int,
        choices=[
            *((every, f"after every {every:,} newly accepted links") for every in (100, 250, 500, 1000)),
            (0, "never"),
        ],
        widget=forms.Select({"data-submits": True}),
    )
