"""Mazes as characters and tables: blocks, line art, lists of cells, JSON and workbooks."""
