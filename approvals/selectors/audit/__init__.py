"""Reading, exporting and verifying the record."""
