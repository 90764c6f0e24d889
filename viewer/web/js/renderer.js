// Paint one frame from back to front, with no depth buffer.
//
// Painting is a series of passes, each of which covers what came before. `paintPasses` gives their
// order, which is that of viewer/gl/renderer.py, and the shaders are the same files.

import { View } from "./camera.js";
import { CONSTANTS } from "./constants.js";
import { fringeOf, paving, plane, skyline, topsInView, wholePicture } from "./landscape.js";
import { addMarks } from "./marks.js";
import { readScenery } from "./scenery.js";
import { ShadowMap } from "./shadows.js";
import { Uprights } from "./uprights.js";
import { Program, Quads, Texture } from "./webgl.js";

const { HALF_HEIGHT, LEVEL_FRINGE } = CONSTANTS;

/**
 * @typedef {object} Look The choices about what a picture shows.
 * @property {boolean} textures Without textures, surfaces have flat colours.
 * @property {boolean} glass Half-walls are see-through.
 * @property {number | null} limit Only the first so many faces are painted.
 * @property {number} seconds The time turns the coins and the trophies, and sways the flames.
 * @property {Set<number>} taken The things with these numbers are left out.
 * @property {number[][]} hint Arrows on the floor follow this line.
 */

/** @typedef {import("./landscape.js").Quad} Quad */

const VIEW_BYTES = 6 * 4 * 4; // A View, of shaders/views.glsl, is six vectors of four floats.

/** The painter of one maze. It must be loaded again if its context has been lost. */
export class Renderer {
  /**
   * Return a renderer, once its scenery has been unpacked and its images uploaded.
   * @param {WebGL2RenderingContext} gl
   * @param {import("./scenery.js").BakedScenery} baked
   */
  static async load(gl, baked) {
    const [scenery, textures] = await Promise.all([readScenery(baked), loadTextures(gl, baked)]);
    return new Renderer(gl, scenery, textures);
  }

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {import("./scenery.js").Scenery} scenery
   * @param {Awaited<ReturnType<typeof loadTextures>>} textures
   */
  constructor(gl, scenery, textures) {
    const { shaders } = scenery;
    this.gl = gl;
    this.scenery = scenery;
    this.textures = textures;
    this.shadowMap = new ShadowMap(gl, scenery);
    this.uprights = new Uprights(gl, scenery);
    this.rays = new Quads(gl, shaders.fields.ray);
    this.marks = new Quads(gl, shaders.fields.shape);
    this.markProgram = new Program(gl, shaders, "shape", "shape", "ON_GROUND");
    /** @type {Record<string, Program>} */
    this.rayPrograms = {};
    gl.bindBufferBase(gl.UNIFORM_BUFFER, 0, gl.createBuffer());
    gl.bufferData(gl.UNIFORM_BUFFER, VIEW_BYTES, gl.DYNAMIC_DRAW);

    // Any corner can give a `flat` value. Apple's GPUs are slow unless it is the first.
    const provoking = gl.getExtension("WEBGL_provoking_vertex");
    provoking?.provokingVertexWEBGL(provoking.FIRST_VERTEX_CONVENTION_WEBGL);
  }

  /**
   * Fill the drawing buffer, and return how many faces are in view, whatever the look's limit.
   * @param {import("./camera.js").Camera} camera
   * @param {Look} look
   */
  paint(camera, look) {
    const { gl, scenery } = this;
    const view = new View(camera, gl.drawingBufferHeight / gl.drawingBufferWidth, scenery);
    const shadowPlace = this.shadowMap.update(view);
    gl.bufferSubData(gl.UNIFORM_BUFFER, 0, view.uniforms(shadowPlace));

    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.clearColor(...scenery.haze, 1);
    gl.clear(gl.COLOR_BUFFER_BIT);
    gl.enable(gl.BLEND);
    // The canvas stays opaque, whatever is blended over it.
    gl.blendFuncSeparate(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE);

    const { count, finished, range } = this.uprights.load(view, look);
    this.paintPasses(view, look, finished, range);
    return count;
  }

