import pytest
from django.core.exceptions import ValidationError

from approvals.forms.money import parse_money
from tests.support.catalogs import charge, email, ship


def save(visitor, path, *, expect=200, **fields):
    data = {"revision": 1, **{f"args.{name}": value for name, value in fields.items()}}
    shown = visitor.post(path, **data)
    return shown, visitor.post(path, **data, confirmed=shown.value("confirmed"), expect=expect)


@pytest.mark.parametrize(
    ("text", "currency", "minor"),
    [
        *((text, "USD", 123450) for text in ("1,234.50", "1.234,50", "1234.5", "1234,50")),
        *((text, "USD", 123450) for text in (" 1 234 , 50 ", "1\u202f234,50", "1'234.50")),
        *((text, "USD", 123450) for text in ("$1,234.50", "1234.50 usd", "1234.500")),
        *(
            (text, "USD", 150000)
            for text in ("$1,500", "1,500", "USD 1,500", "1,500.", "USD $1500")
        ),
        *(
            (text, "USD", 12000)
            for text in ("120.", "US$120", "us$ 120", "US $120", "$120 USD", "120$")
        ),
        *((text, "CAD", 12000) for text in ("$120", "CA$120")),
        ("£1,500", "GBP", 150000),
        ("120, €", "EUR", 12000),
        ("1,234,567", "USD", 123456700),
        ("1,23,456.00", "INR", 12345600),
        (".5", "EUR", 50),
        ("1,234", "JPY", 1234),
        ("0.500", "KWD", 500),
        ("1.2340", "KWD", 1234),
    ],
)
def test_money_is_read_as_people_type_it(text, currency, minor):
    assert parse_money(text, currency) == minor


@pytest.mark.parametrize(
    ("text", "currency", "why"),
    [
        ("1.234", "USD", "could mean 1234 or 1.234"),
        *(("1,234", one, "could mean 1234 or 1.234") for one in ("EUR", "BRL", "KWD")),
        *((text, "USD", "names another currency") for text in ("€84", "CA$84", "84 EUR")),
        ("US$84", "CAD", "names another currency"),
        ("1.234", "KWD", "could mean 1234 or 1.234"),
        *((text, "USD", "Type an amount") for text in ("1,5000", "$12,00000")),
        ("1234.567", "USD", "at most 2 decimal places"),
        ("12.5", "JPY", "no decimal places"),
        ("9" * 20, "USD", "too large"),
        *((text, "USD", "Type an amount") for text in ("84 50", "1,23.45", "1.234.50", "-5", "")),
        *((text, "USD", "Type an amount") for text in ("1e3", "NaN", "8²", ".", "8..", "1,,2")),
    ],
)
def test_money_that_could_be_misread_is_refused(text, currency, why):
    with pytest.raises(ValidationError, match=why):
        parse_money(text, currency)


def test_an_edit_is_shown_before_it_is_saved_and_then_sent_as_edited(site, shop, operator):
    run = site.agent.start(charge(note="First"))
    path = f"{run.path}/steps/charge/edit"
    form = operator.get(path)
    assert form.value("args.amount") == "84.00"
    assert 'name="args.order_id"' not in form.html

    shown, saved = save(operator, path, amount="1.234,50", currency="USD", note="", order_id="9")
    assert "Amount Before $84.00 After $1,234.50" in shown
    assert "olga edited revision 1" in saved
    assert "Amount Before $84.00 After $1,234.50" in saved
    assert run.step("charge")["args"] == {"order_id": "1042", "amount": 123450, "currency": "USD"}
    site.approve(run, "charge")
    assert shop.effects("charges")[0]["amount"] == 123450


def test_another_currency_keeps_the_amount_that_was_typed(site, operator):
    run = site.agent.start(charge())
    save(operator, f"{run.path}/steps/charge/edit", amount="84.00", currency="jpy")
    assert run.step("charge")["money"] == {"amount": 84, "currency": "JPY"}


@pytest.mark.parametrize("body", ["One\nTwo\n", " One\r\nTwo", "\nOne\rTwo\r\n"])
def test_the_line_ends_of_untouched_text_are_no_change(site, operator, body):
    run = site.agent.start(email(args={"body": body}))
    path = f"{run.path}/steps/email/edit"
    posted = body.replace("\r\n", "\n").replace("\r", "\n").replace("\n", "\r\n")
    same = operator.post(path, revision=1, expect=422, **{"args.body": posted})
    assert "Nothing was changed" in same
    save(operator, path, body=posted, cc="a@example.com\r\n b@example.com \r\n")
    args = run.step("email")["args"]
    assert (args["body"], args["cc"]) == (body, ["a@example.com", "b@example.com"])


