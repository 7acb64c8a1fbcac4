// @ts-check
// The world from above: x to the right, y up. Actors are written straight into the canvas's
// pixels, as a drawing call for each would be too slow for a large world.

import { COLORS } from "./chart.js";

/**
 * @typedef {import("./snapshot.js").Client} Client
 * @typedef {Pick<import("./snapshot.js").Snapshot, "actors" | "classes" | "clients">
 *   & { client?: Client, actor: number }} Scene with the chosen client and actor
 */

const BACKGROUND = [13, 17, 23];
const PICK_PIXELS = 10;

/** Dots that are closer than this cannot be told apart with a pointer. */
const SPOT_PIXELS = 3;
const MARGIN_PIXELS = 20;
const ZOOM = 1.25;

/** @type {Record<string, [number, number, number] | undefined>} Pixels right, pixels up and zoom. */
const MOVES = {
  ArrowLeft: [-60, 0, 1],
  ArrowRight: [60, 0, 1],
  ArrowUp: [0, 60, 1],
  ArrowDown: [0, -60, 1],
  "+": [0, 0, ZOOM],
  "=": [0, 0, ZOOM],
  "-": [0, 0, 1 / ZOOM],
};

/** @type {Map<string, string>} */
const colorsByClass = new Map();

/**
 * Returns a class's color, which stays the same while other classes come and go.
 * @param {string} className
 */
export function colorOf(className) {
  const color = colorsByClass.get(className) ?? COLORS[colorsByClass.size % COLORS.length];
  colorsByClass.set(className, color);
  return color;
}

/**
 * @param {string} color
 * @param {number} strength
 */
function pixelOf(color, strength) {
  const channels = BACKGROUND.map((dark, i) =>
    dark + (parseInt(color.slice(1 + 2 * i, 3 + 2 * i), 16) - dark) * strength);
  return new Uint32Array(Uint8Array.of(...channels, 255).buffer)[0];
}

