"""Other systems doing the same saga, behind the same web stack."""
