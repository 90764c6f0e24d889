// The course: everything about the maze that decides where the walker can go. course.py bakes it.
// Lengths are in wall heights from the middle of the maze, and angles are in degrees.

import { Obstacles } from "./collision.js";
import { Rooms, loadSegments } from "./rooms.js";
import { integers, listsOfPairs } from "./unpack.js";

/** @typedef {import("./collision.js").Point} Point */
/** @typedef {{x: number, y: number, yaw: number, pitch: number}} Pose */
/** @typedef {{x: number, y: number, number: number}} Coin */
/**
 * @typedef {object} BakedCourse
 * @property {Point} origin This is the middle of the maze, in the file's units.
 * @property {number} scale This is a wall's height, in the file's units.
 * @property {import("./boxes.js").Box} box
 * @property {Pose} start
 * @property {number[]} exitRooms
 * @property {Coin[]} coins
 * @property {Record<"vertices" | "ends" | "kinds", string>
 *   & {knots: import("./unpack.js").PackedLists}} obstacles
 * @property {import("./rooms.js").BakedRooms} rooms
 */

/** A maze that is ready to be walked. */
export class Course {
  #origin;
  #obstacles;
  #rooms;
  #exitRooms;

  /**
   * @param {BakedCourse} baked
   * @param {(import("./collision.js").Wall & {kind: number})[]} walls
   * @param {Rooms} rooms
   */
  constructor(baked, walls, rooms) {
    this.#origin = baked.origin;
    this.#obstacles = new Obstacles(walls, baked.box);
    this.#rooms = rooms;
    this.#exitRooms = new Set(baked.exitRooms);
    this.scale = baked.scale;
    this.box = baked.box;
    this.start = baked.start;
    this.coins = baked.coins;
    this.exits = baked.exitRooms.map((room) => rooms.onwardFrom(room)[0].leg[0]);
    const rows = walls.map(({ ax, ay, bx, by, kind }) => [ax, ay, bx, by, kind]);
    /** Each wall has five numbers: its two ends, and its kind as in maze/model/maze.py. */
    this.walls = new Float32Array(rows.flat());
  }

  /**
   * Unpack the course.
   * @param {BakedCourse} baked
   */
  static async load(baked) {
    const segments = await loadSegments(baked.obstacles.vertices, baked.obstacles.ends);
    const kinds = await integers(baked.obstacles.kinds);
    const knots = await listsOfPairs(baked.obstacles.knots);
    const walls = segments.map((segment, i) => ({ ...segment, kind: kinds[i], knots: knots[i] }));
    return new Course(baked, walls, await Rooms.load(baked.rooms));
  }

  /**
   * Convert a point to the maze file's units.
   * @type {(x: number, y: number) => Point}
   */
  toFile(x, y) {
    return [x * this.scale + this.#origin[0], y * this.scale + this.#origin[1]];
  }

  /**
   * Convert a point from the maze file's units.
   * @type {(x: number, y: number) => Point}
   */
  fromFile(x, y) {
    return [(x - this.#origin[0]) / this.scale, (y - this.#origin[1]) / this.scale];
  }

  /**
   * Return where a move from (x, y) by (dx, dy) ends, after sliding along any walls.
   * @type {(x: number, y: number, dx: number, dy: number) => Point}
   */
  slide(x, y, dx, dy) {
    return this.#obstacles.slide(x, y, dx, dy);
  }

  /**
   * Return the point, eased away from any walls that it is too near.
   * @type {(x: number, y: number) => Point}
   */
  settle(x, y) {
    return this.#obstacles.settle(x, y);
  }

  /**
   * Return the number of the room that holds a point, or -1.
   * @type {(x: number, y: number) => number}
   */
  roomAt(x, y) {
    return this.#rooms.at(x, y);
  }

  /**
   * Return whether a point is in an exit.
   * @type {(x: number, y: number) => boolean}
   */
  hasArrived(x, y) {
    return this.#exitRooms.has(this.roomAt(x, y));
  }

  /**
   * Return the fewest moves from a room to an exit, or -1 if there is no route.
   * @param {number} room
   */
  movesFrom(room) {
    return this.#roomsToExit(room).length - 1;
  }

  /**
   * Return a shortest route from the centre of a point's room to an exit, or no points if none.
   * @type {(x: number, y: number) => Point[]}
   */
  routeFrom(x, y) {
    return this.#roomsToExit(this.roomAt(x, y)).flatMap((room) => room.leg);
  }

  /**
   * Return the rooms from this one to the nearest exit, or none if there is no route.
   * @param {number} first
   */
  #roomsToExit(first) {
    const rooms = this.#rooms.onwardFrom(first);
    return rooms.length > 1 || this.#exitRooms.has(first) ? rooms : [];
  }
}
