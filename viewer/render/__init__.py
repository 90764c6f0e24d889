"""What to draw, worked out with no OpenGL.

A Scene is built once for a maze. A Frame is the part of it that one camera sees, in painter's
order. viewer.gl turns a Frame into pixels.
"""
