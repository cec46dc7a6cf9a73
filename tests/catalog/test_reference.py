import re
from pathlib import Path

import pytest

from approvals.catalog import policy, spec, tasks
from approvals.catalog.fields import Spec
from tests.catalog.helpers import parse

REFERENCE = (Path(__file__).parents[2] / "docs" / "catalog.md").read_text(encoding="utf-8")
MODELS = {
    model.__name__: model
    for module in (policy, spec, tasks)
    for model in vars(module).values()
    if isinstance(model, type) and issubclass(model, Spec)
}


def test_the_example_in_the_reference_is_valid():
    catalog = parse(re.search(r"```yaml\n(.*?)```", REFERENCE, re.DOTALL)[1])
    described = catalog.actions["issue_credit"].describe(
        {"ticket": "", "account": "a", "amount": 5}
    )
    assert (described.title, catalog.warnings) == ("Credit 0.05 EUR to a", ())


@pytest.mark.parametrize("name", MODELS)
def test_the_reference_mentions_every_key(name):
    keys = {field.alias or key for key, field in MODELS[name].model_fields.items()}
    assert keys <= set(re.findall(r"\w+", REFERENCE))
