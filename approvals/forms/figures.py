"""The address of the list behind one of the overview's numbers."""

from django import forms

from approvals.forms.base import Form
from approvals.forms.filters import DayField
from approvals.models.figures import Figure
from approvals.saga.errors import Invalid, NotFound
from approvals.selectors.overview.figures import Slice


class SliceForm(Form):
    since = DayField(required=False)
    until = DayField(required=False)
    name = forms.CharField(required=False, strip=False)
    outcome = forms.CharField(required=False)
    currency = forms.CharField(required=False)

    def slice_of(self, figure: str) -> Slice:
        if figure not in Figure.values:
            raise NotFound("The overview has no such figure.")
        if not self.is_valid():
            name, errors = next(iter(self.errors.items()))
            raise Invalid(f"The address has a bad “{name}”. {errors[0]}")
        return Slice(figure, **{k: v for k, v in self.cleaned_data.items() if k in self.data})
