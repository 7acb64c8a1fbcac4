// The arena in a browser: joins, turns keys and the mouse into inputs and calls, and keeps the panels current.
import { connect } from "/replication/client.js";
import { RADIUS, Scene } from "./scene.js";

/** @import { Client, Disconnect } from "/replication/client.js" */
/** @import { Level } from "./scene.js" */

const SPEED = 300;
const RELOAD_MS = 180;

/** @type {(id: string) => HTMLInputElement} */
const element = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));
const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));

/** @type {Level} */
const level = await (await fetch("level.json")).json();
const scene = new Scene(canvas, level);

/** @type {Set<string>} */
const held = new Set();
/** @type {Set<string>} the keys pressed since the last frame */
const pressed = new Set();
const pointer = { x: level.width / 2, y: level.height / 2 };

/** @type {Client | null} */
let client = null;
let [frameAt, firedAt] = [0, 0];

/**
 * @param {number} x
 * @param {number} y
 */
function isFree(x, y) {
  const isInside = x >= RADIUS && y >= RADIUS && x + RADIUS <= level.width && y + RADIUS <= level.height;
  return isInside && !level.walls.some(([left, top, width, height]) => x + RADIUS > left && x - RADIUS < left + width && y + RADIUS > top && y - RADIUS < top + height);
}

/**
 * The twin of Fighter.step. The rocket is left to the server.
 * @param {any} fighter
 * @param {{ right: number, down: number, aim: number }} move
 * @param {number} seconds
 */
function step({ health, location, rotation }, { right, down, aim }, seconds) {
  if (health <= 0) return;
  const stride = (SPEED * seconds) / Math.max(1, Math.hypot(right, down));
  if (isFree(location.x + right * stride, location.y)) location.x += right * stride;
  if (isFree(location.x, location.y + down * stride)) location.y += down * stride;
  rotation.yaw = aim;
}

/** @param {Client} game */
function watch(game) {
  game.onAdd("Fighter", (fighter) => {
    game.listen(fighter, "health", (now, old) => now < old && scene.flash("wound", fighter.team, game.location(fighter)));
  });
  game.onRpc("Fighter", "showShot", (fighter, end) => scene.flash("tracer", fighter.team, game.location(fighter), end));
  game.onRpc("Rocket", "explode", (rocket) => scene.flash("blast", rocket.team, rocket.location));
  game.onAdd("Match", (match) => {
    showMatch(match);
    for (const field of ["redScore", "blueScore", "chat"]) game.listen(match, field, () => showMatch(match));
  });
  game.onDisconnect((why) => {
    client = null;
    showDoor(`Disconnected: ${why.message}`);
  });
}

/**
 * What players wrote goes into the page as text, never as markup.
 * @param {{ redScore: number, blueScore: number, chat: { team: string, author: string, text: string }[] }} match
 */
function showMatch({ redScore, blueScore, chat }) {
  element("red").textContent = String(redScore);
  element("blue").textContent = String(blueScore);
  const lines = chat.map(({ team, author, text }) => Object.assign(document.createElement("li"), { className: team, textContent: author ? `${author}: ${text}` : text }));
  element("chat").replaceChildren(...lines);
}

/** @param {string} status */
function showDoor(status, isWaiting = false) {
  element("door").hidden = false;
  element("status").textContent = status;
  element("join").disabled = isWaiting;
  element("me").textContent = element("link").textContent = "";
}

async function join() {
  showDoor("Connecting…", true);
  try {
    client = await connect(location.origin, { options: { name: element("name").value }, loadMap: (map, joining) => joining.loadLevel(map, level.chests) });
    element("door").hidden = true;
    element("name").blur();
    watch(client);
  } catch (error) {
    const { cause, message } = /** @type {Disconnect} */ (error);
    showDoor(`${cause === "UNREACHABLE" || cause === "TIMED_OUT" ? "Could not connect" : "Refused"}: ${message}`);
  }
}

/**
 * @param {Client} game
 * @param {any} me
 * @param {number} now
 */
function play(game, me, now) {
  const { x, y } = game.location(me);
  const aim = (Math.atan2(pointer.y - y, pointer.x - x) * 180) / Math.PI;
  /** @type {(less: string, more: string) => number} */
  const axis = (less, more) => Number(held.has(more)) - Number(held.has(less));
  const move = { right: axis("KeyA", "KeyD"), down: axis("KeyW", "KeyS"), aim, launches: pressed.has("KeyR") };
  game.predict(me, (input, seconds) => step(me, input, seconds)).submit(move, (now - frameAt) / 1000);
  if (pressed.has("KeyH")) game.rpc(me, "useMedkit");
  if ((held.has("Mouse") || pressed.has("Mouse")) && me.ammo > 0 && now - firedAt >= RELOAD_MS) {
    firedAt = now;
    game.rpc(me, "fire", aim, BigInt(Math.round(game.renderTime)));
  }
  const items = me.inventory?.join(", ").toLowerCase() || "no items";
  element("me").textContent = me.health > 0 ? `Health ${me.health} · Ammo ${me.ammo} · ${items}` : "Respawning…";
  element("link").textContent = `${game.carrier ?? "reconnecting"} · ${Math.round(game.roundTripTime)} ms`;
}

/** @param {number} now */
function frame(now) {
  requestAnimationFrame(frame);
  if (client?.controller?.pawn) play(client, client.controller.pawn, now);
  scene.draw(client);
  pressed.clear();
  frameAt = now;
}

addEventListener("keydown", (event) => {
  if (event.key === "Escape") element("line").blur();
  if (event.target instanceof HTMLInputElement || event.repeat || event.ctrlKey || event.metaKey || !client) return;
  if (event.key === "Enter") {
    event.preventDefault();
    element("line").focus();
  }
  [held, pressed].forEach((keys) => keys.add(event.code));
});
addEventListener("keyup", (event) => held.delete(event.code));
addEventListener("blur", () => held.clear());
addEventListener("pointerup", () => held.delete("Mouse"));
canvas.addEventListener("pointerdown", () => [held, pressed].forEach((keys) => keys.add("Mouse")));
addEventListener("pointermove", ({ clientX, clientY }) => {
  const { left, top, width } = canvas.getBoundingClientRect();
  Object.assign(pointer, { x: ((clientX - left) * level.width) / width, y: ((clientY - top) * level.width) / width });
});

element("door").addEventListener("submit", (event) => {
  event.preventDefault();
  join();
});
element("talk").addEventListener("submit", (event) => {
  event.preventDefault();
  // The server disconnects a client that sends control characters.
  const text = element("line").value.replace(/\p{Cc}/gu, " ").trim();
  if (text && client?.controller) client.rpc(client.controller, "say", text);
  element("line").value = "";
  element("line").blur();
});
requestAnimationFrame(frame);
