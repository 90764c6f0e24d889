"""The textbook's tree on paper: as an answer key, a figure, or slides. None of it needs OpenGL."""
