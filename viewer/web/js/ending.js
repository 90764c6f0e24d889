// The ending of a walk. The camera rises while a card with the result fades in, and the trail is
// then drawn against the best route. A maze that is too large to paint whole is shown as a plan.

import { COLOURS, CONSTANTS } from "./constants.js";
import { REDUCED_MOTION, element, freeMouse, write } from "./dom.js";
import { clockText } from "./hud.js";
import { flatView, wallWidth } from "./map.js";
import { clamp } from "./maths.js";
import { cameraAbove, onTheWay, seenFrom } from "./overhead.js";
import { Pen } from "./pen.js";

const { LARGEST_FRAMED, PLAN_HEIGHT, RISE_SECONDS, STAGE_PITCH } = CONSTANTS;
const { BEST_ROUTE, EDGE, TRAIL } = COLOURS;

/** @typedef {import("./game.js").Game} Game */
/** @typedef {import("./camera.js").Camera} Camera */

const DESCENT_SPEED = 3; // The camera comes down this many times as fast as it rose.
const LINE_SECONDS = 1.4; // After the rise, the lines take this long to draw.

/** The card, the camera and the lines of one ending. */
export class Ending {
  /**
   * Open the ending of a game that has just reached an exit.
   * @param {Game} game
   */
  constructor(game) {
    const { course, pose, trail } = game;
    const [left, bottom, right, top] = course.box;
    this.course = course;
    this.isFramed = Math.max(right - left, top - bottom) <= LARGEST_FRAMED;
    this.bestRoute = course.routeFrom(trail[0][0], trail[0][1]);
    this.trail = [...trail, [pose.x, pose.y]];
    this.seconds = 0;
    this.isOpen = true;
    if (REDUCED_MOTION.matches) this.update(Infinity);

    fillCard(game);
    element("ending").hidden = false;
    element("hud").inert = true;
    this.stage = element("stage").getBoundingClientRect();
    element("card").focus();
    freeMouse();
  }

  /** Take the card and the lines away, and let the camera descend. */
  close() {
    this.isOpen = false;
    this.seconds = REDUCED_MOTION.matches ? 0 : Math.min(this.seconds, RISE_SECONDS);
    element("ending").hidden = true;
    element("hud").inert = false;
  }

  /** Whether the camera is back at the walker's eye. */
  get isOver() {
    return !this.isOpen && this.seconds === 0;
  }

  /**
   * Play the ending for so many seconds, or if it is closed, continue the descent.
   * @param {number} seconds
   */
  update(seconds) {
    const change = this.isOpen ? seconds : -DESCENT_SPEED * seconds;
    this.seconds = clamp(this.seconds + change, 0, RISE_SECONDS + LINE_SECONDS);
  }

  /**
   * Return the camera, as far as it has risen from the walker's eye.
   * @param {Camera} eye
   */
  camera(eye) {
    // The phone may have been turned since the last frame.
    if (this.isOpen) this.stage = element("stage").getBoundingClientRect();
    const goal = this.isFramed
      ? cameraAbove(this.course.box, this.stage)
      : { ...eye, z: PLAN_HEIGHT, pitch: STAGE_PITCH };
    return onTheWay(eye, goal, eased(this.seconds / RISE_SECONDS));
  }

  /**
   * Draw as much of the best route and of the trail as the ending has reached.
   * @param {Camera} camera
   */
  draw(camera) {
    const { box, walls } = this.course;
    const plan = flatView(box, this.stage, camera, 0);
    const pen = new Pen(element("routes"), this.isFramed ? seenFrom(camera) : plan.place);
    const opacity = eased(this.seconds / RISE_SECONDS) ** 4;
    pen.dim(opacity * (this.isFramed ? 0.22 : 0.9));
    if (!this.isFramed) {
      // Faint walls let the lines stand out.
      pen.faintly(0.45 * opacity, () => pen.walls(walls, box, wallWidth(plan.scale)));
    }
    const drawn = eased((this.seconds - RISE_SECONDS) / LINE_SECONDS);
    if (drawn > 0) this.#drawLines(pen, drawn, clamp(0.26 * plan.scale, 4, 12));
  }

  /**
   * Draw a fraction of each line. The trail is the narrower, so that both show where they meet.
   * @param {Pen} pen
   * @param {number} fraction
   * @param {number} width
   */
  #drawLines(pen, fraction, width) {
    const bestRoute = firstPart(this.bestRoute, fraction);
    const trail = firstPart(this.trail, fraction);
    pen.line(bestRoute, EDGE, 1.3 * width);
    pen.line(trail, EDGE, 0.75 * width);
    pen.line(bestRoute, BEST_ROUTE, width);
    pen.line(trail, TRAIL, 0.45 * width);

    const size = Math.max(0.9 * width, 7);
    const [[startX, startY], [endX, endY]] = [trail[0], bestRoute[bestRoute.length - 1]];
    pen.start(pen.place(startX, startY), size);
    if (fraction === 1) pen.exit(pen.place(endX, endY), 1.2 * size);
  }
}

/**
 * Write a game's result on the card.
 * @param {Game} game
 */
function fillCard({ course, seconds, moves, fewest, fromStart, hinted, taken }) {
  const verdict = moves === fewest && !hinted ? "A perfect walk!" : "Maze solved!";
  write("verdict", fromStart ? verdict : "A head start");
  write("help", hinted ? "Helped by the hint" : "With no help");
  write("final-time", clockText(seconds));
  write("final-moves", `${moves}`);
  write("fewest", `fewest ${fewest}`);
  write("final-coins", `${taken.size}`);
  write("all-coins", `of ${course.coins.length}`);
  element("final-moves").classList.toggle("perfect", moves === fewest);
  element("final-coins").classList.toggle("perfect", taken.size === course.coins.length);
  element("coin-row").hidden = !course.coins.length;
}

/**
 * Return the first fraction of a line's segments. The last of them may be cut.
 * @param {number[][]} line
 * @param {number} fraction
 */
function firstPart(line, fraction) {
  const reached = fraction * (line.length - 1);
  const [from, to] = [line[Math.floor(reached)], line[Math.ceil(reached)]];
  const end = from.map((value, axis) => value + (reached % 1) * (to[axis] - value));
  return [...line.slice(0, Math.ceil(reached)), end];
}

/**
 * Return a number that rises from 0 to 1 as a fraction does, but starts and stops gently.
 * @param {number} fraction
 */
function eased(fraction) {
  const part = clamp(fraction, 0, 1);
  return part * part * (3 - 2 * part);
}
