// Plays the model test's clients in step with its simulated network. Each line of input is an order from
// ScriptTerminal.java, and gets one line back.
import assert from "node:assert/strict";
import { createInterface } from "node:readline";
import { crc32 } from "node:zlib";
import { Connection } from "../../../../replication-netty/src/main/resources/dev/replication/netty/client/connection.js";
import { Client } from "../../../../replication-netty/src/main/resources/dev/replication/netty/client/face.js";

const MAP_FRAMES = 7;
const RPCS = { Thing: ["announce", "flash", "deliver", "whisper", "nudge"], Part: ["spark", "flicker"] };

function levelThing() {
  const belongings = { title: null, stance: { $type: "Idle" }, tint: { shade: 0 }, aim: { x: 0, y: 0, z: 0 }, ranking: new Set(), allies: new Set(), grudges: new Map() };
  return { bag: [], notes: new Map(), queue: [], slots: new Map(), friends: [], belongings, scroll: "", mural: [] };
}

const guidOf = (object) => object?.netGuid ?? 0;

/** As text, since JSON has no negative zero. */
const exact = (number) => (Object.is(number, -0) ? "-0" : String(number));

const poseOf = ({ location: l, rotation: r, velocity: v }) => [l.x, l.y, l.z, r.yaw, r.pitch, r.roll, v.x, v.y, v.z].map(exact);

const digestOf = (bytes) => ({ length: bytes.length, crc: bytes.length && crc32(new Int8Array(bytes)) });

function hashOf(text) {
  let hash = 0;
  for (let i = 0; i < text.length; i++) hash = (Math.imul(hash, 31) + text.charCodeAt(i)) | 0;
  return hash;
}

class Terminal {
  now = 0;
  reply = { datagrams: [], calls: [], errors: [] };
  playing = new Map();
  told = new Map();
  made = 0;
  lastInput = 0;
  map = "";
  loading = null;
  hasLevel = false;

  constructor({ seat, options, now }) {
    [this.seat, this.now] = [seat, now];
    const host = {
      now: () => this.now,
      send: (datagram) => this.reply.datagrams.push(Buffer.from(datagram).toString("base64")),
      loadMap: (map) => {
        this.loading?.done();
        this.map = map;
        return new Promise((done) => (this.loading = { done, framesLeft: MAP_FRAMES }));
      },
      onJoin: () => this.watch(),
      onEnd: (why) => why.cause !== "CLOSED" && this.reply.errors.push(`lost: ${why.cause} ${why.message}`),
    };
    this.connection = new Connection(host, { options, onError: (error) => this.reply.errors.push(error.stack) }, { trusted: [] });
    this.client = new Client();
    Client.attach(this.client, { connection: this.connection, now: host.now });
  }

  watch() {
    const { client, playing } = this;
    client.onAdd("NetObject", (object) => {
      assert.ok(!playing.has(object), "an object began twice");
      playing.set(object, { replica: ++this.made, score: object.score });
    });
    client.onRemove("NetObject", (object) => assert.ok(playing.delete(object), "an object ended twice, or never began"));
    client.onRemove("Ground", () => (this.hasLevel = false));
    client.onAdd("Thing", (thing) => {
      const state = playing.get(thing);
      state.core = client.component(thing, "Part");
      client.listen(thing, "score", (now, old) => {
        assert.ok(old === state.score && old !== now, "a listener was handed the wrong old value");
        state.score = now;
      });
    });
    client.onAdd("Runner", (runner) => {
      const state = playing.get(runner);
      state.moves = client.predict(runner, ({ yaw }, seconds) => {
        if (!runner.ahead) state.start = poseOf(runner);
        runner.ahead = true;
        runner.rotation.yaw = yaw;
        runner.location.x += 450 * Math.cos(yaw) * seconds;
      });
    });
    for (const [netClass, names] of Object.entries(RPCS)) {
      for (const name of names) client.onRpc(netClass, name, (target, serial, about, parcel) => this.called(target, serial, about, parcel));
    }
    this.connection.release();
  }

  called(target, serial, about, parcel) {
    assert.ok(this.playing.has(target), `call ${serial} ran on an object that is not in play`);
    let thing = target;
    while (thing.netParent) thing = thing.netParent;
    const sent = parcel && digestOf(parcel);
    this.reply.calls.push({ target: this.sightOf(thing), serial, about: guidOf(about), parcel: sent, held: this.held() });
  }

  held() {
    return this.client.controller ? this.client.actors("Actor").map(guidOf) : [];
  }

