"""The binary space partition, which puts walls in the order to paint them from any eye.

Read textbook.py first. build.py makes the same kind of tree with numpy; traverse.py walks it with
frustum culling, and occlusion.py leaves out hidden walls too. All four know only line segments.
"""
