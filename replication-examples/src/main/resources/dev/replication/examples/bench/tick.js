// Joins BrowserRun.java's server with the client that it serves, and prints the milliseconds that a tick takes
// of this thread: by itself, and when every actor is drawn once in it too.
const [url, seconds] = /** @type {any} */ (globalThis).process.argv.slice(1);
const source = await (await fetch(`${url}/replication/client.js`)).text();

/** @type {typeof import("replication-client")} */
const { connect } = await import(`data:text/javascript,${encodeURIComponent(source)}`);
const client = await connect(url, { options: { player: "0" } });

const HERTZ = 30;
const play = () => new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
const busy = () => /** @type {any} */ (performance).eventLoopUtilization().active;

async function measure() {
  await play();
  const start = busy();
  await play();
  return (busy() - start) / (HERTZ * seconds);
}

const plain = await measure();
const timer = setInterval(() => client.actors("Actor").forEach((actor) => client.location(actor)), 1000 / HERTZ);
console.log(plain, await measure(), client.actors("Actor").length);
clearInterval(timer);
await client.close();

export {};
