"""Frames as arrays, with no display: the public Offscreen, and the headless renderer under it."""
