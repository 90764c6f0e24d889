// One attempt at the maze: where the walker is, and its time, moves, coins, trail and log.

import { nearestOn } from "./collision.js";
import { CONSTANTS } from "./constants.js";
import { WalkLog } from "./log.js";
import { RADIANS, clamp } from "./maths.js";

const { COIN_REACH, STEEPEST_PITCH, TRAIL_SPACING } = CONSTANTS;
const { EASING, RESTING, TURN_SPEED, WALK_SPEED } = CONSTANTS;

/** @typedef {import("./course.js").Course} Course */
/** @typedef {import("./course.js").Pose} Pose */
/** @typedef {Record<"ahead" | "left" | "turn", number>} Motion In each, 1 is the usual speed. */

/** One attempt at the maze. */
export class Game {
  #logged; // This holds the age and the pose of the log's last row.

  /**
   * Begin an attempt from a pose.
   * @param {Course} course
   * @param {Pose} pose
   */
  constructor(course, pose) {
    this.course = course;
    this.pose = { ...pose };
    /** @type {Motion} */
    this.speed = { ahead: 0, left: 0, turn: 0 };
    this.room = course.roomAt(pose.x, pose.y);
    this.fewest = course.movesFrom(this.room);
    this.fromStart = this.room === course.roomAt(course.start.x, course.start.y);
    this.arrived = this.fewest === 0;
    this.age = 0; // This clock times the log, from the moment that the attempt begins.
    this.seconds = 0; // This clock runs from the first step to the arrival.
    this.moves = 0;
    this.hinted = false; // This is true if the hint was shown before the arrival.
    /** @type {number[][]} The route from here to the exit, or nothing while the hint is off. */
    this.hint = [];
    /** @type {Set<number>} The numbers of the coins that have been collected. */
    this.taken = new Set();
    this.trail = [[pose.x, pose.y]];
    this.log = new WalkLog(course);
    this.log.add(0, pose);
    this.#logged = { age: 0, pose: { ...pose } };
  }

  /**
   * Walk and turn for some seconds. The speeds ease toward the wanted ones, as in the window.
   * @param {Motion} wanted
   * @param {number} seconds
   */
  update(wanted, seconds) {
    const ahead = WALK_SPEED * this.#ease("ahead", wanted, seconds);
    const left = WALK_SPEED * this.#ease("left", wanted, seconds);
    const turn = TURN_SPEED * this.#ease("turn", wanted, seconds);
    if (ahead || left) {
      // Walk along the yaw that the walker has halfway through this frame's turn.
      const yaw = (this.pose.yaw + turn / 2) * RADIANS;
      const [cos, sin] = [Math.cos(yaw), Math.sin(yaw)];
      this.move(ahead * cos - left * sin, ahead * sin + left * cos);
    }
    this.turn(turn, 0);
    if (this.trail.length > 1 && !this.arrived) this.seconds += seconds;
    this.#record(seconds);
  }

  /**
   * Log a frame that took so many seconds. A rest, however long, gets only its first and last rows.
   * @param {number} seconds
   */
  #record(seconds) {
    if (JSON.stringify(this.pose) !== JSON.stringify(this.#logged.pose)) {
      if (this.#logged.age < this.age) this.log.add(this.age, this.#logged.pose);
      this.#logged = { age: this.age + seconds, pose: { ...this.pose } };
      this.log.add(this.#logged.age, this.pose);
    }
    this.age += seconds;
  }

  /**
   * Bring one speed nearer to the wanted one, and return the distance that is covered meanwhile.
   * @param {keyof Motion} axis
   * @param {Motion} wanted
   * @param {number} seconds
   */
  #ease(axis, wanted, seconds) {
    const lag = this.speed[axis] - wanted[axis];
    const kept = Math.exp(-seconds / EASING); // This fraction of the lag remains afterwards.
    this.speed[axis] = wanted[axis] + lag * kept;
    if (!wanted[axis] && Math.abs(this.speed[axis]) < RESTING) this.speed[axis] = 0;
    return wanted[axis] * seconds + lag * EASING * (1 - kept);
  }

  /**
   * Turn left and look up by so many degrees.
   * @param {number} yaw
   * @param {number} pitch
   */
  turn(yaw, pitch) {
    const turned = (this.pose.yaw + yaw) % 360;
    this.pose.yaw = turned < 0 ? turned + 360 : turned;
    this.pose.pitch = clamp(this.pose.pitch + pitch, -STEEPEST_PITCH, STEEPEST_PITCH);
  }

  /**
   * Move, sliding along any wall that is met. Return whether a wall stopped or turned the walker.
   * @param {number} dx
   * @param {number} dy
   */
  move(dx, dy) {
    const { x: fromX, y: fromY } = this.pose;
    const [x, y] = this.course.slide(fromX, fromY, dx, dy);
    Object.assign(this.pose, { x, y });

    const [lastX, lastY] = this.trail[this.trail.length - 1];
    if (Math.hypot(x - lastX, y - lastY) > TRAIL_SPACING) this.trail.push([x, y]);
    const stride = { ax: fromX, ay: fromY, bx: x, by: y };
    for (const coin of this.course.coins) {
      if (!this.taken.has(coin.number) && this.#canReach(coin, stride)) this.taken.add(coin.number);
    }
    const room = this.course.roomAt(x, y);
    if (room >= 0 && room !== this.room) this.#enter(room);
    this.arrived ||= this.course.hasArrived(x, y);
    return Math.hypot(fromX + dx - x, fromY + dy - y) > 1e-9;
  }

  /**
   * Return whether a straight move passes within reach of a coin, with no wall between.
   * @param {import("./course.js").Coin} coin
   * @param {import("./boxes.js").Segment} stride
   */
  #canReach(coin, stride) {
    const { awayX, awayY, distance } = nearestOn(stride, coin.x, coin.y);
    if (distance > COIN_REACH) return false;
    const sight = [coin.x - awayX, coin.y - awayY, coin.x, coin.y];
    const { walls } = this.course;
    for (let i = 0; i < walls.length; i += 5) {
      const wall = walls.subarray(i, i + 4);
      if (separates(wall, sight) && separates(sight, wall)) return false;
    }
    return true;
  }

  /**
   * Count the move into another room, and make the hint begin there.
   * @param {number} room
   */
  #enter(room) {
    // One stride can cross several thin rooms.
    const crossed = Math.abs(this.course.movesFrom(room) - this.course.movesFrom(this.room));
    if (!this.arrived) this.moves += Math.max(crossed, 1);
    this.room = room;
    if (this.hint.length) this.showHint(true);
  }

  /**
   * Show or hide the route to the exit.
   * @param {boolean} shown
   */
  showHint(shown) {
    this.hint = shown ? this.course.routeFrom(this.pose.x, this.pose.y) : [];
    this.hinted ||= shown && !this.arrived;
  }
}

/**
 * Return whether the line through one segment has the ends of another on opposite sides.
 * @type {(first: number[] | Float32Array, second: number[] | Float32Array) => boolean}
 */
function separates([ax, ay, bx, by], [px, py, qx, qy]) {
  const sideOfP = (bx - ax) * (py - ay) - (by - ay) * (px - ax);
  const sideOfQ = (bx - ax) * (qy - ay) - (by - ay) * (qx - ax);
  return sideOfP * sideOfQ < 0;
}
