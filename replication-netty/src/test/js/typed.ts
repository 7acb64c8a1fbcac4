// Compiled against the declarations of BrowserGame.java. Each expected error must be one.
import { connect } from "replication-client";
import type { Classes, Everything, Move } from "./game.js";

const client = await connect<Classes>("http://localhost:8080");
const [hero] = client.actors("Hero");
const [ferry] = client.actors("Ferry");

client.onAdd("Hero", (each) => client.listen(each, "stamina", (now, old) => now.toFixed(old)));
client.onRpc("Hero", "shout", (who, text) => who.name.concat(text));
client.rpc(hero, "say", "hello");
client.predict(hero, (move: Move, seconds) => (hero.location.x += move.pace * seconds)).submit({ pace: 1 }, 0.01);
const x: number = await client.request(hero, "whereWas", ferry, 5n);

export function sum({ shape, totals, suits, big, boxed, maybe }: Everything): bigint {
  if (shape.$type === "Pair" && shape.left.$type === "Dot") shape.left.x.toFixed(x);
  // @ts-expect-error It may be null.
  boxed.toFixed();
  // @ts-expect-error It may be absent.
  maybe.trim();
  // @ts-expect-error There is no such suit.
  suits.has("SPADES");
  return big + (totals.get("gold") ?? 0n);
}

// @ts-expect-error There is no such class.
client.actors("Villain");
// @ts-expect-error There is no such field.
client.listen(hero, "mana", () => {});
// @ts-expect-error It takes a string.
client.rpc(hero, "say", 5);
// @ts-expect-error It goes the other way.
client.rpc(hero, "shout", "hello");
// @ts-expect-error A plain pawn has no RPCs.
client.rpc(client.controller!.pawn!, "nonsense");
// @ts-expect-error There is no such field.
client.number(hero, "mana");

const untyped = await connect("http://localhost:8080");
untyped.rpc(untyped.controller!.pawn!, "anything", untyped.number(untyped.controller!, "at all"));
