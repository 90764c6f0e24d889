"""What the keys do on each screen. One module a screen; base.py says what a screen is."""
