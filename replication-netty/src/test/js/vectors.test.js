// Feeds each of docs/protocol-vectors to the client, above the packet layer.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { Client } from "../../main/resources/dev/replication/netty/client/face.js";
import { Game } from "../../main/resources/dev/replication/netty/client/game.js";
import { readSchema } from "../../main/resources/dev/replication/netty/client/schema.js";

const FOLDER = new URL("../../../../docs/protocol-vectors/", import.meta.url);
const LIMITS = { maxStateBytes: 4 << 20, maxClientRpcBytes: 64 << 10, maxElements: 1_000_000, maxNesting: 32 };
const SERIALIZERS = {
  Stamp: { read: (input) => ({ day: input.readBits(9) }) },
  Tally: {
    read: (input) => ({ total: input.readBits(30) }),
    write: (output, { total }) => output.writeBits(total, 30),
    readDelta: (input, base) => ({ total: base.total + input.readBits(4) }),
  },
};

const bytesOf = (hex) => Uint8Array.from(Buffer.from(hex, "hex"));
const hexOf = (bytes) => Buffer.from(bytes).toString("hex");

/** Returns one of the page's values as the vectors spell it. */
function plain(type, value) {
  if (value === null) return null;
  const [first, second] = type.parts;
  switch (type.kind) {
    case "long":
      return String(value);
    case "char":
      return value.charCodeAt(0);
    case "reference":
      return value.netGuid;
    case "optional":
      return plain(first, value);
    case "struct":
      return Object.fromEntries(type.labels.map((label, i) => [label, plain(type.parts[i], value[label])]));
    case "sealed":
      return { [value.$type]: plain(type.parts[type.labels.indexOf(value.$type)], value) };
    case "map":
      return [...value].map(([key, each]) => [plain(first, key), plain(second, each)]);
    case "float":
    case "double":
      return Number.isFinite(value) ? value : String(value);
    default:
      return first ? [...value].map((each) => plain(first, each)) : value;
  }
}

function describe({ object, netClass }) {
  const properties = { class: object.netClass, parent: object.netParent?.netGuid };
  for (const { property, type } of netClass.fields) properties[`.${property}`] = plain(type, object[property]);
  for (const name of ["owner", "instigator", "attachParent", "controller", "pawn", "viewTarget"]) properties[name] = object[name]?.netGuid;
  for (const name of ["location", "rotation", "velocity"]) properties[name] = object[name] && Object.values(object[name]);
  const { netBase, isLocallyOwned: owned, netRole, simulatesPhysics } = object;
  return { ...properties, base: netBase?.netGuid, owned, autonomous: netRole === "AUTONOMOUS_PROXY", simulatesPhysics };
}

function assertProperty(actual, expected, name, where) {
  if (["location", "rotation", "velocity"].includes(name)) {
    // Sines differ in their last digits between languages.
    const wanted = expected ?? [0, 0, 0];
    assert.ok((actual ?? [0, 0, 0]).every((each, i) => Math.abs(each - wanted[i]) < 1e-9), `${where}: ${actual} is not ${wanted}`);
  } else if (expected === undefined) {
    assert.ok(!actual || actual === "0", `${where}: ${JSON.stringify(actual)} was never sent`);
  } else {
    assert.deepEqual(actual ?? null, expected, where);
  }
}

async function play({ schema, steps }) {
  const fail = (error) => errors.push(error);
  const errors = [];
  const game = new Game({ now: () => 0, report: fail, fail, loadMap() {}, serializers: SERIALIZERS, limits: LIMITS });
  const { world, outbox } = game;
  const client = new Client();
  Client.attach(client, { connection: { game } });
  world.schema = readSchema(bytesOf(schema));
  game.holdsCalls = false;

  const objects = new Map();
  const sent = { ordered: [], payload: [] };
  let [calls, ends] = [[], {}];
  for (const netClass of world.schema.classes) {
    for (const { name, parameters, toServer } of netClass.rpcs.values()) {
      const record = (object, ...args) => calls.push([object.netGuid, name, args.map((each, i) => plain(parameters[i], each))]);
      if (!toServer) client.onRpc(netClass.name, name, record);
    }
    if (["Hero", "Door"].includes(netClass.simpleName)) {
      client.onRemove(netClass.name, (object, reason) => (ends[object.netGuid] = reason));
      client.onAdd(netClass.name, (object) => client.listen(object, "netRole", (role) => role === "AUTHORITY" && (ends[object.netGuid] = "TORN_OFF")));
    }
  }

  function call(guid, name, args) {
    const [target, rpc] = [client.find(guid), world.byGuid.get(guid).netClass.rpcs.get(name)];
    const answered = (outcome) => calls.push([guid, "answer", [outcome]]);
    if (!rpc.answers) assert.ok(client.rpc(target, name, ...args));
    else client.request(target, name, ...args).then((value) => answered(plain(rpc.answer, value)), (error) => answered(error.reason));
  }

  for (const [number, step] of steps.entries()) {
    if (step.from === "client") {
      sent.ordered.push(...outbox.takeMessages());
      sent.payload.push(...outbox.takePayloads());
      const kind = step.ordered ? "ordered" : "payload";
      assert.equal(hexOf(sent[kind].shift()), step[kind], `step ${number}`);
    } else if (step.payload) {
      assert.equal(game.payload(step.packet, bytesOf(step.payload), 0), step.ack, `step ${number}`);
    } else if (step.ordered) {
      game.ordered(bytesOf(step.ordered));
    } else if ("bulk" in step) {
      game.bulk(step.lane, bytesOf(step.bulk));
    } else if (step.clientLoads) {
      game.levels.load(step.clientLoads[0], {}, step.clientLoads[1]);
    } else if (step.clientCalls) {
      call(...step.clientCalls);
    } else if (step.expect) {
      const isJoining = !client.controller;
      game.run();
      await new Promise(setImmediate);
      if (isJoining) outbox.takeMessages();
      for (const [guid, changes] of Object.entries(step.expect.objects ?? {})) {
        if (changes) objects.set(Number(guid), { ...objects.get(Number(guid)), ...changes });
        else objects.delete(Number(guid));
      }
      assert.deepEqual(errors, []);
      assert.deepEqual(new Set(world.byGuid.keys()), new Set(objects.keys()), `step ${number}`);
      for (const [guid, expected] of objects) {
        const actual = describe(world.byGuid.get(guid));
        for (const name of Object.keys({ ...actual, ...expected })) assertProperty(actual[name], expected[name], name, `step ${number}, ${guid} ${name}`);
      }
      assert.deepEqual([calls, ends], [step.expect.calls ?? [], step.expect.ends ?? {}], `step ${number}`);
      [calls, ends] = [[], {}];
    }
  }
}

for (const file of readdirSync(FOLDER)) {
  test(file, () => play(JSON.parse(readFileSync(new URL(file, FOLDER), "utf8"))));
}
