// A spatial index: it finds the few boxes near a point without looking at all the others.

/** @typedef {[left: number, bottom: number, right: number, top: number]} Box */
/** @typedef {{ax: number, ay: number, bx: number, by: number}} Segment */

/**
 * Return the smallest box that holds some others.
 * @param {Box[]} boxes
 * @returns {Box}
 */
export function boxAround(boxes) {
  let [left, bottom, right, top] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const box of boxes) {
    left = Math.min(left, box[0]);
    bottom = Math.min(bottom, box[1]);
    right = Math.max(right, box[2]);
    top = Math.max(top, box[3]);
  }
  return [left, bottom, right, top];
}

/**
 * Return the box round a segment, with a margin on every side.
 * @param {Segment} segment
 * @returns {Box}
 */
export function boxOf({ ax, ay, bx, by }, margin = 0) {
  return [
    Math.min(ax, bx) - margin,
    Math.min(ay, by) - margin,
    Math.max(ax, bx) + margin,
    Math.max(ay, by) + margin,
  ];
}

/**
 * A grid of square cells, each of which lists the items whose boxes touch it.
 * @template Item
 */
export class BoxIndex {
  /** @type {Map<number, Item[]>} */
  #cells = new Map();
  #cellSize;
  #columns;

  /**
   * @param {Item[]} items
   * @param {(item: Item) => Box} boxOfItem
   */
  constructor(items, boxOfItem) {
    const boxes = items.map(boxOfItem);
    const [left, bottom, right, top] = boxAround(boxes);
    // There are about as many cells as items.
    this.#cellSize = Math.sqrt(((right - left) * (top - bottom)) / items.length);
    this.#columns = this.#cellOf(right) - this.#cellOf(left) + 1;
    boxes.forEach((box, i) => this.#add(items[i], box));
  }

  /**
   * Return every item whose box holds a point, and perhaps some others.
   * @param {number} x
   * @param {number} y
   */
  near(x, y) {
    return this.#cells.get(this.#cellOf(y) * this.#columns + this.#cellOf(x)) ?? [];
  }

  /**
   * @param {Item} item
   * @param {Box} box
   */
  #add(item, box) {
    const [left, bottom, right, top] = box.map((edge) => this.#cellOf(edge));
    for (let row = bottom; row <= top; row++) {
      for (let column = left; column <= right; column++) {
        const key = row * this.#columns + column;
        const listed = this.#cells.get(key) ?? [];
        listed.push(item);
        this.#cells.set(key, listed);
      }
    }
  }

  /** @param {number} coordinate */
  #cellOf(coordinate) {
    return Math.floor(coordinate / this.#cellSize);
  }
}
