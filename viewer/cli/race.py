"""Race runners and mice over mazes: a ranked table, JSON, CSV or a film."""

import csv
import json
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from maze.base.errors import MazeError, printable
from maze.base.files import check_output, source_name, whole_file
from maze.base.progress import task
from maze.model.maze import Maze
from maze.solvers import RUNNERS
from maze.solvers.race import Entrant, Result, attempt, is_mouse, name_of, ranked
from viewer.base.terminal import DONE, show, tell
from viewer.cli.inputs import entrant_of, maze_for, open_maze, seed_of
from viewer.cli.options import add_maze, add_runner
from viewer.recording.encoders import FILM_KINDS, check_encoder
from viewer.recording.race_film import SIZE, race_frames

COLUMNS = ("file", "runner", "finished", "moves", "visited", "seconds", "problem")
MOUSE_COLUMNS = ("score", "distance", "turns", "crashes")
FORMULA_SIGNS = ("=", "+", "-", "@")

Row = dict[str, Any]


class Race(NamedTuple):
    path: str
    maze: Maze
    results: list[Result]


def add_options(parser: ArgumentParser) -> None:
    add_maze(parser, "+")
    add_runner(parser, "who races (each flag repeats; default: all of ours)", many=True)
    parser.add_argument("--json", action="store_true", help="print one JSON object a row")
    parser.add_argument(
        "-o", "--output", metavar="FILE", help="the rows as .csv, or a film (.gif, .webp, .mp4)"
    )


def run(options: Namespace) -> int:
    suffix = Path(options.output or "").suffix.lower()
    for source in options.maze if options.output else ():
        check_output(options.output, (".csv", *FILM_KINDS), source)
    if suffix in FILM_KINDS:
        check_encoder(suffix, SIZE, FILM_KINDS[suffix].fps)
    seed = seed_of(options)
    entrants = [entrant_of(given, seed) for given in options.runner or RUNNERS]
    mazes = [open_maze(options, path).maze for path in options.maze]
    if len(mazes) == 1 and all(map(is_mouse, entrants)):  # or there might be no race to hold
        maze_for(entrants[0], mazes[0], options, options.maze[0])
    if options.seed is None and not all(map(is_mouse, entrants)):
        tell(f"seed {seed}")

    races = []
    for path, maze in zip(options.maze, mazes):
        races.append(race := _run_race(options, path, maze, entrants, seed))
        if options.json:
            print(*map(json.dumps, _rows(race)), sep="\n", flush=True)
        else:
            _print_race(race)
    if len(races) > 1 and not options.json:
        _print_overall(races)
    if suffix:
        with whole_file(options.output) as draft:
            (_write_csv if suffix == ".csv" else _write_film)(races, draft)
    return DONE


def _run_race(
    options: Namespace, path: str, maze: Maze, entrants: list[Entrant], seed: int
) -> Race:
    results, shown = [], maze
    for entrant in entrants:
        try:
            course = maze_for(entrant, maze, options, path)
        except MazeError as error:
            results.append(Result(name_of(entrant), problem=error.cause))
            continue
        results.append(attempt(course, entrant, options.time_limit, seed, tell))
        if all(map(is_mouse, entrants)):
            shown = course
        elif (course.start, {*course.exits}) != (maze.start, {*maze.exits}):
            tell(f"note: {name_of(entrant)} has a mouse's own start and goal, unlike the runners")
    return Race(path, shown, results)


def _rows(race: Race) -> Iterator[Row]:
    for result in race.results:
        figures = result.finished, result.moves, result.visited, round(result.seconds, 4)
        row = dict(zip(COLUMNS, (race.path, result.runner, *figures, result.problem)))
        if mouse := result.mouse:
            total = mouse.score.total
            row |= zip(
                MOUSE_COLUMNS, (mouse.score.score, total.distance, total.turns, mouse.crashes)
            )
        yield row


def _print_race(race: Race) -> None:
    rows = {id(result): row for result, row in zip(race.results, _rows(race))}
    figures = ["moves", "visited", "seconds"]
    figures += MOUSE_COLUMNS if any(result.mouse for result in race.results) else ()
    table = [["place", "runner", *figures, ""]]
    for place, result in ranked(race.results):
        row = rows[id(result)] | {"seconds": f"{result.seconds:.2f}"}
        remark = result.problem or ("" if result.finished else "it did not reach the goal")
        table.append(
            [
                str(place or "-"),
                result.runner,
                *(str(row.get(each, "")) for each in figures),
                remark,
            ]
        )
    _print_table(source_name(race.path), table)


def _print_overall(races: list[Race]) -> None:
    """By the mazes finished, and then by the sum of the places in them. Mice go apart."""
    places = {id(result): place for race in races for place, result in ranked(race.results)}
    standings = []
    for results in zip(*(race.results for race in races)):
        won = [place for result in results if (place := places[id(result)])]
        mouse = any(result.mouse for result in results)
        standings.append((mouse, -len(won), sum(won), results[0].runner))
    table = [["place", "runner", "finished", "sum of places", ""]]
    for mouse, finished, total, name in sorted(standings):
        rivals = [other[1:3] for other in standings if other[0] == mouse]
        place = 1 + sum(rival < (finished, total) for rival in rivals)
        table.append([str(place), name, f"{-finished} of {len(races)}", str(total), ""])
    _print_table("All the mazes", table)


def _print_table(title: str, table: Sequence[Sequence[str]]) -> None:
    table = [[*map(printable, row)] for row in table]
    widths = [max(map(len, column)) for column in zip(*table)]
    show(title)
    for place, name, *figures, remark in table:
        aligned = (figure.rjust(width) for figure, width in zip(figures, widths[2:]))
        show(
            "  ".join(
                [place.rjust(widths[0] + 2), name.ljust(widths[1]), *aligned, remark]
            ).rstrip()
        )
    print(flush=True)


def _write_csv(races: list[Race], path: Path) -> None:
    def as_text(value: object) -> object:
        """A spreadsheet would run a name that looks like a formula."""
        if not isinstance(value, str):
            return value
        return "'" * value.lstrip().startswith(FORMULA_SIGNS) + printable(value)

    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, COLUMNS + MOUSE_COLUMNS)
        writer.writeheader()
        for row in chain.from_iterable(map(_rows, races)):
            writer.writerow({name: as_text(value) for name, value in row.items()})


def _write_film(races: list[Race], path: Path) -> None:
    encoder, _, fps = FILM_KINDS[path.suffix.lower()]
    films = (race_frames(race.maze, source_name(race.path), race.results, fps) for race in races)
    with task("Filming"):
        encoder(chain.from_iterable(films), path, SIZE, fps)
