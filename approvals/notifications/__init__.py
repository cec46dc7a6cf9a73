"""Notifications as email, Slack posts and signed webhooks. It uses no database."""
