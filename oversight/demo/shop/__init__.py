"""A small real provider with its own books: an HTTP API, an SMTP server and fault switches."""

from oversight.demo.shop.mail import MailServer
from oversight.demo.shop.shop import Shop
from oversight.demo.shop.switches import Hold

__all__ = ["Hold", "MailServer", "Shop"]
