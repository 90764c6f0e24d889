// The rooms of the maze: which one holds a point, and the route from each to an exit.

import { BoxIndex, boxAround, boxOf } from "./boxes.js";
import { CONSTANTS } from "./constants.js";
import { doubles, floats, integers, listsOfPairs } from "./unpack.js";

const { NO_ROOM } = CONSTANTS;

/** @typedef {import("./collision.js").Point} Point */
/** @typedef {import("./boxes.js").Segment} Segment */
/**
 * @typedef {object} Room
 * @property {number} number
 * @property {number} area
 * @property {Segment[]} edges These are the lines round the room, whether open or not.
 * @property {number} onward This is the next room toward an exit, or NO_ROOM.
 * @property {Point[]} leg This path runs from the room's centre toward the next room's.
 */
/**
 * @typedef {Record<"points" | "lines" | "sides" | "areas" | "onward", string>
 *   & {legs: import("./unpack.js").PackedLists}} BakedRooms
 */

/**
 * Unpack segments, each of which is given by the indices of two points.
 * @param {string} packedPoints
 * @param {string} packedEnds
 * @returns {Promise<Segment[]>}
 */
export async function loadSegments(packedPoints, packedEnds) {
  const points = await doubles(packedPoints);
  const ends = await integers(packedEnds);
  return Array.from({ length: ends.length / 2 }, (_, i) => {
    const [a, b] = ends.subarray(2 * i, 2 * i + 2);
    return { ax: points[2 * a], ay: points[2 * a + 1], bx: points[2 * b], by: points[2 * b + 1] };
  });
}

/** All the rooms of a maze. */
export class Rooms {
  #rooms;
  #index;

  /** @param {Room[]} rooms */
  constructor(rooms) {
    this.#rooms = rooms;
    this.#index = new BoxIndex(rooms, (room) => boxAround(room.edges.map((edge) => boxOf(edge))));
  }

  /**
   * Unpack the rooms that course.py baked.
   * @param {BakedRooms} baked
   */
  static async load(baked) {
    const areas = await floats(baked.areas);
    const onward = await integers(baked.onward);
    const legs = await listsOfPairs(baked.legs);
    /** @type {Room[]} */
    const rooms = legs.map((leg, number) => {
      return { number, area: areas[number], edges: [], onward: onward[number], leg };
    });

    // Each line has two sides, and is an edge of the room on each.
    const lines = await loadSegments(baked.points, baked.lines);
    (await integers(baked.sides)).forEach((room, side) => {
      if (room !== NO_ROOM) rooms[room].edges.push(lines[Math.floor(side / 2)]);
    });
    return new Rooms(rooms);
  }

  /**
   * Return the number of the room that holds a point, or NO_ROOM.
   * @param {number} x
   * @param {number} y
   */
  at(x, y) {
    const holding = this.#index.near(x, y).filter((room) => encloses(room.edges, x, y));
    // Two rooms hold a point only where one is an island in the other.
    holding.sort((first, second) => first.area - second.area);
    return holding[0]?.number ?? NO_ROOM;
  }

  /**
   * Return a room and those that follow it to the nearest exit. An exit, or a room that has no
   * route, gives only itself.
   * @param {number} first
   */
  onwardFrom(first) {
    const route = [];
    for (let room = first; room !== NO_ROOM; room = this.#rooms[room].onward) {
      route.push(this.#rooms[room]);
    }
    return route;
  }
}

/**
 * Return whether a point is inside some edges. It is if a ray to its right crosses an odd number.
 * @param {Segment[]} edges
 * @param {number} x
 * @param {number} y
 */
function encloses(edges, x, y) {
  let inside = false;
  for (const { ax, ay, bx, by } of edges) {
    const isLevel = (ay > y) !== (by > y);
    if (isLevel && x < ax + ((y - ay) / (by - ay)) * (bx - ax)) inside = !inside;
  }
  return inside;
}
