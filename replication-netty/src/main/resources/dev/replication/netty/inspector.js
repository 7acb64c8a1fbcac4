// Polls the server while the page is visible, and fills in the page. Text from the game only ever
// reaches the page as textContent.

import { Chart, showLegend } from "./chart.js";
import { Actors, WorldMap, colorOf } from "./map.js";

const POLL_MILLIS = 250;
const CHART_SECONDS = 60;
const COST_SECONDS = 5;
const COST_ROWS = 8;

const $ = id => document.getElementById(id);
const whole = number => Math.round(number).toLocaleString("en");
const kilo = bytes => (bytes / 1000).toFixed(1);
const percent = share => `${(100 * share).toFixed(0)}%`;
const sum = numbers => numbers.reduce((a, b) => a + b, 0);

const chosen = { client: 0, actor: 0 };
const map = new WorldMap($("map"), guid => choose({ actor: guid }));
const bandwidth = new Chart($("bandwidth"));
const frames = new Chart($("frames"));
let past = [];
let wake = () => {};

function choose(choice) {
  Object.assign(chosen, choice);
  wake();
}

/** Reuses the rows, so that a click or a selection survives the next poll. */
function fill(body, rows) {
  while (body.rows.length > rows.length) body.deleteRow(-1);
  rows.forEach((texts, r) => {
    const row = body.rows[r] ?? body.insertRow();
    texts.forEach((text, c) => {
      const cell = row.cells[c] ?? row.insertCell();
      if (cell.textContent !== text) cell.textContent = text;
    });
  });
}

function showClients(clients, client) {
  fill($("clients"), clients.map(each => [
    each.name, whole(each.roundTripMillis), percent(each.loss), kilo(each.sent),
    percent(each.budgetUse), whole(each.held), whole(each.pending),
  ]));
  clients.forEach((each, i) => Object.assign($("clients").rows[i], {
    className: each === client ? "chosen" : "",
    title: each.address,
    tabIndex: 0,
    onclick: () => choose({ client: each.guid === chosen.client ? 0 : each.guid }),
    onkeydown: event => event.key === "Enter" && event.target.click(),
  }));
}

function showActor({ actor, explanation }) {
  $("actor-name").textContent = actor?.name ?? "Actor";
  $("explanation").textContent = explanation ?? (
    actor ? "Choose a client to see why it does or does not have this actor."
      : chosen.actor ? `There is no actor #${chosen.actor} now.`
        : "Click an actor on the map. Drag to pan, scroll to zoom.");
  fill($("actor"), actor ? [actor.fields, actor.facts].flatMap(Object.entries) : []);
}

function remember({ seconds, clients, stageMillis, costs }) {
  const traffic = clients.map(({ guid, sent, received }) => ({ guid, sent, received }));
  past = past.filter(old => old.seconds < seconds && old.seconds >= seconds - CHART_SECONDS);
  past.push({ seconds, traffic, stageMillis, costs });
}

function showCosts({ seconds, costs }) {
  const since = past.find(old => old.seconds >= seconds - COST_SECONDS);
  const kind = $("cost-kind").value;
  const before = new Map(Object.entries(since.costs[kind]));
  fill($("costs"), Object.entries(costs[kind])
    .map(([name, bytes]) => [name, (bytes - (before.get(name) ?? 0)) / (seconds - since.seconds)])
    .filter(([, rate]) => rate > 0)
    .sort((a, b) => b[1] - a[1])
    .slice(0, COST_ROWS)
    .map(([name, rate]) => [name, `${whole(rate)} B/s`]));
}

function showCharts(client) {
  $("bandwidth-of").textContent = client ? client.name : "all clients";
  bandwidth.show(past.map(({ seconds, traffic }) => {
    const shown = traffic.filter(each => !client || each.guid === client.guid);
    const total = way => sum(shown.map(each => each[way])) / 1000;
    return { seconds, values: { sent: total("sent"), received: total("received") } };
  }));
  frames.show(past.map(({ seconds, stageMillis }) => (
    { seconds, values: { total: sum(Object.values(stageMillis)), ...stageMillis } })));
}

function showClasses(classes, actors, client) {
  const counts = classes.map(() => ({ all: 0, held: 0 }));
  for (let i = 0; i < actors.count; i++) {
    counts[actors.type(i)].all++;
    counts[actors.type(i)].held += actors.isHeld(i);
  }
  showLegend($("legend"), classes.map((name, i) => [
    colorOf(name), `${name} ${client ? `${whole(counts[i].held)} of ` : ""}${whole(counts[i].all)}`,
  ]));
}

function show(buffer) {
  const length = new DataView(buffer).getInt32(0);
  const snapshot = JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, 4, length)));
  const actors = new Actors(new DataView(buffer, 4 + length));
  const { classes, clients, counters } = snapshot;
  const client = clients.find(each => each.guid === chosen.client);
  $("summary").textContent = `${whole(actors.count)} actors · ${whole(clients.length)} clients`
    + ` · slowest recent frame ${snapshot.longestFrameMillis.toFixed(1)} ms`;
  map.show({ actors, classes, clients, client, actor: chosen.actor });
  showClasses(classes, actors, client);
  showClients(clients, client);
  showActor(snapshot);
  remember(snapshot);
  showCosts(snapshot);
  showCharts(client);
  const counted = Object.entries(counters).filter(([, count]) => count > 0);
  fill($("counters"), counted.length ? counted.map(([name, n]) => [name, whole(n)]) : [["None", ""]]);
  return actors.count;
}

/** Returns how long to rest: longer for a large world, whose copy costs the game more. */
async function poll() {
  let problem = "";
  let rest = 1000;
  const response = await fetch(`snapshot?${new URLSearchParams(chosen)}`).catch(() => null);
  try {
    if (!response) problem = "The inspector cannot be reached.";
    else if (!response.ok) problem = await response.text();
    else rest = Math.max(POLL_MILLIS, show(await response.arrayBuffer()) / 100);
  } catch (error) {
    problem = String(error);
  }
  $("status").textContent = problem;
  return rest;
}

$("fit").onclick = () => map.fit();
$("find").onchange = event => choose({ actor: Number(event.target.value.match(/\d{1,15}/) ?? 0) });
document.onvisibilitychange = () => wake();

for (;;) {
  const woken = new Promise(resolve => wake = resolve);
  const timer = document.hidden ? 0 : setTimeout(wake, await poll());
  await woken;
  clearTimeout(timer);
}
