"""Mazes made of pixels: reading a picture, and drawing the PNG plan."""