  partsOf(parent, core, depth) {
    return parent.netComponents
      .filter((each) => each.netClass === "Part")
      .flatMap((part) => [{ guid: part === core ? 0 : part.netGuid, depth, charge: part.charge, heatSteps: Math.round(part.heat * 4) }, ...this.partsOf(part, core, depth + 1)]);
  }

  sightOf(thing) {
    const { replica, core, score, start } = this.playing.get(thing);
    const { title, stance, tint, aim, ranking, allies, grudges } = thing.belongings;
    assert.equal(score, thing.score, "the listener has missed a change");
    return {
      guid: thing.netGuid,
      replica,
      inLevel: thing.netName !== null,
      isRunner: thing.netClass === "Runner",
      role: thing.netRole,
      owned: thing.isLocallyOwned,
      ahead: Boolean(thing.ahead),
      pose: poseOf(thing),
      servedPose: thing.ahead ? start : poseOf(thing),
      guarded: [thing.secret, thing.rumour, this.client.component(thing, "Vault")?.code ?? 0],
      score,
      pushed: thing.pushed,
      wealth: String(thing.wealth),
      mass: exact(thing.mass),
      crouched: thing.crouched,
      title,
      speed: stance.$type === "Walking" ? stance.speed : null,
      shade: tint.shade,
      aim: [aim.x * 2, aim.y * 2],
      ranking: [...ranking],
      bag: thing.bag,
      notes: Object.fromEntries(thing.notes),
      queue: thing.queue,
      slots: Object.fromEntries(thing.slots),
      scroll: [thing.scroll.length, hashOf(thing.scroll)],
      mural: digestOf(thing.mural),
      parts: this.partsOf(thing, core, 0),
      references: [...thing.friends, thing.target, thing.owner, thing.instigator, thing.attachParent].map(guidOf),
      ties: [...[...allies].map((ally) => ({ guid: ally.netGuid, value: 0 })), ...[...grudges].map(([key, value]) => ({ guid: key.against.netGuid, value }))],
    };
  }

  async tick({ now, datagrams, seconds, steering }) {
    this.now = now;
    if (this.loading && --this.loading.framesLeft === 0) {
      this.loading.done();
      this.loading = null;
    }
    datagrams.forEach((text) => this.connection.receive(Uint8Array.from(Buffer.from(text, "base64"))));
    await this.connection.idle();
    if (steering) this.steer({ seconds, steering });
    this.connection.tick();
  }

  steer({ seconds, steering }) {
    const serial = ++this.lastInput;
    this.playing.get(this.client.controller?.pawn)?.moves?.submit({ seat: this.seat, serial, yaw: (serial * steering) % 360 }, seconds);
  }

  call({ target, rpc, serial, about }) {
    this.client.rpc(this.client.find(target), rpc, serial, this.client.find(about));
  }

  destroy({ guid }) {
    this.client.destroy(this.client.find(guid));
  }

  toggleLevel() {
    this.hasLevel = !this.hasLevel;
    if (this.hasLevel) this.client.loadLevel("keep", { gate: levelThing(), chest: levelThing(), well: levelThing() });
    else this.client.unloadLevel("keep");
  }

  async leave() {
    this.client.close();
    this.now += 2000;
    this.connection.tick();
    await this.connection.idle();
    assert.ok(this.playing.size === 0, "an object never ended");
  }

  /** Carries out an order, and returns what has come of it. */
  async obey(order) {
    await this[order.verb]?.(order);
    await this.connection.idle();
    const { client, reply } = this;
    const things = client.controller ? client.actors("Thing") : [];
    const told = new Map(things.map((thing) => [thing.netGuid, JSON.stringify(this.sightOf(thing))]));
    const changed = [...told].filter(([guid, text]) => this.told.get(guid) !== text).map(([, text]) => JSON.parse(text));
    [this.told, this.reply] = [told, { datagrams: [], calls: [], errors: [] }];
    const map = this.loading ? null : this.map;
    return { ...reply, changed, things: [...told.keys()], held: this.held(), controller: guidOf(client.controller), map, hasLevel: this.hasLevel };
  }
}

const terminals = new Map();
for await (const line of createInterface({ input: process.stdin })) {
  const order = JSON.parse(line);
  if (order.verb === "join") terminals.set(order.id, new Terminal(order));
  const reply = await terminals.get(order.id).obey(order).catch((error) => ({ errors: [error.stack] }));
  if (order.verb === "close") terminals.delete(order.id);
  console.log(JSON.stringify(reply));
}
