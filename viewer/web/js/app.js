// Join the game, the input and the display, and advance them all once a frame.

import { CONSTANTS } from "./constants.js";
import { isOn } from "./controls.js";
import { REDUCED_MOTION, element } from "./dom.js";
import { Ending } from "./ending.js";
import { Game } from "./game.js";
import { hideWelcome, say, showScore } from "./hud.js";
import { Input } from "./input.js";
import { Lesson } from "./lesson.js";
import { drawMap } from "./map.js";

const { EYE_HEIGHT } = CONSTANTS;

const LONGEST_FRAME = 0.25; // After a stall or a hidden tab, the game goes on by only this long.
const SHARPEN_AFTER = 0.6; // A picture that is still for this many seconds gets every pixel.

/** The whole running page, with one attempt at the maze at a time. */
export class App {
  /** @type {Ending | null} */
  ending = null;
  #celebrated = false; // The ending opens only once for each attempt.
  #lesson = new Lesson();
  #painted = ""; // This describes what the view last showed.
  #drawn = ""; // This describes what the map, or the ending's lines, last showed.
  #stillSeconds = 0; // The picture has been the same for this long.
  #isSharp = false;
  #wasLost = false; // This is true if the last frame had no WebGL context.

  /**
   * Begin a game at the start of a course.
   * @param {import("./course.js").Course} course
   * @param {import("./display.js").Display} display
   */
  constructor(course, display) {
    this.course = course;
    this.display = display;
    this.game = new Game(course, course.start);
    this.#celebrated = this.game.arrived;
    this.input = new Input((yaw, pitch) => {
      if (!this.ending) this.game.turn(yaw, pitch);
    });
  }

  /** Begin a new attempt. One that begins in an exit has no ending. */
  restart(pose = this.course.start) {
    this.dropEnding();
    this.game = new Game(this.course, pose);
    this.#celebrated = this.game.arrived;
  }

  /** Go back at once from the ending to the walker's eye. */
  dropEnding() {
    this.ending?.close();
    this.ending = null;
  }

  /**
   * Advance by one frame, and paint it if it differs from the last. A still picture costs nothing.
   * @param {number} seconds The last frame took this long.
   */
  frame(seconds) {
    if (!this.display.isReady) {
      say("The picture was lost. If it does not come back, reload the page.");
      this.#wasLost = true;
      return;
    }
    if (this.#wasLost) say("The picture is back");
    this.#wasLost = false;
    if (this.#stillSeconds === 0 && seconds) this.display.recordFrame(seconds);
    this.#update(Math.min(seconds, LONGEST_FRAME));
    showScore(this.game);

    const { taken, hint, ...look } = this.#look();
    if (!this.display.isAnimated) look.seconds = 0; // The time alone is then no reason to paint.
    const screen = [innerWidth, innerHeight, devicePixelRatio];
    const scene = [screen, this.#camera(), taken.size, hint.length];
    this.#refreshView(JSON.stringify([scene, look]), seconds);
    const map = [element("map").dataset.mode, element("map").clientHeight, this.game.trail.length];
    this.#refreshOverlay(JSON.stringify([scene, map, this.ending?.seconds]));
  }

  /**
   * Paint the view if its description has changed, or sharpen it if it has been still for a while.
   * @param {string} description
   * @param {number} seconds
   */
  #refreshView(description, seconds) {
    if (description !== this.#painted || this.display.isStale) {
      this.#painted = description;
      this.#stillSeconds = 0;
      this.paint("smooth");
    } else {
      this.#stillSeconds += seconds;
      if (this.#stillSeconds > SHARPEN_AFTER && !this.#isSharp) this.paint("sharp");
    }
  }

  /**
   * Draw the ending's lines, or else the map, if their description has changed.
   * @param {string} description
   */
  #refreshOverlay(description) {
    if (description === this.#drawn) return;
    this.#drawn = description;
    if (this.ending?.isOpen) this.ending.draw(this.#camera());
    else drawMap(this.game);
  }

  /**
   * Paint the view, with every pixel of the screen or with as many as stay smooth.
   * @param {"sharp" | "smooth"} quality
   */
  paint(quality) {
    this.display.paint(this.#camera(), this.#look(), quality);
    this.#isSharp = quality === "sharp";
  }

  /**
   * Advance the lesson, and the ending or else the game. Everything waits while the menu is open.
   * @param {number} seconds
   */
  #update(seconds) {
    if (element("menu").hasAttribute("open")) return;
    this.#lesson.update(seconds, this.display.faces);
    if (this.ending) {
      this.ending.update(seconds);
      if (this.ending.isOver) this.ending = null;
      return;
    }
    this.game.update(this.input.motion(), seconds);
    if (this.game.arrived && !this.#celebrated) {
      this.#celebrated = true;
      this.#lesson.close();
      this.input.release();
      this.game.showHint(false);
      hideWelcome();
      this.ending = new Ending(this.game);
    }
  }

  #camera() {
    const eye = { ...this.game.pose, z: EYE_HEIGHT, fov: this.display.fov };
    return this.ending ? this.ending.camera(eye) : eye;
  }

  #look() {
    const { age, taken, hint } = this.game;
    return {
      textures: isOn("textures"),
      glass: isOn("glass"),
      limit: this.#lesson.limit,
      seconds: REDUCED_MOTION.matches ? 0 : age,
      taken,
      hint,
    };
  }
}
