"""What every part of the viewer needs: poses and cameras, its error, and the terminal."""
