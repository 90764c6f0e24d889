// Say what each button of page.html does.

import { download, element, freeMouse, onPress } from "./dom.js";
import { hideWelcome, say } from "./hud.js";
import { nextMapMode } from "./map.js";

const LONGEST_NAME = 60; // A saved file's name has at most this many letters of the title.

/**
 * Make the buttons, and so their keys, work on an app.
 * @param {import("./app.js").App} app
 */
export function connectControls(app) {
  const menu = /** @type {HTMLDialogElement} */ (element("menu"));
  onPress("open-menu", () => {
    app.input.release();
    hideWelcome();
    freeMouse();
    if (menu.open) menu.close();
    else menu.showModal();
  });
  // The form fills the dialog, so a click on the dialog itself is on the backdrop round it.
  menu.addEventListener("click", (event) => event.target === menu && menu.close());

  onPress("next-map", () => {
    hideWelcome();
    nextMapMode();
  });
  onPress("hint", () => toggleHint(app.game));
  onPress("textures", () => say(`Textures are ${isOn("textures") ? "on" : "off"}`));
  onPress("glass", () => say(`Half-walls are ${isOn("glass") ? "glass" : "solid"}`));
  onPress("save-picture", () => savePicture(app));
  onPress("save-log", () => saveLog(app.game));
  onPress("keep-log", () => saveLog(app.game));
  onPress("restart", () => app.restart());
  onPress("again", () => app.restart());
  onPress("stay", () => app.ending?.close());
  onPress("open-lesson", () => app.ending?.close());

  element("full-screen").hidden = !document.fullscreenEnabled; // An iPhone has no full screen.
  onPress("full-screen", () => {
    if (document.fullscreenElement) document.exitFullscreen();
    else document.documentElement.requestFullscreen();
  });
}

/**
 * Return whether a switch of the menu is on.
 * @param {"textures" | "glass"} id
 */
export function isOn(id) {
  return element(id).matches(":checked");
}

/** @param {import("./game.js").Game} game */
function toggleHint(game) {
  if (game.fewest < 0) {
    say("There is no route to the exit");
    return;
  }
  game.showHint(!game.hint.length);
  say(game.hint.length ? "Follow the arrows" : "The route is hidden");
}

/** @param {import("./app.js").App} app */
function savePicture(app) {
  app.paint("sharp"); // A WebGL canvas can be read only just after it is painted.
  app.display.canvas.toBlob((picture) => picture && save(".png", picture));
}

/** @param {import("./game.js").Game} game */
function saveLog(game) {
  save("-walk.csv", new Blob([game.log.text()], { type: "text/csv" }));
}

/**
 * Download a file that is named after the page's title.
 * @param {string} suffix
 * @param {Blob} contents
 */
function save(suffix, contents) {
  const words = document.title.match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["maze"];
  const name = [...words.join("-")].slice(0, LONGEST_NAME).join("") + suffix;
  download(name, contents);
  say(`Saving ${name}`);
}
