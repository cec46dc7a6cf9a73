"""The owner's YAML: parsed, checked, and ready to evaluate."""
