"""Payments and refunds at Stripe. The catalog names an operation, and this knows the rest."""

from approvals.connectors.stripe.connector import Stripe

__all__ = ["Stripe"]
