// @ts-check
// Polls the server while the page is visible, and keeps the choice of a match, a client and an actor.

import { ActorList } from "./actors.js";
import { Chart, showLegend } from "./chart.js";
import { CostTable } from "./costs.js";
import { WorldMap, colorOf } from "./map.js";
import { Table, element, setText, whole } from "./page.js";
import { readSnapshot } from "./snapshot.js";

/** @typedef {import("./snapshot.js").Client} Client */
/** @typedef {import("./snapshot.js").Snapshot} Snapshot */
/** @typedef {{ client?: Client, actor: number }} Choice */

/** Longer than the inspector itself waits for a tick, so that it can say that first. */
const PATIENCE_MILLIS = 4000;
const RETRY_MILLIS = 1000;
const CHART_SECONDS = 60;

/** @param {string} id */
const $ = id => element(id, HTMLElement);
/** @param {number} share */
const percent = share => `${(100 * share).toFixed(0)}%`;
/** @type {(count: number, noun: string) => string} */
const counted = (count, noun) => `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;
/** @param {number[]} numbers */
const sum = numbers => numbers.reduce((a, b) => a + b, 0);

const map = new WorldMap(element("map", HTMLCanvasElement), pickFromMap);
const actorList = new ActorList(actor => {
  map.reveal(actor);
  choose({ actor });
});
const costTable = new CostTable();
const clientTable = new Table("clients");
const fieldTable = new Table("actor");
const counterTable = new Table("counters");
const bandwidth = new Chart($("bandwidth"));
const frames = new Chart($("frames"));
const matchList = element("match", HTMLSelectElement);

/** @type {Choice} */
let chosen = { actor: 0 };
/** @type {{ seconds: number, stageMillis: Record<string, number>, traffic: Pick<Client, "guid" | "sent" | "received">[] }[]} */
let past = [];
let run = "";
let loneServer = false;
let shownAt = "";
/** @type {(value?: unknown) => void} */
let wake = () => {};

/** @param {Partial<Choice>} choice */
function choose(choice) {
  chosen = { ...chosen, ...choice };
  setText($("notice"), "");
  wake();
}

/**
 * Each further click on a spot chooses the next actor there.
 * @param {number[]} guids
 */
function pickFromMap(guids) {
  actorList.showSpot(guids);
  choose({ actor: guids[(guids.indexOf(chosen.actor) + 1) % guids.length] ?? 0 });
}

/** @param {string} text stays until the next choice */
function notify(text) {
  setText($("notice"), `${new Date().toLocaleTimeString()}: ${text}`);
}

/** Forgets all that belongs to one server. */
function startOver() {
  past = [];
  run = "";
  actorList.showSpot([]);
  choose({ client: undefined, actor: 0 });
}

/**
 * Leaves the options that stay alone, so that an open list does not jump. The chosen one always stays.
 * @param {string[]} names
 */
function showMatches(names) {
  loneServer = names[0] === "";
  if (loneServer) return;
  matchList.hidden = false;
  const missing = new Set(names);
  for (const option of [...matchList.options]) {
    if (!missing.delete(option.value) && !option.selected) option.remove();
  }
  missing.forEach(name => matchList.add(new Option(name, name)));
  if (matchList.length === 0) throw new Error("No match is running.");
}

/**
 * Drops the choices that no longer stand for what was chosen.
 * @param {Snapshot} snapshot
 */
function followChanges(snapshot) {
  const { client } = chosen;
  if (run && run !== snapshot.run) {
    startOver();
    notify("The server or its inspector has restarted, so the choices are cleared.");
  } else if (client && !snapshot.clients.some(each => each.guid === client.guid)) {
    choose({ client: undefined });
    notify(`The chosen client has left: ${client.name} at ${client.address}.`);
  }
  run = snapshot.run;
}

/**
 * @param {Client[]} clients
 * @param {Client} [client]
 */
function showClients(clients, client) {
  clientTable.show(clients.map(each => ({
    key: each.guid,
    cells: [
      each.name, whole(each.roundTripMillis), percent(each.loss), (each.sent / 1000).toFixed(1),
      percent(each.budgetUse), whole(each.held), whole(each.pending),
    ],
    title: each.address,
    chosen: each === client,
    choose: () => choose({ client: each.guid === chosen.client?.guid ? undefined : each }),
  })), "No client is connected.");
}

/** @param {Snapshot} snapshot */
function showActor({ actor, explanation }) {
  setText($("actor-name"), actor?.name ?? "Actor");
  setText($("explanation"), explanation
    ?? (actor ? "Choose a client to see why it does or does not have this actor." : ""));
  const pairs = actor ? [actor.fields, actor.facts].flatMap(Object.entries) : [];
  fieldTable.show(pairs.map((cells, key) => ({ key, cells })),
    chosen.actor ? `There is no actor #${chosen.actor} now.` : "Choose an actor in the list or on the map.");
}

