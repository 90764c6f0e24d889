// The log of a walk, in the CSV format of viewer/game/walklog.py, so that mazewalk can replay it.

import { LOG_HEADING } from "./constants.js";

/** A log with a row for each frame in which the walker moves or turns. */
export class WalkLog {
  #course;
  #rows = [LOG_HEADING];

  /** @param {import("./course.js").Course} course */
  constructor(course) {
    this.#course = course;
  }

  /**
   * Add the row for one frame.
   * @param {number} seconds This is the time since the walk began.
   * @param {import("./course.js").Pose} pose Its place is in wall heights.
   */
  add(seconds, { x, y, yaw, pitch }) {
    // The position keeps every digit, since a maze may be tiny or far from the origin.
    const place = this.#course.toFile(x, y);
    const room = this.#course.roomAt(x, y);
    const cells = [seconds.toFixed(4), ...place, yaw.toFixed(3), pitch.toFixed(3), room];
    this.#rows.push(cells.join(",") + "\n");
  }

  /** Return the whole log as the text of a file. */
  text() {
    return this.#rows.join("");
  }
}
