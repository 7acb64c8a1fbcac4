// The world from above: x to the right, y up. Actors are written straight into the canvas's
// pixels, as a drawing call for each would be too slow for a large world.

import { COLORS } from "./chart.js";

const ROW_BYTES = 27;
const BACKGROUND = [13, 17, 23];
const PICK_PIXELS = 10;

/** The rows of a snapshot; Snapshot.java gives their layout. */
export class Actors {
  constructor(view) {
    this.view = view;
    this.count = view.byteLength / ROW_BYTES;
  }
  guid(i) { return this.view.getFloat64(i * ROW_BYTES); }
  x(i) { return this.view.getFloat64(i * ROW_BYTES + 8); }
  y(i) { return this.view.getFloat64(i * ROW_BYTES + 16); }
  type(i) { return this.view.getUint16(i * ROW_BYTES + 24); }
  isHeld(i) { return this.view.getUint8(i * ROW_BYTES + 26) === 1; }
}

const colorsByClass = new Map();

/** Returns a class's color, which stays the same while other classes come and go. */
export function colorOf(className) {
  if (!colorsByClass.has(className)) {
    colorsByClass.set(className, COLORS[colorsByClass.size % COLORS.length]);
  }
  return colorsByClass.get(className);
}

function pixelOf(color, strength) {
  const channels = BACKGROUND.map((dark, i) =>
    dark + (parseInt(color.slice(1 + 2 * i, 3 + 2 * i), 16) - dark) * strength);
  return new Uint32Array(Uint8Array.of(...channels, 255).buffer)[0];
}

export class WorldMap {
  #canvas;
  #scene;
  #center = { x: 0, y: 0 };
  #scale = 1;
  #followsWorld = true;
  #drawQueued = false;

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
    canvas.onclick = event => dragged < 4 && onPick(this.#pick(event.offsetX, event.offsetY));
    canvas.onwheel = event => {
      event.preventDefault();
      const zoom = event.deltaY < 0 ? 1.25 : 0.8;
      const toward = 1 - 1 / zoom;
      this.#move(
        (event.offsetX - canvas.clientWidth / 2) * toward,
        (canvas.clientHeight / 2 - event.offsetY) * toward,
        zoom);
    };
    new ResizeObserver(() => this.#drawSoon()).observe(canvas);
  }

  /** Takes { actors, classes, clients, client, actor }; the last two are the chosen ones. */
  show(scene) {
    this.#scene = scene;
    this.#draw();
  }

  fit() {
    this.#followsWorld = true;
    this.#drawSoon();
  }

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

  /** Returns the function from a place in the world to one on the canvas, for each axis. */
  #projection() {
    const { clientWidth: width, clientHeight: height } = this.#canvas;
    const [scale, { x: centerX, y: centerY }] = [this.#scale, this.#center];
    return [x => width / 2 + (x - centerX) * scale, y => height / 2 - (y - centerY) * scale];
  }

  #pick(pointerX, pointerY) {
    const actors = this.#scene?.actors ?? { count: 0 };
    const [toX, toY] = this.#projection();
    let [nearest, distance] = [0, PICK_PIXELS];
    for (let i = 0; i < actors.count; i++) {
      const away = Math.hypot(toX(actors.x(i)) - pointerX, toY(actors.y(i)) - pointerY);
      if (away <= distance) [nearest, distance] = [actors.guid(i), away];
    }
    return nearest;
  }

  #fitWorld(width, height) {
    const { actors } = this.#scene;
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
    if (!this.#scene || !width || !height) return;
    if (this.#followsWorld) this.#fitWorld(width, height);
    Object.assign(this.#canvas, { width, height });
    const pen = this.#canvas.getContext("2d");
    this.#drawActors(pen, width, height);
    this.#drawMarks(pen);
    this.#drawRuler(pen, width, height);
  }

  #drawActors(pen, width, height) {
    const { actors, classes, client } = this.#scene;
    const [toX, toY] = this.#projection();
    const image = pen.createImageData(width, height);
    const pixels = new Uint32Array(image.data.buffer).fill(pixelOf("#000000", 0));
    const isInSight = (x, y) => x >= 0 && y >= 0 && x < width && y < height;
    let inSight = 0;
    for (let i = 0; i < actors.count; i++) inSight += isInSight(toX(actors.x(i)), toY(actors.y(i)));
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

  #drawMarks(pen) {
    const { actors, clients, client, actor } = this.#scene;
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

  #drawRuler(pen, width, height) {
    const units = 10 ** Math.floor(Math.log10(160 / this.#scale));
    pen.fillStyle = "#e3e9f0";
    pen.font = "11px system-ui, sans-serif";
    pen.textAlign = "right";
    pen.fillRect(width - 12, height - 12, -units * this.#scale, 2);
    pen.fillText(`${Number(units.toPrecision(1)).toLocaleString("en")} units`, width - 12, height - 18);
  }
}