def test_each_type_of_the_schema_gets_its_field(site, operator):
    address = {"type": "object", "properties": {"city": {"type": "string"}}}
    kinds = {"speed": {"enum": ["slow", "fast"]}, "gift": {"type": "boolean"}, "to": address}
    kinds |= {"boxes": {"type": "integer"}, "sizes": {"type": "array"}}
    site.apply(ship={"approval": "required", "args": {"properties": kinds}})
    run = site.agent.start(ship(args={"speed": "slow", "to": {"city": "Oslo"}, "sizes": [1]}))
    path = f"{run.path}/steps/ship/edit"
    assert '<select name="args.speed"' in operator.get(path).html
    wrong = operator.post(path, revision=1, expect=422, **{"args.boxes": "2,5", "args.sizes": "["})
    assert "Type digits only" in wrong
    assert "not valid JSON" in wrong
    save(
        operator, path, speed='"fast"', gift="false", boxes=" 2", sizes="[3]", **{"to.city": "Rome"}
    )
    changed = {"speed": "fast", "gift": False, "boxes": 2, "sizes": [3], "to": {"city": "Rome"}}
    assert run.step("ship")["args"] == {"order_id": "1042", **changed}


def test_a_wrong_value_is_named_and_what_was_typed_stays(site, operator):
    path = f"{site.agent.start(email()).path}/steps/email/edit"
    seen = operator.post(path, revision=1, expect=422, **{"args.to": "ada", "args.body": "New"})
    assert "To must be exactly one email address" in seen
    assert "New</textarea>" in seen.html


def test_an_edit_that_a_rule_would_deny_is_not_saved(site, operator):
    site.apply(
        rules=[{"name": "cap", "when": "money != null && money.amount > 10000", "then": "deny"}]
    )
    run = site.agent.start(charge())
    _, refused = save(operator, f"{run.path}/steps/charge/edit", amount="840", expect=422)
    assert "The edit was not saved. Denied by the rule cap." in refused
    assert (run.steps["charge"], run.step("charge")["revision"]) == ("needs_approval", 1)


def test_only_the_changes_that_were_shown_are_saved(site, operator, support):
    run = site.agent.start(charge())
    path = f"{run.path}/steps/charge/edit"
    support.get(path, expect=403)
    confirmed = operator.post(path, revision=1, **{"args.amount": "80"}).value("confirmed")
    assert "After $800.00" in operator.post(
        path, revision=1, confirmed=confirmed, **{"args.amount": "800"}
    )
    site.manager.on(run).do("edit", "charge", args=charge(amount=500)["args"], revision=1)
    late = operator.post(path, revision=1, confirmed=confirmed, expect=422, **{"args.amount": "80"})
    assert "This step has changed: mia edited it. Nothing of yours is saved." in late
    assert run.step("charge")["args"]["amount"] == 500
    site.manager.on(run).reject("charge")
    assert "mia has already rejected this" in operator.get(path, expect=409)


def test_a_stale_edit_keeps_what_a_colleague_changed_and_a_repeated_one_is_saved_once(
    site, operator
):
    run = site.agent.start(charge(note="First"))
    path, mine = f"{run.path}/steps/charge/edit", {"args.amount": "84.00", "args.note": "Mine"}
    site.manager.on(run).do(
        "edit", "charge", args=charge(amount=500, note="First")["args"], revision=1
    )
    late = operator.post(path, revision=1, expect=422, **mine)
    assert (late.value("args.amount"), late.value("revision")) == ("5.00", "2")
    mine |= {"args.amount": "5.00", "confirmed": late.value("confirmed")}
    for _ in range(2):
        assert "Your edit is saved" in operator.post(path, revision=2, **mine)
    step = run.step("charge")
    assert (step["revision"], step["args"]["amount"], step["args"]["note"]) == (3, 500, "Mine")


def test_an_edit_that_comes_too_late_says_who_was_first_and_shows_what_was_typed(site, operator):
    run = site.agent.start(charge())
    site.manager.on(run).approve("charge")
    typed = {"args.amount": "48.00", "note": "Ada rang"}
    seen = operator.post(f"{run.path}/steps/charge/edit", revision=1, expect=409, **typed)
    assert "Your edit was not saved. This was already approved by mia." in seen
    assert all(text in seen for text in typed.values())
    assert seen.links_to(f"{run.path}/steps/charge")


def test_an_edit_beyond_the_budget_is_not_saved_and_can_be_corrected(site, operator):
    run = site.agent.start(charge(), budget={"spend": {"USD": 10000}})
    path = f"{run.path}/steps/charge/edit"
    _, refused = save(operator, path, amount="840", expect=422)
    assert "to $840.00, beyond the budget of $100.00" in refused
    assert (refused.value("args.amount"), run.status) == ("840", "running")
    save(operator, path, amount="100")
    assert (run.steps["charge"], run.step("charge")["args"]["amount"]) == ("needs_approval", 10000)
