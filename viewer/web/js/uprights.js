// Paint all that stands upright: the faces of walls, the exits' beams, and things.
//
// Vertices are measured from the eye here, in JavaScript's 64 bits. That is what lets a shader's
// 32 bits draw a maze of any size.

import { CONSTANTS } from "./constants.js";
import { SQUARE, pieceFields, quadOf, thingsInView, trophyIn } from "./things.js";
import { backToFront } from "./tree.js";
import { Program, Quads } from "./webgl.js";

const { BEAM_ANGLE, BEAM_HEIGHT, BEAM_HEIGHT_PER_DISTANCE, BEAM_LAYER_TOP } = CONSTANTS;
const { BEAM, COIN, TROPHY } = CONSTANTS;

/** @typedef {import("./camera.js").View} View */
/** @typedef {import("./renderer.js").Look} Look */
/** @typedef {import("./scenery.js").Row} Row */
/** @typedef {import("./things.js").Thing} Thing */

// An upright quad's corners are its bottom left, bottom right, top right and top left.
const AT_TOP = [0, 0, 1, 1];

/** The painter of the upright quads of one frame at a time. */
export class Uprights {
  /**
   * @param {WebGL2RenderingContext} gl
   * @param {import("./scenery.js").Scenery} scenery
   */
  constructor(gl, { shaders, tables, shapeNames, leafy }) {
    this.faces = new Quads(gl, shaders.fields.face);
    this.highBeams = new Quads(gl, shaders.fields.beam);
    this.pieces = new Quads(gl, shaders.fields.thing);
    this.shadows = new Quads(gl, shaders.fields.thing_shadow);

    const faceProgram = (/** @type {string[]} */ ...flags) =>
      new Program(gl, shaders, "face", "face", "SHADOWS", "WASHED", ...flags);
    this.plainProgram = faceProgram();
    this.texturedProgram = leafy ? faceProgram("LEAFY") : this.plainProgram;
    this.beamProgram = new Program(gl, shaders, "beam", "beam", "OVER_TROPHY");
    this.shadowProgram = new Program(gl, shaders, "thing_shadow", "thing_shadow", "SHADOWS");
    /** @type {Program[]} */
    this.shapePrograms = [];
    for (const shape of new Set([TROPHY, ...tables.things.map((row) => row.shape)])) {
      const flag = `IS_${shapeNames[shape].toUpperCase()}`;
      this.shapePrograms[shape] = new Program(gl, shaders, "thing", "thing", flag, "SHADOWS");
    }

    /**
     * Neighbours in the painting order that share a program are drawn together, as a run.
     * @type {{program: Program, quads: Quads, start: number, stop: number}[]}
     */
    this.runs = [];
  }

  /**
   * Walk the tree, and make the vertices of a frame. Return how many faces are in view, whether
   * the look's limit lets all of them be painted, and a distance beyond which nothing shows.
   * @param {View} view
   * @param {Look} look
   */
  load(view, look) {
    const { beams } = view.scenery;
    const things = thingsInView(view, look);
    const trophies = beams.map((beam) => trophyIn(view, beam, look.seconds));
    const quads = things.filter((thing) => !thing.overhead).map((thing) => quadOf(view, thing));
    const { order, range } = backToFront(view, quads);
    const count = order.filter((item) => !item.thing).length;
    const finished = look.limit === null || look.limit >= count;

    this.runs = [];
    for (const each of [this.faces, this.highBeams, this.pieces, this.shadows]) each.clear();
    const wallProgram = look.textures ? this.texturedProgram : this.plainProgram;
    /** @type {Set<Thing>} */
    const shadowed = new Set(finished ? things : []);
    for (const { ends, thing } of order) {
      if (!finished && this.faces.count === look.limit) break;
      if (thing) {
        this.addPiece(pieceFields(view, { ends, thing }));
      } else if (ends.kind === BEAM) {
        // A trophy stands in its beam's column, so the column's sides serve as its pieces.
        const trophy = trophies[ends.variant];
        const { radius } = trophy; // Down among the walls, a beam must fit its column.
        addBeam(this.faces, view, ends, { ...beamFrom(view, beams[ends.variant]), radius });
        this.extendRuns(this.beamProgram, this.faces);
        this.addPiece(pieceFields(view, { ends, thing: trophy }));
        shadowed.add(trophy);
      } else {
        addFace(this.faces, view, ends);
        this.extendRuns(wallProgram, this.faces);
      }
    }

    // Nothing can stand between the eye and a thing that it is over, so that comes last.
    for (const thing of view.aboveWalls ? [...things, ...trophies] : things) {
      if (thing.overhead && finished) {
        this.addPiece(thing);
        shadowed.add(thing);
      }
    }
    for (const thing of shadowed) this.shadows.add(thing);
    addHighBeams(this.highBeams, view);
    // Until the nearest walls are painted, the ground behind them shows.
    return { count, finished, range: finished ? range : view.range };
  }

