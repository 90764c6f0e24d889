"""What each symbol in a grid of blocks means. None has one meaning, so the whole grid decides."""

from dataclasses import dataclass

import numpy as np

from maze.base.arrays import Array, border, part_sizes
from maze.base.errors import MazeError
from maze.formats.common.source import NoMaze
from maze.formats.common.stated_ends import StatedEnds
from maze.formats.text.lines import among, counts_of
from maze.formats.text.squares import Squares, is_spare

ALWAYS_WALLS, OFTEN_WALLS = "#█▓▒■⬛🧱%", "@*X1W"
ALWAYS_FLOORS, OFTEN_FLOORS = " .-_·░□⬜", "0O"
WALLS, FLOORS = ALWAYS_WALLS + OFTEN_WALLS, ALWAYS_FLOORS + OFTEN_FLOORS
STARTS, EXITS = "SAP2", "EGFBX3"  # most trusted first
LONE_STARTS, LONE_EXITS = "*@O", "$O"  # marks only where there is just one, and no better mark
GHOSTS = "G1234"  # in a Pacman layout

FEW_SYMBOLS = 4, 0.8  # so many symbols make up so much of a maze, but not of prose
BORDERED = 0.75  # of the outermost squares: a symbol that has more of them is a border
CLOSED_SIDE = 0.9  # of one side: a border there, but for a gap
MOST_GAPS = 2  # in a border: the way in and the way out
COMMON = 0.1  # of all squares: a rarer symbol is the wall only if nothing else could be
LEAST_FLOOR = 0.25  # of all squares: a symbol that leaves less is the floor round some obstacles
RARE_MARK = 8, 0.2  # squares, or that share of the floor: a commoner symbol marks no end

# The evidence that a symbol is the wall is the share of the floor that is then in one piece, plus:
CUSTOM = {
    **dict.fromkeys(ALWAYS_WALLS, 1.0),
    **dict.fromkeys(OFTEN_WALLS, 0.2),
    **dict.fromkeys(ALWAYS_FLOORS, -1.0),
}
FOR_A_BORDER = 0.5  # if it is whole, falling to nothing at BORDERED
FOR_STATED_ENDS = 1.0  # if they are then on the floor
CLEAR_LEAD = 0.15
LEAD_AGAINST_CUSTOM = 0.5  # with no border to go by, as when 0 is the wall among 1s


def wall_symbol(squares: Squares, stated: StatedEnds) -> tuple[str, list[MazeError]]:
    """The wall, and a warning if another symbol is nearly as likely."""
    codes = squares.codes
    candidates = _possible_walls(codes)
    if len(candidates) == 1:
        return candidates[0], []
    evidence = {symbol: _evidence(codes, symbol, stated) for symbol in candidates}
    best, rival = sorted(candidates, key=lambda symbol: -evidence[symbol])[:2]
    lead, customary = evidence[best] - evidence[rival], CUSTOM.get(best, 0) >= CUSTOM.get(rival, 0)
    bordered = (border(codes) == ord(best)).mean() > BORDERED
    if lead >= (CLEAR_LEAD if customary or bordered else LEAD_AGAINST_CUSTOM):
        return best, []
    either = f"either {squares.name(best)} or {squares.name(rival)} could be the wall"
    if lead < CLEAR_LEAD and CUSTOM.get(best, 0) <= CUSTOM.get(rival, 0):
        raise MazeError(f"{either}; say which with --wall")
    return best, [MazeError(f"{either}, and the first is taken; --wall says which")]


