"""The rules, and all the state that changes. There is no OpenGL here, so tests play it directly.

A Game is the walk: the walker, its controller and the score. A View is how the walk is shown.
"""
