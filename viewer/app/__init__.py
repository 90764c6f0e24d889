"""The interactive program. window.py speaks to pyglet; app.py and screens/ need no display."""
