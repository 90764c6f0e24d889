"""What knows nothing of mazes: array idioms, errors, files, limits and small data structures.

Nothing here imports from the rest of the project.
"""
