"""A mouse for the mms protocol: head for the centre as if every unseen wall were open.

mazewalk MAZE --mouse "python examples/flood_mouse.py"
"""

Cell = tuple[int, int]
STEPS = ((0, 1), (1, 0), (0, -1), (-1, 0))  # north, east, south, west
LOOKS = {0: "wallFront", 1: "wallRight", 3: "wallLeft"}  # by quarter turns to the right
TURNS = ("", "turnRight", "turnRight turnRight", "turnLeft")


def ask(command: str) -> str:
    print(command, flush=True)
    return input()


def beside(cell: Cell, side: int) -> Cell:
    return cell[0] + STEPS[side][0], cell[1] + STEPS[side][1]


width, height = int(ask("mazeWidth")), int(ask("mazeHeight"))
goal = {(x, y) for x in ((width - 1) // 2, width // 2) for y in ((height - 1) // 2, height // 2)}
walls: set[frozenset[Cell]] = set()


def open_sides(cell: Cell) -> list[int]:
    near = {side: beside(cell, side) for side in range(4)}
    inside = [side for side, (x, y) in near.items() if 0 <= x < width and 0 <= y < height]
    return [side for side in inside if frozenset((cell, near[side])) not in walls]


def flood() -> dict[Cell, int]:
    moves, queue = dict.fromkeys(goal, 0), sorted(goal)
    for cell in queue:
        for near in (beside(cell, side) for side in open_sides(cell)):
            if near not in moves:
                moves[near] = moves[cell] + 1
                queue.append(near)
    return moves


here, heading = (0, 0), 0
while here not in goal:
    for turn, look in LOOKS.items():
        if ask(look) == "true":
            walls.add(frozenset((here, beside(here, (heading + turn) % 4))))
            print("setWall", *here, "nesw"[(heading + turn) % 4])
    if here not in (moves := flood()):
        raise SystemExit("there is no way to the centre")
    for cell, count in moves.items():
        print("setText", *cell, count)
    print("setColor", *here, "c")
    onward = min(open_sides(here), key=lambda side: (moves[beside(here, side)], side != heading))
    for command in [*TURNS[(onward - heading) % 4].split(), "moveForward"]:
        ask(command)
    here, heading = beside(here, onward), onward
