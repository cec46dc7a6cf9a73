"""A function that another process can import."""

import uuid
from datetime import datetime
from decimal import Decimal

from pydantic import BaseModel, Field


class Booking(BaseModel):
    at: datetime
    price: Decimal
    guests: int = 2
    reference: uuid.UUID = Field(default_factory=uuid.uuid4)


def book(order_id: str, booking: Booking, extras: dict) -> str:
    return repr((booking, sorted(booking.model_fields_set), extras))
