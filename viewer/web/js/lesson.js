// The slider that paints the view face by face, to show the painter's algorithm at work.

import { element, freeMouse, onPress, write } from "./dom.js";
import { hideWelcome } from "./hud.js";
import { clamp } from "./maths.js";

const PLAY_SECONDS = 7; // Playing paints the whole view in this long.

/** The slider's panel, and how much of the view it lets be painted. */
export class Lesson {
  #panel = element("lesson");
  #slider = /** @type {HTMLInputElement} */ (element("faces"));
  #faces = 0; // This many faces are in view.
  #fraction = 0; // A fraction is kept, and not a count, since the view may change.
  #isPlaying = false;

  constructor() {
    onPress("open-lesson", () => this.#toggle());
    onPress("close-lesson", () => this.#toggle());
    onPress("play", () => this.#play(!this.#isPlaying));
    onPress("fewer", () => this.#stopAt(this.#painted - 1));
    onPress("more", () => this.#stopAt(this.#painted + 1));
    this.#slider.addEventListener("input", () => this.#stopAt(this.#slider.valueAsNumber));
  }

  /** How many faces to paint, or null for all of them. */
  get limit() {
    return this.#panel.hidden || this.#fraction === 1 ? null : this.#painted;
  }

  /** Put the slider away. */
  close() {
    this.#panel.hidden = true;
  }

  /**
   * Play on for so many seconds, and show how many of the faces in view are painted.
   * @param {number} seconds
   * @param {number} faces
   */
  update(seconds, faces) {
    if (this.#panel.hidden) return;
    this.#faces = faces;
    if (this.#isPlaying) this.#fraction = Math.min(this.#fraction + seconds / PLAY_SECONDS, 1);
    if (this.#fraction === 1) this.#isPlaying = false;
    Object.assign(this.#slider, { max: faces, value: this.#painted });
    write("painted", `${this.#painted} of ${faces}`);
    write("play", this.#isPlaying ? "Pause" : "Play");
  }

  get #painted() {
    return Math.round(this.#fraction * this.#faces);
  }

  #toggle() {
    hideWelcome();
    freeMouse();
    this.#panel.hidden = !this.#panel.hidden;
    this.#fraction = 0;
    this.#play(true);
  }

  /** @param {boolean} isPlaying */
  #play(isPlaying) {
    if (isPlaying && this.#fraction === 1) this.#fraction = 0;
    this.#isPlaying = isPlaying;
  }

  /** @param {number} painted */
  #stopAt(painted) {
    this.#isPlaying = false;
    this.#fraction = clamp(painted / (this.#faces || 1), 0, 1);
  }
}
