// What a page does on BrowserGame.java, through the public API alone. It runs in browsers and in Node.

function check(holds, what) {
  if (!holds) throw new Error(what);
}

const sleep = (millis) => new Promise((resolve) => setTimeout(resolve, millis));

async function until(condition, what) {
  for (let tries = 0; !condition(); tries++) {
    check(tries < 3000, `It never came about that ${what}.`);
    await sleep(10);
  }
}

const spell = (value) =>
  JSON.stringify(value, (_, each) => (typeof each === "bigint" ? `${each}n` : each?.netGuid ?? (each instanceof Map || each instanceof Set ? { [each.constructor.name]: [...each] } : each)));

function failureOf(action) {
  try {
    action();
  } catch (error) {
    return error.message;
  }
}

async function sendsEveryType(client, hero) {
  const sent = {
    flag: true,
    tiny: -128,
    letter: "é",
    boxed: null,
    big: -(2n ** 63n),
    ratio: 0.5,
    level: 7.5,
    text: "half a pair: \ud83d, a whole: 😀",
    id: "01234567-89ab-cdef-ffff-fffffffffffe",
    suit: "HEARTS",
    shape: { $type: "Pair", left: { $type: "Dot", x: -1.25 }, right: null },
    maybe: "so",
    numbers: [1, -2000000000, 3],
    bytes: [1, -2],
    names: ["a", null],
    suits: new Set(["CLUBS"]),
    totals: new Map([["gold", 2n ** 62n]]),
    queue: [4, 5],
    actor: hero,
  };
  const answer = await client.request(hero, "mirror", sent);
  for (const name of Object.keys(sent)) check(spell(answer[name]) === spell(sent[name]), `${name} came back as ${spell(answer[name])}`);
  check(answer.actor === hero, "A reference came back as another object.");
  const mistake = failureOf(() => client.rpc(hero, "mirror", { ...sent, tiny: 128 }));
  check(mistake === "Hero.mirror: argument 1.tiny must be a Java byte, but is 128.", mistake);
  check(failureOf(() => client.rpc(hero, "sing")).includes("It has: askToBeKicked,"), "A wrong name lists no RPCs.");
}

async function carriesLargeValues(client, hero) {
  const picture = Array.from({ length: 60_000 }, (_, i) => ((i * i) % 251) - 125);
  const changed = new Promise((resolve) => client.listen(hero, "mural", (now, old) => resolve([now, old])));
  client.rpc(hero, "paint", picture);
  const [now, old] = await changed;
  check(old.length === 0 && String(now) === String(picture), "The mural came back changed.");
}

async function loadsALevelAnew(client, errors) {
  client.loadLevel("harbour", { buoy: { colour: "red" } });
  await until(() => client.actors("Buoy").length === 1, "the level is there");
  const [first] = client.actors("Buoy");
  check(first.netName === "buoy" && first.colour === "red", "The buoy lacks what it starts with.");
  client.loadLevel("harbour", { bouy: {} });
  await until(() => client.actors("Buoy").length === 1, "the level is back");
  check(first.isDestroyed && errors.pop().includes("has nothing named bouy"), "The level was not loaded anew, or a typo passed.");
}

async function predicts(client, hero) {
  const moves = client.predict(hero, ({ pace }, seconds) => {
    hero.location.x += pace * 100 * seconds;
    hero.stamina -= Math.abs(pace) * seconds;
  });
  await until(() => moves.submit({ pace: 0 }, 0.001), "the pawn takes inputs");
  const told = [];
  const stop = client.listen(hero, "location", (now, old) => told.push(now.x - old.x));
  for (let frame = 1; frame <= 50; frame++) {
    moves.submit({ pace: 1 }, 0.01);
    check(Math.abs(hero.location.x - frame) < 1e-6, `Input ${frame} left the pawn at ${hero.location.x}.`);
    await sleep(10);
  }
  check(moves.corrections === 0 && Math.abs(hero.stamina - 99.5) < 1e-6, `${moves.corrections} corrections, stamina ${hero.stamina}`);
  stop();
  check(told.length === 50 && told.every((stride) => Math.abs(stride - 1) < 1e-6), `A listener was told of the strides ${told}.`);
  client.rpc(hero, "shove");
  await until(() => hero.location.y === 50, "the shove has arrived");
  check(moves.corrections === 1 && Math.abs(hero.location.x - 50) < 1e-6, `${moves.corrections} corrections, at ${hero.location.x}`);
  return moves;
}

