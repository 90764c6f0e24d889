"""The colours of a figure. Those that must be told apart differ in lightness, for a grey print."""

INK, NOTE, FAINT, GRID, PAPER = "#16181d", "#4a505b", "#959ca8", "#e6e8ec", "#ffffff"
CURRENT = "#c8371e"
LINE_OF = {"front": "#0b5cad", "back": "#a35a00"}
TINT_OF = {"front": "#c2dcf7", "back": "#fdf0d9"}