export class WorldMap {
  #canvas;
  /** @type {Scene | undefined} */
  #scene;
  #center = { x: 0, y: 0 };
  #scale = 1;
  #followsWorld = true;
  #drawQueued = false;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {(guids: number[]) => void} onPick takes the actors at a spot, the nearest first
   */
  constructor(canvas, onPick) {
    this.#canvas = canvas;
    let dragged = 0;
    canvas.onpointerdown = event => {
      dragged = 0;
      canvas.setPointerCapture(event.pointerId);
    };
    canvas.onpointermove = event => {
      if (event.buttons) {
        dragged += Math.hypot(event.movementX, event.movementY);
        this.#move(-event.movementX, event.movementY, 1);
      }
    };
    canvas.onclick = event => {
      if (dragged < 4) onPick(this.#pick(event.offsetX, event.offsetY, PICK_PIXELS));
    };
    canvas.onkeydown = event => {
      const move = MOVES[event.key];
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (move) this.#move(...move);
      else if (event.key === "Enter") onPick(this.#pick(canvas.clientWidth / 2, canvas.clientHeight / 2, Infinity));
      else return;
      event.preventDefault();
    };
    canvas.onwheel = event => {
      event.preventDefault();
      const zoom = event.deltaY < 0 ? ZOOM : 1 / ZOOM;
      const toward = 1 - 1 / zoom;
      this.#move(
        (event.offsetX - canvas.clientWidth / 2) * toward,
        (canvas.clientHeight / 2 - event.offsetY) * toward,
        zoom);
    };
    new ResizeObserver(() => this.#drawSoon()).observe(canvas);
  }

  /** @param {Scene} scene */
  show(scene) {
    this.#scene = scene;
    this.#draw();
  }

  fit() {
    this.#followsWorld = true;
    this.#drawSoon();
  }

  /**
   * Moves the view to an actor that is out of it.
   * @param {number} guid
   */
  reveal(guid) {
    const actors = this.#scene?.actors;
    const [i] = actors?.where(row => actors.guid(row) === guid) ?? [];
    if (!actors || i === undefined) return;
    const { clientWidth: width, clientHeight: height } = this.#canvas;
    const right = (actors.x(i) - this.#center.x) * this.#scale;
    const up = (actors.y(i) - this.#center.y) * this.#scale;
    const isOut = Math.abs(right) > width / 2 - MARGIN_PIXELS || Math.abs(up) > height / 2 - MARGIN_PIXELS;
    if (isOut && !this.#followsWorld) this.#move(right, up, 1);
  }

  /**
   * @param {number} pixelsRight
   * @param {number} pixelsUp
   * @param {number} zoom
   */
  #move(pixelsRight, pixelsUp, zoom) {
    this.#followsWorld = false;
    this.#center.x += pixelsRight / this.#scale;
    this.#center.y += pixelsUp / this.#scale;
    this.#scale *= zoom;
    this.#drawSoon();
  }

  #drawSoon() {
    if (!this.#drawQueued) {
      this.#drawQueued = true;
      requestAnimationFrame(() => {
        this.#drawQueued = false;
        this.#draw();
      });
    }
  }

  /**
   * Returns the function from a place in the world to one on the canvas, for each axis.
   * @returns {((coordinate: number) => number)[]}
   */
  #projection() {
    const { clientWidth: width, clientHeight: height } = this.#canvas;
    const [scale, { x: centerX, y: centerY }] = [this.#scale, this.#center];
    return [x => width / 2 + (x - centerX) * scale, y => height / 2 - (y - centerY) * scale];
  }

  /**
   * @param {number} pointerX
   * @param {number} pointerY
   * @param {number} reach in pixels
   */
  #pick(pointerX, pointerY, reach) {
    if (!this.#scene) return [];
    const { actors } = this.#scene;
    const [toX, toY] = this.#projection();
    /** @param {number} i */
    const away = i => Math.hypot(toX(actors.x(i)) - pointerX, toY(actors.y(i)) - pointerY);
    const near = actors.where(i => away(i) <= reach)
      .sort((a, b) => away(a) - away(b) || actors.guid(a) - actors.guid(b));
    /** @param {number} i */
    const apart = i => Math.hypot(actors.x(i) - actors.x(near[0]), actors.y(i) - actors.y(near[0]));
    return near.filter(i => apart(i) * this.#scale <= SPOT_PIXELS).map(i => actors.guid(i));
  }

  /** @param {Scene} scene */
  #fitWorld({ actors }) {
    const { clientWidth: width, clientHeight: height } = this.#canvas;
    let [left, right, bottom, top] = [Infinity, -Infinity, Infinity, -Infinity];
    for (let i = 0; i < actors.count; i++) {
      left = Math.min(left, actors.x(i));
      right = Math.max(right, actors.x(i));
      bottom = Math.min(bottom, actors.y(i));
      top = Math.max(top, actors.y(i));
    }
    if (actors.count > 0) {
      this.#center = { x: (left + right) / 2, y: (bottom + top) / 2 };
      this.#scale = 0.86 * Math.min(width / (right - left || 1), height / (top - bottom || 1));
    }
  }

  #draw() {
    const { clientWidth: width, clientHeight: height } = this.#canvas;
    const pen = this.#canvas.getContext("2d");
    if (!this.#scene || !pen || !width || !height) return;
    if (this.#followsWorld) this.#fitWorld(this.#scene);
    Object.assign(this.#canvas, { width, height });
    this.#drawActors(pen, this.#scene);
    this.#drawMarks(pen, this.#scene);
    this.#drawRuler(pen);
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Scene} scene
   */
  #drawActors(pen, { actors, classes, client }) {
    const { width, height } = this.#canvas;
    const [toX, toY] = this.#projection();
    const image = pen.createImageData(width, height);
    const pixels = new Uint32Array(image.data.buffer).fill(pixelOf("#000000", 0));
    /** @type {(x: number, y: number) => boolean} */
    const isInSight = (x, y) => x >= 0 && y >= 0 && x < width && y < height;
    const inSight = actors.where(i => isInSight(toX(actors.x(i)), toY(actors.y(i)))).length;
    const size = inSight > 20000 ? 1 : inSight > 5000 ? 2 : inSight > 500 ? 3 : 5;

    // What the chosen client holds goes on top.
    for (const held of [false, true]) {
      const inks = classes.map(name => pixelOf(colorOf(name), held || !client ? 1 : 0.35));
      const side = held ? Math.max(2, size) : size;
      for (let i = 0; i < actors.count; i++) {
        const x = Math.round(toX(actors.x(i)) - side / 2);
        const y = Math.round(toY(actors.y(i)) - side / 2);
        if (actors.isHeld(i) === held && isInSight(x, y) && isInSight(x + side, y + side)) {
          for (let row = y; row < y + side; row++) {
            pixels.fill(inks[actors.type(i)], row * width + x, row * width + x + side);
          }
        }
      }
    }
    pen.putImageData(image, 0, 0);
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Scene} scene
   */
  #drawMarks(pen, { actors, clients, client, actor }) {
    const [toX, toY] = this.#projection();
    for (const each of clients) {
      pen.strokeStyle = each === client ? "#ffffff" : "#c9d1d9b0";
      pen.lineWidth = each === client ? 2.5 : 1;
      for (const viewer of each.viewers) {
        const [x, y, angle] = [toX(viewer.x), toY(viewer.y), -viewer.yaw * Math.PI / 180];
        pen.beginPath();
        pen.arc(x, y, 6, angle, angle + 2 * Math.PI);
        pen.lineTo(x + 13 * Math.cos(angle), y + 13 * Math.sin(angle));
        pen.stroke();
      }
    }
    pen.strokeStyle = "#ff5c5c";
    pen.lineWidth = 2;
    for (let i = 0; i < actors.count; i++) {
      if (actors.guid(i) === actor) pen.strokeRect(toX(actors.x(i)) - 7, toY(actors.y(i)) - 7, 14, 14);
    }
  }

  /** @param {CanvasRenderingContext2D} pen */
  #drawRuler(pen) {
    const { width, height } = this.#canvas;
    const units = 10 ** Math.floor(Math.log10(160 / this.#scale));
    pen.fillStyle = "#e3e9f0";
    pen.font = "11px system-ui, sans-serif";
    pen.textAlign = "right";
    pen.fillRect(width - 12, height - 12, -units * this.#scale, 2);
    pen.fillText(`${Number(units.toPrecision(1)).toLocaleString("en")} units`, width - 12, height - 18);
  }
}
