"""Mazes typed as characters: grids of blocks, line art and lists of cells; and the text plan."""
