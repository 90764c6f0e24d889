// The canvas that shows the maze: its WebGL context, its size and its field of view.

import { fitCanvas } from "./dom.js";
import { RADIANS } from "./maths.js";
import { Renderer } from "./renderer.js";
import { Resolution } from "./resolution.js";

/** @typedef {import("./camera.js").Camera} Camera */
/** @typedef {import("./renderer.js").Look} Look */

const WIDE_FOV = 90; // A screen that is wider than high shows this many degrees across.
const TALLEST_FOV = 110; // An upright screen shows fewer, so that it has at most this many upward.

/** The canvas, with the renderer that paints it and the resolution that suits the device. */
export class Display {
  /** @type {Renderer | null} There is none while the context is lost. */
  #renderer = null;
  #resolution = new Resolution();
  faces = 0; // This many faces were in view when it was last painted.
  isStale = true; // This is true if the canvas has lost what was last painted.

  /**
   * Take over a canvas. `load` must be called before anything is painted.
   * @param {HTMLCanvasElement} canvas
   * @param {import("./scenery.js").BakedScenery} scenery
   */
  constructor(canvas, scenery) {
    const gl = canvas.getContext("webgl2", { depth: false, alpha: false, antialias: true });
    if (!gl) throw new Error("this browser has no WebGL 2");
    this.gl = gl;
    this.canvas = canvas;
    this.scenery = scenery;
    // A phone takes the context away when it is short of memory, or when another app is in front.
    canvas.addEventListener("webglcontextlost", (event) => {
      event.preventDefault(); // This asks the browser to give it back.
      this.#renderer = null;
    });
    canvas.addEventListener("webglcontextrestored", () => this.load());
  }

  /** Send the scenery to the graphics card. */
  async load() {
    try {
      this.#renderer = await Renderer.load(this.gl, this.scenery);
      this.isStale = true;
    } catch (error) {
      // If the context was lost meanwhile, this is called again when it is restored.
      if (!this.gl.isContextLost()) throw error;
    }
  }

  /** Whether there is a context to paint with. */
  get isReady() {
    return this.#renderer !== null && !this.gl.isContextLost();
  }

  /** Whether what was last painted changes with time. Indoors, the torches' flames sway. */
  get isAnimated() {
    return this.scenery.indoors || Boolean(this.#renderer?.uprights.hasTurningThings);
  }

  /** The field of view across the screen, in degrees. */
  get fov() {
    const halfWidth = (Math.tan((TALLEST_FOV / 2) * RADIANS) * innerWidth) / innerHeight;
    return Math.min((2 * Math.atan(halfWidth)) / RADIANS, WIDE_FOV);
  }

  /**
   * Take note of how many seconds a painted frame took, so that the resolution can adapt.
   * @param {number} seconds
   */
  recordFrame(seconds) {
    this.#resolution.record(seconds, devicePixelRatio);
  }

  /**
   * Paint what a camera sees, with the screen's full resolution or with one that stays smooth.
   * @param {Camera} camera
   * @param {Look} look
   * @param {"sharp" | "smooth"} quality
   */
  paint(camera, look, quality) {
    if (!this.#renderer) return;
    const screen = devicePixelRatio;
    fitCanvas(this.canvas, quality === "sharp" ? screen : this.#resolution.density(screen));
    this.faces = this.#renderer.paint(camera, look);
    this.isStale = false;
  }
}
