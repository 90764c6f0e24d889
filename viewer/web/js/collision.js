// Move the walker among the walls, keeping its distance from them and sliding along them.
//
// This is the method of maze/geometry/collision.py, which explains it. The walker is a point, and
// each wall has a band round it, its clearance. A move is made in short steps, and a step that ends
// inside a band is pushed back to its edge. No step ends further from where it began than the
// nearest wall's line is, so no wall can be stepped over.

import { BoxIndex, boxOf } from "./boxes.js";
import { CONSTANTS } from "./constants.js";
import { clamp } from "./maths.js";

const { CLEARANCE, CREEPING, PUSHES, SETTLING_PUSHES, STEP_RANGE, STUCK, TOUCHING } = CONSTANTS;

/** @typedef {[x: number, y: number]} Point */
/** @typedef {[fraction: number, clearance: number]} Knot The clearance so far along a wall. */
/** @typedef {import("./boxes.js").Segment} Segment */
/** @typedef {Segment & {knots: Knot[]}} Wall */

/** The walls of a maze, as things that the walker bumps into. */
export class Obstacles {
  #index;
  #longestMove;

  /**
   * @param {Wall[]} walls
   * @param {import("./boxes.js").Box} box This is the box round all the walls.
   */
  constructor(walls, [left, bottom, right, top]) {
    this.#index = new BoxIndex(walls, (wall) => boxOf(wall, STEP_RANGE));
    this.#longestMove = 16 * Math.hypot(right - left, top - bottom); // Even a huge move must end.
  }

  /**
   * Return where a move from (x, y) by (dx, dy) ends, after sliding along any walls.
   * @param {number} x
   * @param {number} y
   * @param {number} dx
   * @param {number} dy
   * @returns {Point}
   */
  slide(x, y, dx, dy) {
    let remaining = Math.hypot(dx, dy);
    if (!Number.isFinite(remaining)) return [x, y];
    const [aimX, aimY] = [dx / remaining, dy / remaining];
    let allowance = this.#longestMove;
    while (remaining > 0 && allowance > 0) {
      const { close, free } = this.#closeWalls(x, y);
      let length = Math.min(remaining, free / 2);
      let to = step(close, [x, y], [aimX * length, aimY * length], free);
      if (!to) {
        length /= 4; // In a sharp corner, a shorter step may still fit.
        to = step(close, [x, y], [aimX * length, aimY * length], free);
      }
      if (!to) break;
      const [slidX, slidY] = [to[0] - x, to[1] - y];
      if (slidX * aimX + slidY * aimY <= STUCK * length) return to;

      // Walking almost straight at a wall barely slides, so take many such steps at once.
      const repeats = Math.min(length / Math.hypot(slidX, slidY), remaining / length);
      if (repeats > CREEPING) {
        const further = step(close, [x, y], [slidX * repeats, slidY * repeats], free);
        if (further) {
          to = further;
          length *= repeats;
        }
      }
      remaining -= length;
      allowance -= Math.min(length, free / 2);
      [x, y] = to;
    }
    return [x, y];
  }

  /**
   * Return the point, eased away from any walls that it is too near without crossing one.
   * @param {number} x
   * @param {number} y
   * @returns {Point}
   */
  settle(x, y) {
    for (let i = 0; i < SETTLING_PUSHES; i++) {
      const { close, free } = this.#closeWalls(x, y);
      const { overlap, pushX, pushY } = worstOverlap(close, x, y);
      const push = Math.hypot(pushX, pushY);
      if (overlap <= TOUCHING || !push) break;
      const fraction = Math.min(1, (0.9 * free) / push);
      x += pushX * fraction;
      y += pushY * fraction;
    }
    return [x, y];
  }

  /**
   * Return the walls that a step could meet, and the distance to the nearest, up to the clearance.
   * @param {number} x
   * @param {number} y
   */
  #closeWalls(x, y) {
    const close = [];
    let free = CLEARANCE;
    for (const wall of this.#index.near(x, y)) {
      const { distance } = nearestOn(wall, x, y);
      if (distance < STEP_RANGE) close.push(wall);
      free = Math.min(free, distance);
    }
    return { close, free };
  }
}

