"""Run other people's programs as runners: a Python file, or a mouse for the mms simulator.

Each is a child process with the user's own rights. This is no sandbox.
"""
