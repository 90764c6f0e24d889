"""What a key does depends on the screen that is showing. One module a screen; base.py is the rule."""
