// Start the game. Until it has drawn a frame, and for good if it cannot, the plan is shown.

import { App } from "./app.js";
import { connectControls } from "./controls.js";
import { Course } from "./course.js";
import { Display } from "./display.js";
import { element, write } from "./dom.js";
import { remoteControl } from "./embedding.js";
import { readBaked } from "./unpack.js";

const ADVICE = "Open this file in a recent Chrome, Firefox or Safari, with graphics acceleration.";

async function start() {
  write("advice", "Building the maze…");
  const baked = readBaked();
  const canvas = /** @type {HTMLCanvasElement} */ (element("view"));
  const display = new Display(canvas, baked.scenery);
  const [course] = await Promise.all([Course.load(baked.course), display.load()]);
  const app = new App(course, display);

  element("game").hidden = false;
  app.frame(0);
  element("poster").hidden = true;
  connectControls(app);
  Object.assign(window, { mazewalk: remoteControl(app) });

  let before = performance.now();
  requestAnimationFrame(function loop(now) {
    requestAnimationFrame(loop);
    app.frame(Math.max(now - before, 0) / 1000);
    before = now;
  });
}

start().catch((error) => {
  element("game").hidden = true;
  write("advice", `The maze cannot be walked here: ${error.message}. ${ADVICE}`);
  console.error(error);
});
