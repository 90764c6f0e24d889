// The camera of the ending: where it sees the whole maze from, and how it gets there.

import { CONSTANTS } from "./constants.js";
import { RADIANS } from "./maths.js";

const { STAGE_PITCH } = CONSTANTS;

/** @typedef {import("./camera.js").Camera} Camera */

const NORTH = 90;
// This is in lengths of the screen. A wider lens would distort the maze, which is off centre.
const FOCAL_LENGTH = 0.8;
const MARGIN = 0.04; // This fraction of the stage is left clear on each side of the maze.
const LEAST_DISTANCE = 4; // The camera stands at least this many wall heights back from the maze.
const CLEAR_OF_WALLS = 1.3; // Below this height, moving sideways could put the camera in a wall.
// The camera faces north and down. These are the north and up parts of its direction.
const [COS, SIN] = [Math.cos(STAGE_PITCH * RADIANS), Math.sin(STAGE_PITCH * RADIANS)];

/**
 * Return the nearest camera that shows a box of the maze within a part of the screen.
 * @param {number[]} box
 * @param {DOMRect} stage
 * @returns {Camera}
 */
export function cameraAbove([left, bottom, right, top], stage) {
  // Measure the box's corners, at the foot and at the top of the walls, along the camera's axes.
  const corners = [left, right].flatMap((x) =>
    [bottom, top].flatMap((y) => [alongAxes(x, y, 0), alongAxes(x, y, 1)]),
  );
  // Each edge of the stage is a slope: so far sideways for each unit ahead.
  const focal = FOCAL_LENGTH * Math.max(innerWidth, innerHeight);
  const fov = (2 * Math.atan(innerWidth / 2 / focal)) / RADIANS;
  const [marginX, marginY] = [MARGIN * stage.width, MARGIN * stage.height];
  const edgesX = [stage.left + marginX, stage.right - marginX];
  const edgesY = [stage.bottom - marginY, stage.top + marginY];
  const slopesX = edgesX.map((x) => (x - innerWidth / 2) / focal);
  const slopesY = edgesY.map((y) => (innerHeight / 2 - y) / focal);
  const across = wedge(corners.map((corner) => [corner.right, corner.ahead]), slopesX);
  const upward = wedge(corners.map((corner) => [corner.up, corner.ahead]), slopesY);

  const nearest = Math.min(...corners.map((corner) => corner.ahead));
  const ahead = Math.min(across.apex, upward.apex, nearest - LEAST_DISTANCE);
  const up = upward.middleAt(ahead);
  const [y, z] = [ahead * COS - up * SIN, ahead * SIN + up * COS];
  return { x: across.middleAt(ahead), y, z, yaw: NORTH, pitch: STAGE_PITCH, fov };
}

/**
 * Fit a wedge round some points, each of which is [sideways, ahead]. An eye that is further ahead
 * than `apex` cannot see them all. For one further back, `middleAt` says where they are centred.
 * @param {number[][]} points
 * @param {number[]} slopes These belong to the wedge's two edges, the lower first.
 */
function wedge(points, [low, high]) {
  // Slide each edge inward until it touches a point. The apex is where the two edges then cross.
  const lowEdge = Math.min(...points.map(([sideways, ahead]) => sideways - low * ahead));
  const highEdge = Math.max(...points.map(([sideways, ahead]) => sideways - high * ahead));
  return {
    apex: (lowEdge - highEdge) / (high - low),
    /** @param {number} ahead */
    middleAt: (ahead) => (lowEdge + highEdge + (low + high) * ahead) / 2,
  };
}

/**
 * Return a function that finds where a camera from `cameraAbove` shows the tops of the walls.
 * @param {Camera} camera
 * @returns {import("./pen.js").Placer}
 */
export function seenFrom(camera) {
  const focal = innerWidth / 2 / Math.tan((camera.fov / 2) * RADIANS);
  const [middleX, middleY] = [innerWidth / 2, innerHeight / 2];
  return (x, y) => {
    const { right, up, ahead } = alongAxes(x - camera.x, y - camera.y, 1 - camera.z);
    return [middleX + (focal * right) / ahead, middleY - (focal * up) / ahead];
  };
}

/**
 * Return the camera that is a fraction of the way from the walker's eye to one in the air.
 * @param {Camera} eye
 * @param {Camera} goal
 * @param {number} progress
 * @returns {Camera}
 */
export function onTheWay(eye, goal, progress) {
  // Multiplying the height by a steady factor makes the ground shrink at a steady rate.
  const z = eye.z * (goal.z / eye.z) ** progress;
  // The camera goes straight up until it is clear of the walls. It looks down early, so that a
  // ceiling is out of the picture by the time that the camera passes through it.
  const travelled = Math.max(z - CLEAR_OF_WALLS, 0) / (goal.z - CLEAR_OF_WALLS);
  const tilted = 1 - (1 - progress) ** 4;
  const turn = ((goal.yaw - eye.yaw + 540) % 360) - 180;
  return {
    x: eye.x + travelled * (goal.x - eye.x),
    y: eye.y + travelled * (goal.y - eye.y),
    z,
    yaw: eye.yaw + progress * turn,
    pitch: eye.pitch + tilted * (goal.pitch - eye.pitch),
    fov: eye.fov + progress * (goal.fov - eye.fov),
  };
}

/**
 * Measure a vector along the three axes of the camera in the air.
 * @param {number} x
 * @param {number} y
 * @param {number} z
 */
function alongAxes(x, y, z) {
  return { right: x, up: z * COS - y * SIN, ahead: y * COS + z * SIN };
}
