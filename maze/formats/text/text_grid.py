"""The last step of every reader of text: join a grid with all that stood round it."""

from collections.abc import Sequence
from dataclasses import replace

from maze.formats.common.parsed import Parsed, Square, grid_clues, parsed_grid, with_contest_ends
from maze.formats.common.stated_ends import with_stated_ends
from maze.formats.text.heading import Heading
from maze.formats.text.labels import Label, labelled
from maze.model.grid import Grid


def parsed_text_grid(
    grid: Grid,
    marked: tuple[Sequence[Square], Sequence[Square]],
    labels: Sequence[Label],
    heading: Heading,
    format: str,
    about: str,
    contest: bool = False,
) -> Parsed:
    """`marked` are the starts and the exits in the grid. `contest` allows the micromouse rules."""
    blocks = format == "blocks"
    starts, exits = (
        found or labelled(grid, labels, end, blocks)
        for end, found in zip(("start", "exit"), marked)
    )
    clues = with_stated_ends(grid, grid_clues(grid, starts, exits, blocks), heading.ends)
    for end, found in (("start", starts), ("exit", exits)):
        if not found and any(label.end == end for label in labels):
            clues = clues.doubting([end], f"the label for the {end} stands beside no gap")
    if contest:
        clues = with_contest_ends(grid, clues)
    parsed = parsed_grid(grid, clues, format, about, heading.notes)
    return replace(parsed, warnings=heading.warnings, unexplained=heading.unexplained)
