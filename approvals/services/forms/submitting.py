"""Acting on a form once, and only while its subject is as it was shown."""

import base64
import json
from collections.abc import Callable
from datetime import datetime, timedelta

from cryptography.fernet import Fernet
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac

from approvals import models
from approvals.engine import locks
from approvals.saga.actors import Actor
from approvals.saga.errors import Conflict
from approvals.saga.values import Json
from approvals.selectors.visibility import visible_to
from approvals.services.forms.subjects import Subject, version_of

MAX_GAP_BETWEEN_CLICKS = timedelta(minutes=1)
STALE = "stale_form"


def form_submit(
    person: Actor, subject: Subject, shown: str, click: str, act: Callable[[], Json]
) -> Json:
    """Returns what `act` returns, or what it returned a moment ago for the same `click`.

    `shown` is the version that the form carried. `click` is all that was sent, with a secret of
    the browser's. A refusal undoes whatever `act` had done.
    """
    digest = salted_hmac("oversight.receipts", click, algorithm="sha256").hexdigest()
    key = salted_hmac("oversight.receipts.seal", click, algorithm="sha256").digest()
    seal = Fernet(base64.urlsafe_b64encode(key))
    models.FormReceipt.objects.filter(at__lt=timezone.now() - MAX_GAP_BETWEEN_CLICKS).delete()
    with transaction.atomic():
        locks.take(f"form {digest}")
        version = version_of(subject.lock_and_reread())
        receipt = models.FormReceipt.objects.filter(digest=digest).first()
        # Once somebody has acted again, the earlier answer would no longer be true.
        if receipt and not changes_to(person, subject, receipt.at).filter(actor_kind="person"):
            return json.loads(seal.decrypt(receipt.sealed))
        if version != shown:
            raise Conflict("This has changed since you opened it, so nothing was done.", code=STALE)
        result = act()
        sealed = seal.encrypt(json.dumps(result).encode()).decode()
        models.FormReceipt(digest, sealed, timezone.now()).save()
    return result


def changes_to(person: Actor, subject: Subject, since: datetime | None) -> QuerySet[models.Event]:
    """Newest first."""
    events = visible_to(person).rows(models.Event).order_by("-sequence")
    if subject.events is None:
        return events.none()
    return events.filter(subject.events, **{"at__gt": since} if since else {})
