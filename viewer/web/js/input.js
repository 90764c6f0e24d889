// Turn keys, the mouse and two thumbs into walking, looking and presses of the page's controls.

import { CONSTANTS } from "./constants.js";
import { element } from "./dom.js";
import { clamp } from "./maths.js";

const { RUN_FACTOR } = CONSTANTS;

// Walking keys go by position, so they are under the same fingers on every keyboard.
const HELD_KEYS = {
  forward: ["KeyW", "ArrowUp"],
  back: ["KeyS", "ArrowDown"],
  left: ["KeyA"],
  right: ["KeyD"],
  turnLeft: ["ArrowLeft"],
  turnRight: ["ArrowRight"],
  run: ["ShiftLeft", "ShiftRight"],
};
/** @type {Record<string, string>} These are the signs that lie in some places on a US keyboard. */
const SIGNS = { BracketLeft: "[", BracketRight: "]" };
const MOUSE_TURN = 0.14; // The view turns this many degrees for each pixel that the mouse moves.
const THUMB_TURN = 0.4; // A thumb has less room, so it turns the view further.
const THUMB_TILT = 0.2; // It tilts the view less, since a thumb sweeps in an arc.
const STICK_RADIUS = 56; // A push of this many pixels gives the full walking speed.
const DEAD_ZONE = 0.12; // A push of less than this many radii is taken for a resting thumb.
const RUNNING_PUSH = 1.8; // A push of more than this many radii is a run.

/** @typedef {{id: number, x: number, y: number}} Drag A pointer, and a place where it has been. */

/** The keys that are held, and the pointers that are down. */
export class Input {
  /** @type {Set<string>} */
  #held = new Set();
  /** @type {Drag | null} This is where the walking thumb came down. */
  #walking = null;
  /** @type {Drag | null} This is where the looking thumb, or the dragging mouse, was last. */
  #looking = null;
  #push = { ahead: 0, left: 0, running: false };

