// Joins BrowserRun.java's server with the client that it serves, draws every actor in each tick, and prints
// the milliseconds that a tick took of this thread.
const [url, seconds] = /** @type {any} */ (globalThis).process.argv.slice(1);
const source = await (await fetch(`${url}/replication/client.js`)).text();

/** @type {typeof import("replication-client")} */
const { connect } = await import(`data:text/javascript,${encodeURIComponent(source)}`);
const client = await connect(url, { options: { player: "0" } });

const HERTZ = 30;
const timer = setInterval(() => client.actors("Actor").forEach((actor) => client.location(actor)), 1000 / HERTZ);
const play = () => new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
const busy = () => /** @type {any} */ (performance).eventLoopUtilization().active;

await play();
const start = busy();
await play();
console.log((busy() - start) / (HERTZ * seconds), client.actors("Actor").length);
clearInterval(timer);
await client.close();

export {};
