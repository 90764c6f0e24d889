"""Mazes made of strokes: reading SVG, dividing loose walls into rooms, and the SVG plan."""