/**
 * Take one short step and push it back out of the walls. Return null if it does not fit.
 * @param {Wall[]} walls
 * @param {Point} from
 * @param {Point} by
 * @param {number} free The step must end within this distance, where there is no wall's line.
 * @returns {Point | null}
 */
function step(walls, [x, y], [dx, dy], free) {
  let [toX, toY] = [x + dx, y + dy];
  let worst = worstOverlap(walls, toX, toY);
  for (let i = 0; i < PUSHES && worst.overlap > TOUCHING; i++) {
    toX += worst.pushX;
    toY += worst.pushY;
    worst = worstOverlap(walls, toX, toY);
  }
  // It may still be too near a wall, which is allowed only when leaving a worse place.
  if (worst.overlap > TOUCHING && worst.overlap > worstOverlap(walls, x, y).overlap) return null;
  return Math.hypot(toX - x, toY - y) < 0.99 * free ? [toX, toY] : null;
}

/**
 * Find the clearance that a point is deepest inside. Return the depth, as a fraction of that
 * clearance, and the push that leads out.
 * @param {Wall[]} walls
 * @param {number} x
 * @param {number} y
 */
function worstOverlap(walls, x, y) {
  let worst = { overlap: 0, pushX: 0, pushY: 0 };
  for (const wall of walls) {
    const { fraction, awayX, awayY, distance } = nearestOn(wall, x, y);
    const { wanted, growth } = clearanceAt(wall.knots, fraction);
    const overlap = 1 - distance / wanted;
    if (overlap > worst.overlap) {
      // The push is perpendicular to the edge of the band. Where that edge slopes, the push also
      // goes along the wall to where the band is thinner, and so toward the door.
      const [edgeX, edgeY] = [wall.bx - wall.ax, wall.by - wall.ay];
      const outward = 1 / (distance || 1);
      const downhill = growth / (edgeX * edgeX + edgeY * edgeY);
      const size = (wanted - distance) / (1 + growth * downhill);
      const pushX = (awayX * outward - edgeX * downhill) * size;
      const pushY = (awayY * outward - edgeY * downhill) * size;
      worst = { overlap, pushX, pushY };
    }
  }
  return worst;
}

/**
 * Find a segment's nearest point to (x, y). Return how far along the segment it is, as a fraction,
 * and the vector and the distance from it to (x, y).
 * @param {Segment} segment
 * @param {number} x
 * @param {number} y
 */
export function nearestOn({ ax, ay, bx, by }, x, y) {
  const [edgeX, edgeY] = [bx - ax, by - ay];
  const along = ((x - ax) * edgeX + (y - ay) * edgeY) / (edgeX * edgeX + edgeY * edgeY || 1);
  const fraction = clamp(along, 0, 1);
  const awayX = x - ax - fraction * edgeX;
  const awayY = y - ay - fraction * edgeY;
  return { fraction, awayX, awayY, distance: Math.sqrt(awayX * awayX + awayY * awayY) };
}

/**
 * Return the clearance at a fraction of a wall's length, and its growth per whole length.
 * @param {Knot[]} knots
 * @param {number} fraction
 */
function clearanceAt(knots, fraction) {
  // Round each end the band is a circle, which does not grow.
  if (fraction <= 0) return { wanted: knots[0][1], growth: 0 };
  if (fraction >= 1) return { wanted: knots[knots.length - 1][1], growth: 0 };
  const next = knots.findIndex((knot) => knot[0] > fraction);
  const [before, clearanceBefore] = knots[next - 1];
  const [after, clearanceAfter] = knots[next];
  const growth = (clearanceAfter - clearanceBefore) / (after - before);
  return { wanted: clearanceAfter - growth * (after - fraction), growth };
}