def _possible_walls(codes: Array) -> list[str]:
    share = {symbol: count / codes.size for symbol, count in counts_of(codes).items()}
    rim, sides = border(codes), (codes[0], codes[-1], codes[:, 0], codes[:, -1])

    def borders(symbol: str) -> bool:
        closed = sum((side == ord(symbol)).mean() >= CLOSED_SIDE for side in sides)
        return symbol != " " and bool((rim == ord(symbol)).mean() > BORDERED or closed >= 2)

    commonest = sorted(share, key=lambda symbol: -share[symbol])[: FEW_SYMBOLS[0]]
    bordering = [symbol for symbol in commonest if borders(symbol)]
    if sum(share[symbol] for symbol in commonest) < FEW_SYMBOLS[1] and not bordering:
        raise NoMaze
    known = [symbol for symbol in WALLS if symbol in share]
    known = [symbol for symbol in known if share[symbol] > COMMON] or known[:1]
    # Where the usual wall is there, 0 is its rival even with no border.
    rivals = [*bordering, *("0" if known and "0" in commonest else "")]
    rivals = [each for each in rivals if not known or share[each] <= 1 - LEAST_FLOOR]
    if not known and not rivals:
        raise NoMaze
    customary = [each for each in dict.fromkeys(known + rivals) if each not in ALWAYS_FLOORS]
    return customary or rivals


def _evidence(codes: Array, symbol: str, stated: StatedEnds) -> float:
    floor = codes != ord(symbol)
    parts = part_sizes(floor)
    evidence = parts.max(initial=0) / max(parts.sum(), 1) + CUSTOM.get(symbol, 0)
    # A whole ring that has a maze's border just inside it may only be the margin round that maze.
    is_ring = min(codes.shape) > 4 and not border(floor).any()
    gaps = 0 if among(codes, STARTS + EXITS).any() else MOST_GAPS  # a maze with marks needs none
    is_margin = is_ring and np.count_nonzero(~border(floor[1:-1, 1:-1])) <= gaps
    if not is_margin or symbol not in FLOORS:
        evidence += FOR_A_BORDER * max(1 - border(floor).mean() / (1 - BORDERED), 0)
    return float(evidence + FOR_STATED_ENDS * bool(stated.fitting(floor)))


@dataclass(frozen=True)
class Marks:
    """The symbols that could mark each end, the likeliest first."""

    starts: str
    exits: str
    costs: str  # digits that are floor


def marks_among(counts: dict[str, int], walls: str) -> Marks:
    """From the number of each symbol that is no wall."""
    digits = {s: n for s, n in counts.items() if s.isdigit() or is_spare(s)}
    repeated = [digit for digit, count in digits.items() if count > 1 and digit != "0"]
    pacman = "%" in walls and "S" not in counts and ("P" in counts or "A" not in counts)
    has_costs = len(repeated) > 1 and not walls.isdigit() and not pacman
    few = max(RARE_MARK[0], RARE_MARK[1] * sum(counts.values()))
    rare = {symbol for symbol, count in counts.items() if count <= few}
    rare |= {symbol for symbol in "EG" if 0 < counts.get(symbol, 0) < max(counts.values())}
    rare -= set(digits if has_costs else GHOSTS if pacman else "")
    lone = {symbol for symbol in rare if counts[symbol] == 1} - set("O" if pacman else "")

    def those(symbols: str, present: set[str]) -> str:
        """One of a kind is likelier to be an end than an item."""
        found = [symbol for symbol in symbols if symbol in present]
        return "".join(sorted(found, key=lambda symbol: (symbol.isdigit(), symbol not in lone)))

    starts, exits = those(STARTS, rare), those(EXITS, rare)
    if digits.keys() - {"0"} == {"1", "2"} <= lone and starts == "2" and not exits:
        starts, exits = "1", "2"
    if "." in lone and (pacman or (starts == "P" and not exits)):
        exits = "."
    exits = exits or those(LONE_EXITS, lone)[:1]
    starts = starts or those(LONE_STARTS, lone - set(exits))[:1]
    return Marks(starts, exits, "".join(digits) if has_costs else GHOSTS if pacman else "")


def first_place(codes: Array, symbols: str) -> tuple[int, int]:
    """The row and column of the first square with any of these."""
    return divmod(int(np.argmax(np.isin(codes, [*map(ord, symbols)]))), int(codes.shape[1]))
