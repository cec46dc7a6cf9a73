"""Where sensitive values and personal data are."""
