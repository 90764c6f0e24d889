"""What is drawn over the picture. These modules only fill a Canvas, and need no OpenGL."""
