"""What lies over the picture, the table of keys, and the function that composes a frame.

All of it reads the Game and the View, and never changes them.
"""
