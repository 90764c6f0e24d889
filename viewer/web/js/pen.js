// Draw lines and signs of the maze on a flat canvas. The map and the ending both use this.

import { COLOURS, WALL_STYLES } from "./constants.js";
import { fitCanvas } from "./dom.js";

const { EDGE, GOLD, GREEN, ORANGE, SHADE, WHITE } = COLOURS;

/** @typedef {(x: number, y: number) => number[]} Placer It finds a point's CSS pixel. */

const GLOW_OPACITY = 0.13; // Three discs that are this faint add up to an exit's glow.

/** A pen draws on one canvas, and puts each point of the maze where its placer says. */
export class Pen {
  /**
   * Clear a canvas, and get ready to draw on it in CSS pixels.
   * @param {HTMLElement} element
   * @param {Placer} place
   */
  constructor(element, place) {
    const canvas = /** @type {HTMLCanvasElement} */ (element);
    fitCanvas(canvas, devicePixelRatio);
    this.place = place;
    this.width = canvas.clientWidth;
    this.height = canvas.clientHeight;
    this.ink = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.ink.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    this.ink.clearRect(0, 0, this.width, this.height);
    Object.assign(this.ink, { lineCap: "round", lineJoin: "round" });
  }

  /**
   * Call a function, and make whatever it draws only this opaque.
   * @param {number} opacity
   * @param {() => void} draw
   */
  faintly(opacity, draw) {
    this.ink.save();
    this.ink.globalAlpha *= opacity;
    draw();
    this.ink.restore();
  }

  /**
   * Darken all that lies behind the canvas.
   * @param {number} opacity
   */
  dim(opacity) {
    this.ink.fillStyle = SHADE;
    this.faintly(opacity, () => this.ink.fillRect(0, 0, this.width, this.height));
  }

  /**
   * Draw the walls that touch a box of the maze.
   * @param {Float32Array} walls Each has five numbers: its two ends and its kind.
   * @param {number[]} box
   * @param {number} width
   */
  walls(walls, [left, bottom, right, top], width) {
    for (const style of WALL_STYLES) {
      const path = new Path2D();
      for (let i = 0; i < walls.length; i += 5) {
        if (walls[i + 4] !== style.kind) continue;
        const [ax, ay, bx, by] = [walls[i], walls[i + 1], walls[i + 2], walls[i + 3]];
        if (Math.max(ax, bx) < left || Math.min(ax, bx) > right) continue;
        if (Math.max(ay, by) < bottom || Math.min(ay, by) > top) continue;
        const [from, to] = [this.place(ax, ay), this.place(bx, by)];
        path.moveTo(from[0], from[1]);
        path.lineTo(to[0], to[1]);
      }
      this.#stroke(path, style.colour, style.width * width);
    }
  }

  /**
   * Draw a line through points of the maze.
   * @param {number[][]} points
   * @param {string} colour
   * @param {number} width
   */
  line(points, colour, width) {
    const path = new Path2D();
    for (const point of points) {
      const [x, y] = this.place(point[0], point[1]);
      path.lineTo(x, y);
    }
    this.#stroke(path, colour, width);
  }

  /**
   * Draw a disc round a pixel.
   * @param {number[]} pixel
   * @param {string} colour
   * @param {number} radius
   */
  disc([x, y], colour, radius) {
    this.ink.fillStyle = colour;
    this.ink.beginPath();
    this.ink.arc(x, y, radius, 0, 2 * Math.PI);
    this.ink.fill();
  }

  /**
   * Draw the green ring that marks the start.
   * @param {number[]} pixel
   * @param {number} size
   */
  start(pixel, size) {
    this.disc(pixel, GREEN, size);
    this.disc(pixel, EDGE, 0.58 * size);
  }

  /**
   * Draw the glowing golden diamond that marks an exit.
   * @param {number[]} pixel
   * @param {number} size
   */
  exit(pixel, size) {
    for (const radius of [2, 1.7, 1.4]) {
      this.faintly(GLOW_OPACITY, () => this.disc(pixel, GOLD, radius * size));
    }
    const diamond = sign("M-1 0L0 -1L1 0L0 1Z", pixel, size);
    this.#stroke(diamond, EDGE, 0.7 * size);
    this.ink.fillStyle = GOLD;
    this.ink.fill(diamond);
    this.disc(pixel, WHITE, 0.3 * size);
  }

  /**
   * Draw the outlined arrow that shows where the walker stands and faces.
   * @param {import("./game.js").Pose} pose
   * @param {number} size
   */
  walker({ x, y, yaw }, size) {
    const arrow = sign("M1 0L-0.7 0.7L-0.3 0L-0.7 -0.7Z", this.place(x, y), size, yaw);
    this.#stroke(arrow, EDGE, 0.8 * size);
    this.#stroke(arrow, WHITE, 0.45 * size);
    this.ink.fillStyle = ORANGE;
    this.ink.fill(arrow);
  }

  /**
   * @param {Path2D} path
   * @param {string} colour
   * @param {number} width
   */
  #stroke(path, colour, width) {
    Object.assign(this.ink, { strokeStyle: colour, lineWidth: width });
    this.ink.stroke(path);
  }
}

/**
 * Return an outline, given as an SVG path, enlarged and turned and then moved to a pixel.
 * @param {string} outline
 * @param {number[]} pixel
 * @param {number} size
 */
function sign(outline, [x, y], size, yaw = 0) {
  const path = new Path2D();
  // The angle is negated because the screen's y runs down.
  path.addPath(new Path2D(outline), new DOMMatrix().translate(x, y).rotate(-yaw).scale(size));
  return path;
}