/**
 * @param {Snapshot} snapshot
 * @param {Client} [client]
 */
function showCharts({ seconds, clients, stageMillis }, client) {
  past = past.filter(old => old.seconds < seconds && old.seconds >= seconds - CHART_SECONDS);
  const traffic = clients.map(({ guid, sent, received }) => ({ guid, sent, received }));
  past.push({ seconds, stageMillis, traffic });
  setText($("bandwidth-of"), client ? client.name : "all clients");
  bandwidth.show(past.map(then => {
    const shown = then.traffic.filter(each => !client || each.guid === client.guid);
    const sent = sum(shown.map(each => each.sent)) / 1000;
    const received = sum(shown.map(each => each.received)) / 1000;
    return { seconds: then.seconds, values: { sent, received } };
  }));
  frames.show(past.map(then => (
    { seconds: then.seconds, values: { total: sum(Object.values(then.stageMillis)), ...then.stageMillis } })));
}

/**
 * @param {Snapshot} snapshot
 * @param {Client} [client]
 */
function showClasses({ classes, actors }, client) {
  const counts = classes.map(() => ({ all: 0, held: 0 }));
  for (let i = 0; i < actors.count; i++) {
    counts[actors.type(i)].all++;
    if (actors.isHeld(i)) counts[actors.type(i)].held++;
  }
  showLegend($("legend"), classes.map((name, i) => [
    colorOf(name), `${name} ${client ? `${whole(counts[i].held)} of ` : ""}${whole(counts[i].all)}`,
  ]));
}

/** @param {Snapshot} snapshot */
function show(snapshot) {
  const { actors, classes, clients, counters } = snapshot;
  const client = clients.find(each => each.guid === chosen.client?.guid);
  setText($("summary"), `${counted(actors.count, "actor")} · ${counted(clients.length, "client")}`
    + ` · slowest recent frame ${snapshot.longestFrameMillis.toFixed(1)} ms`);
  map.show({ actors, classes, clients, client, actor: chosen.actor });
  actorList.show(snapshot, chosen.actor);
  showClasses(snapshot, client);
  showClients(clients, client);
  showActor(snapshot);
  costTable.show(snapshot);
  showCharts(snapshot, client);
  counterTable.show(Object.entries(counters)
    .filter(([, count]) => count > 0)
    .map(([key, count]) => ({ key, cells: [key, whole(count)] })), "None since the server started.");
  shownAt = new Date().toLocaleTimeString();
}

/** @param {unknown} error */
function describe(error) {
  if (error instanceof DOMException && error.name === "TimeoutError") {
    return "The process is not answering. It may hang, or be paused in a debugger.";
  }
  return error instanceof Error ? error.message : String(error);
}

/** @param {string} url */
async function ask(url) {
  const response = await fetch(url, { signal: AbortSignal.timeout(PATIENCE_MILLIS) }).catch(error => {
    throw error instanceof TypeError ? new Error("The inspector cannot be reached. The process may have ended.") : error;
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

async function fetchSnapshot() {
  if (!loneServer) showMatches(await (await ask("matches")).json());
  const query = `client=${chosen.client?.guid ?? 0}&actor=${chosen.actor}&match=${encodeURIComponent(matchList.value)}`;
  return readSnapshot(await (await ask(`snapshot?${query}`)).arrayBuffer());
}

/** Returns how long to rest. */
async function poll() {
  const asked = chosen;
  let problem = "";
  let rest = RETRY_MILLIS;
  try {
    const snapshot = await fetchSnapshot();
    if (asked === chosen) followChanges(snapshot);
    // Otherwise it answers an old question, and the new one is asked at once.
    if (asked === chosen) show(snapshot);
    rest = snapshot.restMillis;
  } catch (error) {
    problem = describe(error) + (shownAt && ` This is the state at ${shownAt}.`);
  }
  setText($("status"), problem);
  document.body.classList.toggle("stale", problem !== "");
  return rest;
}

$("fit").onclick = () => map.fit();
matchList.onchange = () => {
  startOver();
  map.fit();
};
$("cost-kind").onchange = () => wake();
document.onvisibilitychange = () => wake();

for (;;) {
  const woken = new Promise(resolve => wake = resolve);
  const timer = document.hidden ? 0 : setTimeout(wake, await poll());
  await woken;
  clearTimeout(timer);
}