  /**
   * Begin to listen.
   * @param {(yaw: number, pitch: number) => void} look This is told how far to turn left and up.
   */
  constructor(look) {
    this.look = look;
    addEventListener("keydown", (event) => this.#keyDown(event));
    addEventListener("keyup", (event) => this.#held.delete(event.code));
    // A key that is let go in another window sends no event to this one.
    addEventListener("blur", () => this.release());
    // After a turn of the phone, the thumbs' places no longer mean what they did.
    matchMedia("(orientation: portrait)").addEventListener("change", () => this.release());

    const view = element("view");
    view.addEventListener("pointerdown", (event) => this.#pointerDown(event));
    view.addEventListener("contextmenu", (event) => event.preventDefault());
    addEventListener("mousemove", ({ movementX, movementY }) => {
      if (document.pointerLockElement) look(-MOUSE_TURN * movementX, -MOUSE_TURN * movementY);
    });
    addEventListener("pointermove", (event) => this.#pointerMove(event));
    addEventListener("pointerup", (event) => this.#lift(event.pointerId));
    addEventListener("pointercancel", (event) => this.#lift(event.pointerId));
    element("hud").addEventListener("touchend", pressWithSecondFinger);
    // A clicked button would keep the focus, and so take Space and Enter from their shortcuts.
    element("buttons").addEventListener("mousedown", (event) => event.preventDefault());
  }

  /**
   * Return the motion that the keys and the stick ask for.
   * @returns {import("./game.js").Motion}
   */
  motion() {
    /** @param {keyof typeof HELD_KEYS} action */
    const held = (action) => Number(HELD_KEYS[action].some((code) => this.#held.has(code)));
    const ahead = held("forward") - held("back") + this.#push.ahead;
    const left = held("left") - held("right") + this.#push.left;
    const running = held("run") || this.#push.running;
    // Dividing by the length keeps a diagonal walk from being faster than a straight one.
    const pace = (running ? RUN_FACTOR : 1) / Math.max(Math.hypot(ahead, left), 1);
    return { ahead: ahead * pace, left: left * pace, turn: held("turnLeft") - held("turnRight") };
  }

  /** Let go of every key and thumb. */
  release() {
    this.#held.clear();
    this.#looking = null;
    if (this.#walking) this.#lift(this.#walking.id);
  }

  /** @param {KeyboardEvent} event */
  #keyDown(event) {
    if (event.metaKey) this.release(); // A Mac sends no keyup while Command is down.
    if (isForBrowser(event) || isForFocusedControl(event)) return;
    if (Object.values(HELD_KEYS).flat().includes(event.code)) {
      this.#held.add(event.code);
      event.preventDefault();
    } else {
      pressShortcut(event);
    }
  }

  /** @param {PointerEvent} event */
  #pointerDown(event) {
    if (element("hud").inert) return; // The ending is showing.
    const drag = { id: event.pointerId, x: event.clientX, y: event.clientY };
    if (event.pointerType === "mouse") {
      if (event.button !== 0) return;
      this.#looking = drag;
      // A browser may refuse the lock, as in a frame of another page. Dragging still looks round.
      element("view").requestPointerLock()?.catch(() => {});
    } else if (drag.x >= innerWidth / 2) {
      this.#looking ??= drag;
    } else if (!this.#walking) {
      this.#walking = drag;
      Object.assign(element("stick").style, { left: `${drag.x}px`, top: `${drag.y}px` });
      element("stick").hidden = false;
      this.#pushStick(0, 0);
    }
  }

  /** @param {PointerEvent} event */
  #pointerMove(event) {
    const { pointerId, clientX: x, clientY: y } = event;
    if (pointerId === this.#walking?.id) {
      this.#pushStick((x - this.#walking.x) / STICK_RADIUS, (y - this.#walking.y) / STICK_RADIUS);
    } else if (pointerId === this.#looking?.id && !document.pointerLockElement) {
      const isMouse = event.pointerType === "mouse";
      const [turn, tilt] = isMouse ? [MOUSE_TURN, MOUSE_TURN] : [THUMB_TURN, THUMB_TILT];
      this.look(turn * (this.#looking.x - x), tilt * (this.#looking.y - y));
      this.#looking = { id: pointerId, x, y };
    }
  }

  /** @param {number} pointerId */
  #lift(pointerId) {
    if (pointerId === this.#looking?.id) this.#looking = null;
    if (pointerId === this.#walking?.id) {
      this.#walking = null;
      this.#pushStick(0, 0);
      element("stick").hidden = true;
    }
  }

  /**
   * Push the stick by so many of its radii, and show its knob there, but within the rim.
   * @param {number} right
   * @param {number} down
   */
  #pushStick(right, down) {
    const length = Math.hypot(right, down);
    const speed = clamp((length - DEAD_ZONE) / (1 - DEAD_ZONE), 0, 1);
    const gain = speed / (length || 1);
    this.#push = { ahead: -down * gain, left: -right * gain, running: length > RUNNING_PUSH };

    const pixels = STICK_RADIUS / Math.max(length, 1);
    element("knob").style.translate = `${right * pixels}px ${down * pixels}px`;
    element("knob").classList.toggle("running", this.#push.running);
  }
}

/**
 * Return whether a key is pressed with Command, Ctrl or Alt, as the browser's own shortcuts are.
 * @param {KeyboardEvent} event
 */
function isForBrowser({ key, metaKey, ctrlKey, altKey }) {
  // Some keyboards need Alt, or Ctrl and Alt together, to type a sign such as [.
  const typesSign = altKey && /^\W$/.test(key);
  return metaKey || ((ctrlKey || altKey) && !typesSign);
}

/**
 * Return whether a key works the control that has the focus, as Space does a button.
 * @param {KeyboardEvent} event
 */
function isForFocusedControl({ target, code }) {
  if (target === element("faces")) return /^(Arrow|Home|End)/.test(code);
  const isControl = target instanceof HTMLButtonElement || target instanceof HTMLInputElement;
  return isControl && /^(Space|Enter|NumpadEnter)/.test(code);
}

/**
 * Press the control that has this key as its shortcut, unless that control is out of use.
 * @param {KeyboardEvent} event
 */
function pressShortcut(event) {
  // A shortcut goes by the sign on the key. With another alphabet, it goes by position.
  const byPosition = SIGNS[event.code] ?? event.code.replace("Key", "");
  const name = /^[!-~]/.test(event.key) ? event.key : byPosition;
  const control = document.querySelector(`[aria-keyshortcuts~="${CSS.escape(name)}" i]`);
  if (!(control instanceof HTMLElement) || control.closest("[hidden], [inert]")) return;
  event.preventDefault();
  if (!event.repeat || "repeats" in control.dataset) control.click();
}

/**
 * Press a button that is tapped while a thumb is walking. Browsers click only for a lone finger.
 * @param {TouchEvent} event
 */
function pressWithSecondFinger(event) {
  if (event.touches.length && event.target instanceof Element) {
    event.preventDefault();
    event.target.closest("button")?.click();
  }
}
