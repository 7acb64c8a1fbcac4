// Locations and rotations. A rotation rolls about x, then pitches x towards z, then yaws about z.

/** @import { Rotator, Vec3 } from "./api.js" */
/** @typedef {{ location: Vec3, rotation: Rotator }} Pose */
/** @typedef {number[]} Quaternion w, x, y and z */

const RADIANS = Math.PI / 180;

/**
 * Returns a number of steps in its unit. Dividing makes 7 hundredths 0.07, which multiplying does not.
 * @param {number} count
 * @param {number} step
 */
function restore(count, step) {
  return step < 1 ? count / (1 / step) : count * step;
}

/**
 * @param {number[]} words
 * @param {number} step
 * @returns {Vec3}
 */
export function vectorOf(words, step) {
  return { x: restore(words[0], step), y: restore(words[1], step), z: restore(words[2], step) };
}

/**
 * @param {number[]} location
 * @param {number[]} rotation
 * @param {number[]} steps of location and rotation
 * @returns {Pose}
 */
export function poseOf(location, rotation, steps) {
  const length = steps[0];
  const angle = steps[1];
  return {
    location: vectorOf(location, length),
    rotation: { yaw: restore(rotation[0], angle), pitch: restore(rotation[1], angle), roll: restore(rotation[2], angle) },
  };
}

/**
 * @param {Pose} pose
 * @returns {Pose}
 */
export function copyOf({ location, rotation }) {
  return { location: { ...location }, rotation: { ...rotation } };
}

/**
 * Returns `a + b * times`.
 * @param {Vec3} a
 * @param {Vec3} b
 */
export function plus(a, b, times = 1) {
  return { x: a.x + b.x * times, y: a.y + b.y * times, z: a.z + b.z * times };
}

/**
 * @param {Vec3} a
 * @param {Vec3} b
 */
export function distance(a, b) {
  return Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2 + (a.z - b.z) ** 2);
}

/**
 * Returns `a + b * times`.
 * @param {Rotator} a
 * @param {Rotator} b
 */
export function turned(a, b, times = 1) {
  return { yaw: a.yaw + b.yaw * times, pitch: a.pitch + b.pitch * times, roll: a.roll + b.roll * times };
}

/**
 * Returns `a - b`, each angle the short way.
 * @param {Rotator} a
 * @param {Rotator} b
 */
export function turnBetween(a, b) {
  return { yaw: short(a.yaw - b.yaw), pitch: short(a.pitch - b.pitch), roll: short(a.roll - b.roll) };
}

/**
 * Takes a pose as relative to a frame, and returns it in the world.
 * @param {Pose} pose
 * @param {Pose} frame
 * @returns {Pose}
 */
export function onto(pose, frame) {
  const turn = quaternionOf(frame.rotation);
  return {
    location: plus(frame.location, rotate(turn, pose.location)),
    rotation: anglesNear(multiply(turn, quaternionOf(pose.rotation)), turned(pose.rotation, frame.rotation)),
  };
}

/**
 * Undoes `onto`.
 * @param {Pose} pose
 * @param {Pose} frame
 * @returns {Pose}
 */
export function within(pose, frame) {
  const back = inverse(quaternionOf(frame.rotation));
  return {
    location: rotate(back, plus(pose.location, frame.location, -1)),
    rotation: anglesNear(multiply(back, quaternionOf(pose.rotation)), turned(pose.rotation, frame.rotation, -1)),
  };
}

/**
 * Returns the pose a share of the way to another, in a straight line and the shortest turn.
 * @param {Pose} from
 * @param {Pose} to
 * @param {number} share
 * @returns {Pose}
 */
export function blend(from, to, share) {
  const location = plus(from.location, plus(to.location, from.location, -1), share);
  const change = turnBetween(to.rotation, from.rotation);
  const hint = turned(from.rotation, change, share);
  if (change.pitch === 0 && change.roll === 0) return { location, rotation: hint };
  const start = quaternionOf(from.rotation);
  const [w, ...axis] = multiply(quaternionOf(to.rotation), inverse(start));
  const sine = Math.hypot(...axis) || 1;
  const half = Math.atan2(Math.hypot(...axis), Math.abs(w)) * share * (w < 0 ? -1 : 1);
  const part = [Math.cos(half), ...axis.map((each) => (each / sine) * Math.sin(half))];
  return { location, rotation: anglesNear(multiply(part, start), hint) };
}

/** @param {number} degrees */
function short(degrees) {
  return degrees - 360 * Math.round(degrees / 360);
}

/**
 * @param {number} axis 1, 2 or 3 for x, y or z
 * @param {number} degrees
 */
function about(axis, degrees) {
  const turn = [Math.cos((degrees * RADIANS) / 2), 0, 0, 0];
  turn[axis] = Math.sin((degrees * RADIANS) / 2);
  return turn;
}

/** @param {Rotator} rotation */
function quaternionOf({ yaw, pitch, roll }) {
  return multiply(multiply(about(3, yaw), about(2, -pitch)), about(1, roll));
}

/**
 * Returns the rotation that does `b`, and then `a`.
 * @param {Quaternion} a
 * @param {Quaternion} b
 */
function multiply(a, b) {
  return [
    a[0] * b[0] - a[1] * b[1] - a[2] * b[2] - a[3] * b[3],
    a[0] * b[1] + a[1] * b[0] + a[2] * b[3] - a[3] * b[2],
    a[0] * b[2] - a[1] * b[3] + a[2] * b[0] + a[3] * b[1],
    a[0] * b[3] + a[1] * b[2] - a[2] * b[1] + a[3] * b[0],
  ];
}

/** @param {Quaternion} turn */
function inverse([w, x, y, z]) {
  return [w, -x, -y, -z];
}

/**
 * @param {Quaternion} turn
 * @param {Vec3} vector
 */
function rotate(turn, vector) {
  const [, x, y, z] = multiply(multiply(turn, [0, vector.x, vector.y, vector.z]), inverse(turn));
  return { x, y, z };
}

/**
 * Returns, of all the angles that give a rotation, those nearest to a hint.
 * @param {Quaternion} turn
 * @param {Rotator} hint
 */
function anglesNear(turn, hint) {
  const [forward, left, up] = [[1, 0, 0], [0, 1, 0], [0, 0, 1]].map(([x, y, z]) => rotate(turn, { x, y, z }));
  const level = Math.hypot(forward.x, forward.y);
  const pitch = Math.atan2(forward.z, level) / RADIANS;
  const [yaw, roll] = [Math.atan2(forward.y, forward.x) / RADIANS, Math.atan2(left.z, up.z) / RADIANS];
  let choices = [{ yaw, pitch, roll }, { yaw: yaw + 180, pitch: 180 - pitch, roll: roll + 180 }];
  if (level < 1e-7) {
    // At a pole, yaw and roll turn about one axis, so the hint's roll is kept.
    const side = rotate(multiply(turn, about(1, -hint.roll)), { x: 0, y: 1, z: 0 });
    choices = [{ yaw: Math.atan2(-side.x, side.y) / RADIANS, pitch, roll: hint.roll }];
  }
  const changes = choices.map((choice) => turnBetween(choice, hint));
  const size = (/** @type {Rotator} */ change) => Math.abs(change.yaw) + Math.abs(change.pitch) + Math.abs(change.roll);
  const least = changes.reduce((best, change) => (size(change) < size(best) ? change : best));
  return size(least) < 1e-9 ? hint : turned(hint, least);
}
