"""`observe=True`: every call runs at once, and Oversight only hears of it afterwards."""
