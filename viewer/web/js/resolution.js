// Choose how many pixels to paint, so that the picture is as sharp as it can be and still smooth.
//
// A browser never draws faster than its screen, so spare time cannot be measured. The resolution
// is therefore raised on trial, and the wait before the next trial doubles after each that fails.

const STEP = 0.8; // Each step down multiplies the picture's width and height by this.
const LOWEST = 0.4; // There are never fewer pixels than this to a CSS pixel.
const SHARP = 1.5; // Up to this many pixels to a CSS pixel, sharpness is worth some slowness.
// A frame is slow if it takes longer than this. A phone that saves power stops at 30 a second.
const SLOW_WHEN_SHARP = 1 / 45;
const SLOW_WHEN_COARSE = 1 / 26;
const SAMPLE_SECONDS = 0.5; // Frames are judged in samples that last at least this long.
const SAMPLE_FRAMES = 3; // A sample has at least this many frames, so one stall decides nothing.
const FIRST_WAIT = 2; // The first trial comes after this many smooth seconds.
const LONGEST_WAIT = 32;

/** The resolution for a moving picture, which follows the times that frames take. */
export class Resolution {
  #steps = 0; // The resolution is this many steps below the screen's.
  /** @type {number[]} */
  #sample = [];
  #smoothSeconds = 0;
  #wait = FIRST_WAIT;
  #onTrial = false;

  /**
   * Return how many pixels to paint for each CSS pixel.
   * @param {number} screenDensity The screen has this many.
   */
  density(screenDensity) {
    return screenDensity * STEP ** this.#steps;
  }

  /**
   * Take note of how long a frame took, and lower or raise the resolution if it is time to.
   * @param {number} seconds
   * @param {number} screenDensity
   */
  record(seconds, screenDensity) {
    this.#sample.push(seconds);
    const total = this.#sample.reduce((sum, each) => sum + each);
    if (total < SAMPLE_SECONDS || this.#sample.length < SAMPLE_FRAMES) return;
    const median = this.#sample.sort((a, b) => a - b)[this.#sample.length >> 1];
    this.#sample = [];

    const density = this.density(screenDensity);
    const isSlow = median > (density > SHARP ? SLOW_WHEN_SHARP : SLOW_WHEN_COARSE);
    if (this.#onTrial) this.#wait = isSlow ? Math.min(2 * this.#wait, LONGEST_WAIT) : FIRST_WAIT;
    this.#smoothSeconds = isSlow ? 0 : this.#smoothSeconds + total;
    this.#onTrial = this.#steps > 0 && this.#smoothSeconds >= this.#wait;
    if (this.#onTrial) {
      this.#steps -= 1;
      this.#smoothSeconds = 0;
    } else if (isSlow && density * STEP >= LOWEST) {
      this.#steps += 1;
    }
  }
}
