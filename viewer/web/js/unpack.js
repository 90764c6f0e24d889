// Read what Python baked into the page. This is the reverse of packing.py.

/** @typedef {{sizes: string, numbers: string}} PackedLists */

/**
 * Return the page's scenery and course.
 * @returns {{scenery: any, course: import("./course.js").BakedCourse}}
 */
export function readBaked() {
  return JSON.parse(document.getElementById("baked")?.textContent ?? "");
}

/**
 * Unpack an array of 32-bit floats.
 * @param {string} text
 */
export async function floats(text) {
  return new Float32Array(await unpack(text, 4));
}

/**
 * Unpack an array of 64-bit floats.
 * @param {string} text
 */
export async function doubles(text) {
  return new Float64Array(await unpack(text, 8));
}

/**
 * Unpack an array of whole numbers.
 * @param {string} text
 */
export async function integers(text) {
  return new Int32Array(await unpack(text, 4));
}

/**
 * Unpack lists of pairs of numbers, which were packed one list after another.
 * @param {PackedLists} packed
 */
export async function listsOfPairs(packed) {
  const numbers = await doubles(packed.numbers);
  let next = 0;
  /** @returns {[number, number]} */
  const nextPair = () => [numbers[next++], numbers[next++]];
  return Array.from(await integers(packed.sizes), (length) => Array.from({ length }, nextPair));
}

/**
 * Return the bytes of some packed numbers.
 * @param {string} text
 * @param {number} size Each number has this many bytes.
 */
async function unpack(text, size) {
  const letters = atob(text);
  const compressed = new Uint8Array(letters.length).map((_, i) => letters.charCodeAt(i));
  const stream = new Response(compressed).body?.pipeThrough(new DecompressionStream("deflate"));
  const planes = new Uint8Array(await new Response(stream).arrayBuffer());

  // The first bytes of all the numbers come first, then all the second bytes, and so on.
  const count = planes.length / size;
  const bytes = new Uint8Array(planes.length);
  for (let plane = 0; plane < size; plane++) {
    for (let i = 0; i < count; i++) {
      bytes[i * size + plane] = planes[plane * count + i];
    }
  }
  return bytes.buffer;
}