async function drawsThePast(client, hero, ferry) {
  client.location(ferry);
  client.number(ferry, "tide");
  // A slow actor's delay takes a second to settle.
  await sleep(1500);
  const seen = [];
  for (let frame = 0; frame < 21; frame++) {
    const [{ x }, tide, { renderTime, serverTime }] = [client.location(ferry), client.number(ferry, "tide"), client];
    const rewound = await client.request(hero, "whereWas", ferry, BigInt(Math.round(renderTime)));
    seen.push({ x, offRewind: Math.abs(x - rewound), offTide: Math.abs(x - 100 * tide), behind: serverTime - renderTime });
  }
  // A machine that stalls may spoil some frames.
  const usual = (name) => seen.map((each) => each[name]).sort((a, b) => a - b)[10];
  check(usual("offRewind") < 2 && usual("offTide") < 2 && usual("behind") > 0, `The ferry is drawn wrongly: ${spell(seen)}`);
  check(seen.every((each, i) => i === 0 || each.x >= seen[i - 1].x), "The ferry was drawn going back.");
}

async function rides(client, hero, ferry, moves) {
  client.rpc(hero, "board", ferry);
  await until(() => hero.netBase === ferry, "the pawn has boarded");
  const corrections = moves.corrections;
  const offsets = [];
  for (let frame = 0; frame < 60; frame++) {
    moves.submit({ pace: 0 }, 0.01);
    offsets.push(client.location(hero).x - client.location(ferry).x);
    await sleep(10);
  }
  check(moves.corrections === corrections && Math.abs(offsets.at(-1)) < 0.1, `The rider slid: ${offsets}, with ${moves.corrections} corrections.`);
}

/** Plays all of the game beside the Java client, is kicked, and returns the carrier that it used. */
export async function play(connect, url, settings) {
  const [errors, maps, heard, removed] = [[], [], [], []];
  const client = await connect(url, { options: { name: "<Ada>" }, token: "hers", onError: (error) => errors.push(error.stack), loadMap: (map) => maps.push(map), ...settings });
  const { carrier } = client;
  client.onRpc("Hero", "shout", (who, text) => heard.push(`${who.name}: ${text}`));
  client.onRemove("Hero", (who, reason) => removed.push(`${who.name} ${reason}`));
  await until(() => client.controller.pawn && client.actors("Hero").length === 2, "both heroes are there");
  const [hero, ferry] = [client.controller.pawn, client.actors("Ferry")[0]];
  check(String(maps) === "harbour" && hero.name === "<Ada>" && hero.isLocallyOwned, "The join went wrong.");
  check(!client.rpc(client.actors("Hero").find((each) => each !== hero), "say", "forged"), "A call on another's pawn was sent.");

  await sendsEveryType(client, hero);
  await loadsALevelAnew(client, errors);
  await carriesLargeValues(client, hero);
  const moves = await predicts(client, hero);
  await drawsThePast(client, hero, ferry);
  await rides(client, hero, ferry, moves);

  client.rpc(hero, "say", "ping");
  await until(() => heard.length === 2, "the Java client has answered");
  client.rpc(hero, "askToBeKicked");
  const why = await new Promise((resolve) => client.onDisconnect(resolve));
  check(String(heard) === "<Ada>: ping,Java: pong,<Ada>: last words", `It heard ${heard}.`);
  check(why.cause === "KICKED" && why.message === "As you wish." && removed.length === 2, `It ended with ${why} and ${removed}.`);
  check(errors.length === 0, String(errors));
  return carrier;
}

/** Returns why a join fails. */
export function refusal(connect, url, settings) {
  return connect(url, settings).then(
    (client) => client.close().then(() => "joined"),
    (error) => `${error.cause ?? error.name}: ${error.message}`,
  );
}

/** Joins with a ticket, is handed off once with success and once without, and returns what it saw. */
export async function travel(connect, ticket) {
  const seen = [];
  const client = await connect(ticket, { onError: (error) => seen.push(error.stack) });
  const first = client.controller;
  client.onAdd("Traveller", ({ place }) => seen.push(`in ${place}`));
  client.onRemove("Traveller", ({ place }) => seen.push(`left ${place}`));
  const ended = new Promise((resolve) => client.onDisconnect(resolve));
  client.rpc(first, "go", "cave");
  await until(() => client.controller?.place === "cave", "the player is in the cave");
  check(!client.disconnectReason && !client.rpc(first, "go", "back"), "The first match lingers.");
  client.rpc(client.controller, "go", "vault");
  const { cause, message } = await ended;
  return [...seen, cause, message].join(", ");
}
