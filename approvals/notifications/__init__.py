"""Formats news as email, Slack posts and signed webhooks, and delivers it. It uses no database."""