  /**
   * Paint everything, in an order in which nothing can hide what comes after it.
   *
   * Within a layer of heights, the BSP tree orders the faces. A line of sight only rises or only
   * falls, and the eye is above the half-walls, so whole layers can be painted in turn.
   * @param {View} view
   * @param {Look} look
   * @param {boolean} finished The tops are left out until all the faces are painted.
   * @param {number} range Nothing further away than this shows.
   */
  paintPasses(view, look, finished, range) {
    const { uprights, textures } = this;
    const { tables, indoors } = this.scenery;
    const surfaces = look.textures ? textures.textured : textures.plain;
    const underCeiling = indoors && view.z < 1;
    surfaces.walls.bind();

    // 1. The landscape is behind everything else, and marks and shadows lie on its ground.
    if (!underCeiling) {
      this.drawRays(wholePicture(view), look.textures ? "sky CLOUDY" : "sky", textures.clouds);
    }
    this.drawRays(plane(view, 0), "level SHADOWS GROUND", surfaces.land);
    this.drawRays(paving(view), "level SHADOWS GROUND", surfaces.ground);
    if (!underCeiling) this.drawRays(skyline(view), "horizon", textures.horizon);
    this.marks.clear();
    addMarks(this.marks, view, look.hint, range);
    this.markProgram.use();
    this.marks.draw();
    uprights.paintShadows();

    // 2. From below, the ceiling and the walls hide the parts of the beams that rise above them.
    if (underCeiling) this.drawRays(plane(view, 1), "level SHADOWS CEILING", surfaces.ceiling, 1);
    else if (!view.aboveWalls) uprights.paintHighBeams();

    // 3. The tops of half-walls hide what is lower, and are hidden by what is higher.
    const halfTops = finished ? topsInView(view, tables.halfTops, HALF_HEIGHT, range) : [];
    if (halfTops.length) {
      uprights.paintLayer([0, HALF_HEIGHT], look);
      this.paintTops(halfTops, "level SHADOWS", HALF_HEIGHT, look);
      uprights.paintLayer([HALF_HEIGHT, 1], look);
    } else {
      uprights.paintLayer([0, 1], look);
    }

    // 4. From above, the tops of the walls come next, and the beams rise in front of all.
    if (view.aboveWalls) {
      const fullTops = finished ? topsInView(view, tables.fullTops, 1, range) : [];
      this.paintTops(fullTops, "level", 1, { ...look, glass: false });
      uprights.paintHighBeams();
    }
  }

  /**
   * Paint some walls' tops, and any leaves round them. Being level, they need no order.
   * @param {Quad[]} tops
   * @param {string} shader
   * @param {number} height
   * @param {Look} look
   */
  paintTops(tops, shader, height, { textures, glass }) {
    const { top } = textures ? this.textures.textured : this.textures.plain;
    if (this.scenery.leafy && textures && !glass) {
      const fringes = tops.map((quad) => fringeOf(quad, LEVEL_FRINGE));
      this.drawRays(fringes, `${shader} LEAFY`, top, height);
    }
    this.drawRays(tops, shader, top, height, glass);
  }

  /**
   * Draw some quads with shaders/ray.vert and a fragment shader.
   * @param {Quad[]} quads
   * @param {string} shader This is the fragment shader's name, followed by any flags.
   * @param {Texture} image
   */
  drawRays(quads, shader, image, height = 0, glass = false) {
    if (!(shader in this.rayPrograms)) {
      const [fragment, ...flags] = shader.split(" ");
      const { shaders } = this.scenery;
      this.rayPrograms[shader] = new Program(this.gl, shaders, "ray", fragment, ...flags);
    }
    this.rayPrograms[shader].use({ height, glass: Number(glass) });
    image.bind();
    this.rays.clear();
    for (const direction of quads) this.rays.add({}, { direction });
    this.rays.draw();
  }
}

/**
 * Upload all the images. Those of the things' boards stay bound.
 * @param {WebGL2RenderingContext} gl
 * @param {import("./scenery.js").BakedScenery} baked
 */
async function loadTextures(gl, { images }) {
  const surfaces = async (/** @type {import("./scenery.js").Surfaces} */ urls) => ({
    walls: await Texture.load(gl, "walls", urls.walls, { repeat: [true, false] }),
    ground: await Texture.load(gl, "image", urls.ground),
    top: await Texture.load(gl, "image", urls.top),
    land: await Texture.load(gl, "image", urls.land),
    ceiling: await Texture.load(gl, "image", urls.ceiling),
  });
  if (images.boards.length) {
    await Texture.load(gl, "boards", images.boards, { repeat: [false, false] });
  }
  const band = { repeat: [true, false], mipmaps: false };
  return {
    textured: await surfaces(images.textured),
    plain: await surfaces(images.plain),
    clouds: await Texture.load(gl, "image", images.clouds, { mipmaps: false }),
    horizon: await Texture.load(gl, "image", images.horizon, band),
  };
}
