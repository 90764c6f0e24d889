// Draw the map, either in a corner where it follows the walker, or over the whole screen.

import { COLOURS, CONSTANTS } from "./constants.js";
import { element } from "./dom.js";
import { clamp } from "./maths.js";
import { Pen } from "./pen.js";

const { MOST_EXITS } = CONSTANTS;
const { GOLD, MAP_COIN, MAP_TRAIL } = COLOURS;

const NEXT_MODE = { corner: "full", full: "off", off: "corner" };
const CORNER_SCALE = 14; // The corner map has at least this many CSS pixels to a wall height.
const MARGIN = 12; // This many CSS pixels are left clear round the maze.

/** Change the map from the corner to the whole screen, from that to none, or back to the corner. */
export function nextMapMode() {
  const settings = element("map").dataset;
  settings.mode = NEXT_MODE[/** @type {keyof typeof NEXT_MODE} */ (settings.mode)];
}

/**
 * Draw the walls, the trail, the hint, the coins, the ends and the walker.
 * @param {import("./game.js").Game} game
 */
export function drawMap({ course, pose, trail, hint, taken }) {
  const canvas = element("map");
  if (canvas.dataset.mode === "off") return;
  const frame = new DOMRect(0, 0, canvas.clientWidth, canvas.clientHeight);
  const leastScale = canvas.dataset.mode === "corner" ? CORNER_SCALE : 0;
  const { place, scale, shown } = flatView(course.box, frame, pose, leastScale);
  const pen = new Pen(canvas, place);
  const width = wallWidth(scale);
  const size = clamp(0.3 * scale, 5, 9);

  pen.line([...trail, [pose.x, pose.y]], MAP_TRAIL, Math.max(0.8 * width, 1.2));
  pen.walls(course.walls, shown, width);
  pen.line(hint, GOLD, Math.max(1.2 * width, 2));
  for (const { x, y, number } of course.coins) {
    if (!taken.has(number)) pen.disc(place(x, y), MAP_COIN, clamp(0.15 * scale, 1.5, 4));
  }
  pen.start(place(course.start.x, course.start.y), 0.8 * size);
  for (const [x, y] of course.exits.slice(0, MOST_EXITS)) {
    pen.exit(withinFrame(place(x, y), frame, 1.8 * size), 1.3 * size);
  }
  pen.walker(pose, 1.25 * size);
}

/**
 * Return how many CSS pixels wide a wall is drawn.
 * @param {number} scale This is in CSS pixels to a wall height.
 */
export function wallWidth(scale) {
  return clamp(0.12 * scale, 0.7, 4);
}

/**
 * Fit the maze into a frame, with north up. If that would make it smaller than `leastScale`, show
 * only the part round `focus`. Return a placer, its scale, and the box of the maze that is shown.
 * @param {number[]} box The maze's left, bottom, right and top.
 * @param {DOMRect} frame
 * @param {{x: number, y: number}} focus
 * @param {number} leastScale This is in CSS pixels to a wall height.
 */
export function flatView([left, bottom, right, top], frame, focus, leastScale) {
  const [width, height] = [frame.width - 2 * MARGIN, frame.height - 2 * MARGIN];
  const scale = Math.max(Math.min(width / (right - left), height / (top - bottom)), leastScale);
  const middleX = middleOfView(focus.x, left, right, width / scale);
  const middleY = middleOfView(focus.y, bottom, top, height / scale);
  const [halfWidth, halfHeight] = [frame.width / scale / 2, frame.height / scale / 2];

  /** @type {import("./pen.js").Placer} */
  const place = (x, y) => [
    frame.x + scale * (halfWidth + x - middleX),
    frame.y + scale * (halfHeight - y + middleY),
  ];
  const low = [middleX - halfWidth, middleY - halfHeight];
  const high = [middleX + halfWidth, middleY + halfHeight];
  return { place, scale, shown: [...low, ...high] };
}

/**
 * Along one axis, return the middle nearest to `wanted` at which the view stays over the maze.
 * @param {number} wanted
 * @param {number} low
 * @param {number} high
 * @param {number} span The view is this long.
 */
function middleOfView(wanted, low, high, span) {
  return span >= high - low ? (low + high) / 2 : clamp(wanted, low + span / 2, high - span / 2);
}

/**
 * Pull a pixel toward the middle of a frame until it is inside, so that it still shows a direction.
 * @param {number[]} pixel
 * @param {DOMRect} frame
 * @param {number} margin
 */
function withinFrame([x, y], frame, margin) {
  const [middleX, middleY] = [frame.width / 2, frame.height / 2];
  const [dx, dy] = [x - middleX, y - middleY];
  const beyond = Math.max(Math.abs(dx) / (middleX - margin), Math.abs(dy) / (middleY - margin), 1);
  return [middleX + dx / beyond, middleY + dy / beyond];
}
