// Draws the arena on a canvas.

/** @import { Client, Vec3 } from "/replication/client.js" */
/** @typedef {{ width: number, height: number, walls: number[][], chests: Record<string, object> }} Level */
/** @typedef {{ kind: "tracer" | "wound" | "blast", team: string, at: Vec3, to: Vec3, bornAt: number }} Flash */

export const RADIUS = 20;
const FLASH_MS = 400;

/** @type {Record<string, string>} */
const COLOURS = { RED: "#ff5d6c", BLUE: "#4db5ff", ROCKET: "#ffc857", MEDKIT: "#5ee6a0", text: "#e8edf7", floor: "#141b2b", grid: "#1c2539", wall: "#3b4a6d" };

export class Scene {
  #pen;
  #level;
  /** @type {Flash[]} */
  #flashes = [];

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Level} level
   */
  constructor(canvas, level) {
    this.#pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.#level = level;
    Object.assign(this.#pen, { font: "bold 18px system-ui, sans-serif", textAlign: "center", lineCap: "round" });
  }

  /**
   * @param {Flash["kind"]} kind
   * @param {string} team
   * @param {Vec3} at
   */
  flash(kind, team, at, to = at) {
    // A hidden tab gets calls but no frames.
    if (!document.hidden) this.#flashes.push({ kind, team, at, to, bornAt: performance.now() });
  }

  /** @param {Client | null} client */
  draw(client) {
    const { width, height, walls } = this.#level;
    this.#box(COLOURS.floor, 0, 0, width, height);
    for (let x = 100; x < width; x += 100) this.#box(COLOURS.grid, x, 0, 2, height);
    for (let y = 100; y < height; y += 100) this.#box(COLOURS.grid, 0, y, width, 2);
    for (const [left, top, across, down] of walls) this.#box(COLOURS.wall, left, top, across, down);
    if (!client) return;
    for (const { location, item, open } of client.actors("Chest")) this.#box(open ? COLOURS.grid : COLOURS[item], location.x - 16, location.y - 12, 32, 24);
    for (const rocket of client.actors("Rocket")) this.#disc(COLOURS.ROCKET, client.location(rocket), 8);
    for (const fighter of client.actors("Fighter")) this.#fighter(fighter, client.location(fighter), client.rotation(fighter).yaw);
    const now = performance.now();
    this.#flashes = this.#flashes.filter(({ bornAt }) => now - bornAt < FLASH_MS);
    for (const flash of this.#flashes) this.#flash(flash, (now - flash.bornAt) / FLASH_MS);
    this.#pen.globalAlpha = 1;
  }

  /**
   * @param {any} fighter
   * @param {Vec3} at
   * @param {number} yaw
   */
  #fighter({ name, team, health, isLocallyOwned }, at, yaw) {
    const angle = (yaw * Math.PI) / 180;
    this.#pen.globalAlpha = health > 0 ? 1 : 0.25;
    this.#line(COLOURS.text, at, { ...at, x: at.x + 32 * Math.cos(angle), y: at.y + 32 * Math.sin(angle) }, 7);
    if (isLocallyOwned) this.#disc(COLOURS.text, at, RADIUS + 4);
    this.#disc(COLOURS[team], at, RADIUS);
    this.#box(COLOURS.wall, at.x - 24, at.y - 38, 48, 6);
    this.#box(COLOURS.MEDKIT, at.x - 24, at.y - 38, 0.48 * health, 6);
    this.#pen.fillStyle = COLOURS.text;
    this.#pen.fillText(name, at.x, at.y - 45);
    this.#pen.globalAlpha = 1;
  }

  /**
   * @param {Flash} flash
   * @param {number} age from 0 to 1
   */
  #flash({ kind, team, at, to }, age) {
    this.#pen.globalAlpha = 0.7 * (1 - age);
    if (kind === "tracer") this.#line(COLOURS[team], at, to, 3);
    else if (kind === "wound") this.#disc(COLOURS.text, at, RADIUS + 12 * age);
    else this.#disc(COLOURS.ROCKET, at, 100 * Math.sqrt(age));
  }

  /**
   * @param {string} colour
   * @param {[number, number, number, number]} box
   */
  #box(colour, ...box) {
    this.#pen.fillStyle = colour;
    this.#pen.fillRect(...box);
  }

  /**
   * @param {string} colour
   * @param {Vec3} centre
   * @param {number} radius
   */
  #disc(colour, { x, y }, radius) {
    this.#pen.fillStyle = colour;
    this.#pen.beginPath();
    this.#pen.arc(x, y, radius, 0, 2 * Math.PI);
    this.#pen.fill();
  }

  /**
   * @param {string} strokeStyle
   * @param {Vec3} from
   * @param {Vec3} to
   * @param {number} lineWidth
   */
  #line(strokeStyle, from, to, lineWidth) {
    Object.assign(this.#pen, { strokeStyle, lineWidth });
    this.#pen.beginPath();
    this.#pen.moveTo(from.x, from.y);
    this.#pen.lineTo(to.x, to.y);
    this.#pen.stroke();
  }
}
