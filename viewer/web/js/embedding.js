// `window.mazewalk`, for a page that embeds or tests this one. It uses the maze file's units.

/**
 * Return the object that steers an app.
 * @param {import("./app.js").App} app
 */
export function remoteControl(app) {
  const { course } = app;
  return {
    /** Where the walker stands and faces. Putting it somewhere else begins a new attempt there. */
    get pose() {
      const [x, y] = course.toFile(app.game.pose.x, app.game.pose.y);
      return { ...app.game.pose, x, y };
    },

    set pose(changes) {
      const before = this.pose;
      const { x, y, yaw, pitch } = { ...before, ...changes };
      requireNumbers({ x, y, yaw, pitch });
      if (x !== before.x || y !== before.y) {
        const [exactX, exactY] = course.fromFile(x, y);
        if (course.roomAt(exactX, exactY) < 0) {
          throw new RangeError(`(${x}, ${y}) is in no room of the maze`);
        }
        const [clearX, clearY] = course.settle(exactX, exactY);
        app.restart({ x: clearX, y: clearY, yaw, pitch });
      }
      app.dropEnding();
      Object.assign(app.game.pose, { yaw: 0, pitch: 0 });
      app.game.turn(yaw, pitch);
    },

    /**
     * Move, sliding along any wall that is met. Return whether a wall stopped or turned the walker.
     * @param {number} dx
     * @param {number} dy
     */
    move(dx, dy) {
      requireNumbers({ dx, dy });
      return app.game.move(dx / course.scale, dy / course.scale);
    },

    /** Whether an exit has been reached. */
    get arrived() {
      return app.game.arrived;
    },

    /** Return a PNG data URL of the view, without overlays. */
    picture() {
      app.paint("sharp");
      return app.display.canvas.toDataURL("image/png");
    },
  };
}

/**
 * Throw an error that names the first of these values that is not a finite number.
 * @param {Record<string, unknown>} values
 */
function requireNumbers(values) {
  for (const [name, value] of Object.entries(values)) {
    if (!Number.isFinite(value)) throw new TypeError(`${name} must be a number, not ${value}`);
  }
}
