// Small tools for the page's elements.

// For a user who asks for less motion, coins and flames stand still and the camera does not fly.
export const REDUCED_MOTION = matchMedia("(prefers-reduced-motion)");

/**
 * Return the element of page.html that has this id.
 * @param {string} id
 */
export function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Put text in an element. Unchanged text is left alone, which spares the browser a new layout.
 * @param {string} id
 * @param {string} text
 */
export function write(id, text) {
  if (element(id).textContent !== text) element(id).textContent = text;
}

/**
 * Call a function whenever a control is pressed, by mouse, finger or key.
 * @param {string} id
 * @param {() => void} action
 */
export function onPress(id, action) {
  element(id).addEventListener("click", action);
}

/** Give the mouse back to the user, if the view has taken it. A phone may have no such lock. */
export function freeMouse() {
  if (document.pointerLockElement) document.exitPointerLock();
}

/**
 * Offer a file to the user as a download.
 * @param {string} name
 * @param {Blob} contents
 */
export function download(name, contents) {
  const link = document.createElement("a");
  link.download = name;
  link.href = URL.createObjectURL(contents);
  link.click();
  // A phone may first ask the user whether to download, so the address must last for a while.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/**
 * Give a canvas so many pixels for each CSS pixel that it covers.
 * @param {HTMLCanvasElement} canvas
 * @param {number} density
 */
export function fitCanvas(canvas, density) {
  const width = Math.max(Math.round(canvas.clientWidth * density), 1);
  const height = Math.max(Math.round(canvas.clientHeight * density), 1);
  // Setting a size makes a new buffer, even if the size is the same.
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
}
