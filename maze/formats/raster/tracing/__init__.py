"""The steps of tracing a picture, which raster/trace.py runs.

search.py finds the walls' pixels, with ink.py, marks.py and network.py. outlines.py, perspective.py
and floor.py make rooms of them. ends.py and doubts.py say where to go and what to distrust.
"""
