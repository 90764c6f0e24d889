"""The maze at walking scale: walls with height and thickness, solid blocks, and collision.

Lengths are in wall heights from the middle of the maze, unless a module says otherwise.
"""