  /** Whether the frame shows a coin or a trophy, which turn as time passes. */
  get hasTurningThings() {
    const programs = [this.shapePrograms[COIN], this.shapePrograms[TROPHY]];
    return this.runs.some((run) => programs.includes(run.program));
  }

  /**
   * Put a piece of a thing next in the painting order.
   * @param {Thing} piece
   */
  addPiece(piece) {
    this.pieces.add(piece);
    this.extendRuns(this.shapePrograms[piece.shape], this.pieces);
  }

  /**
   * Put the last of some quads next in the painting order.
   * @param {Program} program
   * @param {Quads} quads
   */
  extendRuns(program, quads) {
    const last = this.runs.at(-1);
    if (last?.program === program) last.stop++;
    else this.runs.push({ program, quads, start: quads.count - 1, stop: quads.count });
  }

  /**
   * Paint the part of every face and thing that lies between two heights, in the tree's order.
   * @param {number[]} layer
   * @param {Look} look
   */
  paintLayer(layer, look) {
    const uniforms = { layer, glass: Number(look.glass), seconds: look.seconds % 3600 };
    for (const program of new Set(this.runs.map((run) => run.program))) program.use(uniforms);
    for (const { program, quads, start, stop } of this.runs) {
      program.use();
      quads.draw(start, stop);
    }
  }

  /** Blend a soft shadow over the ground under each thing. */
  paintShadows() {
    this.shadowProgram.use();
    this.shadows.draw();
  }

  /** Blend the parts of the beams that rise above the walls. */
  paintHighBeams() {
    this.beamProgram.use({ layer: [1, BEAM_LAYER_TOP] });
    this.highBeams.draw();
  }
}

/**
 * Return the place of each corner of the quad that stands on a segment, measured from the eye.
 * @param {View} view
 * @param {Row} segment
 */
function cornersOn(view, { ax, ay, bx, by }) {
  const right = [ax - view.x, ay - view.y];
  const left = [bx - view.x, by - view.y];
  return [left, right, right, left];
}

/**
 * Add the quad of a wall's fragment.
 * @param {Quads} quads
 * @param {View} view
 * @param {Row} fragment
 */
function addFace(quads, view, fragment) {
  const { aFromLeft, bFromLeft, edgeX, edgeY, kind, variant, bays, litBays } = fragment;
  const fromLeft = [bFromLeft, aFromLeft, aFromLeft, bFromLeft];
  const along = fromLeft.map((distance) => fragment.along + distance);
  quads.add(
    { edge: [edgeX, edgeY], kind, variant, torches: [bays, litBays] },
    { position: cornersOn(view, fragment), top: AT_TOP, from_left: fromLeft, along },
  );
}

/**
 * Return a beam as this eye sees it. A far one is enlarged, to stay visible.
 * @param {View} view
 * @param {Row} beam
 */
function beamFrom(view, { x, y, radius }) {
  const distance = Math.hypot(x - view.x, y - view.y);
  const height = Math.max(BEAM_HEIGHT, BEAM_HEIGHT_PER_DISTANCE * distance);
  return { x, y, distance, height, radius: Math.max(radius, BEAM_ANGLE * distance) };
}

/**
 * Add the quad of one side of a beam's square column.
 * @param {Quads} quads
 * @param {View} view
 * @param {Row} side
 * @param {Row} beam
 */
function addBeam(quads, view, side, { x, y, radius, height }) {
  const beam = [x - view.x, y - view.y, radius, height];
  quads.add({ beam }, { position: cornersOn(view, side), top: AT_TOP });
}

/**
 * Add the sides of every beam's column that face the eye, from the farthest beam to the nearest.
 * @param {Quads} quads
 * @param {View} view
 */
function addHighBeams(quads, view) {
  const beams = view.scenery.beams.map((beam) => beamFrom(view, beam));
  for (const beam of beams.sort((first, second) => second.distance - first.distance)) {
    const { x, y, radius } = beam;
    const corners = SQUARE.map(([dx, dy]) => [x + radius * dx, y + radius * dy]);
    corners.forEach(([bx, by], index) => {
      const [ax, ay] = corners[(index + 1) % 4];
      const facesEye = (ax - view.x) * (by - view.y) > (ay - view.y) * (bx - view.x);
      if (facesEye) addBeam(quads, view, { ax, ay, bx, by }, beam);
    });
  }
}
