"""`.maze`: a stream of numbers that lists points, lines and rooms. See docs/formats.md."""
