"""CEL expressions, and the templates that hold them."""
