// Speaks scn's protocol for the adapter of any game. There is nothing to edit here.

import { spawnSync } from "node:child_process";
import { createReadStream, fstatSync, writeFileSync } from "node:fs";
import { Socket } from "node:net";
import { createInterface } from "node:readline";

/** @typedef {Record<string, any>} Json */

// Node can't redirect its own standard output. So the adapter runs in a second process, in which
// all that the game or its children print goes to standard error, and the protocol has two more files.
const [REQUESTS, REPLIES] = [3, 4];
if (!process.env.SCN_INNER_PROCESS) {
  const { status, signal } = spawnSync(process.execPath, [...process.execArgv, ...process.argv.slice(1)], {
    stdio: ["ignore", 2, 2, 0, 1],
    env: { ...process.env, SCN_INNER_PROCESS: "1" },
  });
  if (signal) process.kill(process.pid, signal);
  process.exit(status ?? 1);
}
delete process.env.SCN_INNER_PROCESS;

/**
 * For each request in a game: the fields that the adapter's method gets, and where its result goes.
 * @type {Record<string, [string[], string?]>}
 */
const STEPS = {
  move: [["direction"], "spawned"],
  place: [["cell", "tile"]],
  remove: [["cell"]],
  do: [["action", "args"], "spawned"],
  ask: [["reading", "args"], "value"],
};

/** Fails the scenario with this text, unless that says `expect refused`. */
export class Refused extends Error {}

/** The game does not play this, such as a board of another size. */
export class Unsupported extends Error {}

/**
 * Answers requests until the input ends. Each game gets an adapter from `make`. Its methods may be async.
 * @param {string} game
 * @param {() => Json} make
 */
export async function serve(game, make, { takesRules = false } = {}) {
  /** @type {Json} */
  let adapter = {};
  /** @type {(name: string, ...args: unknown[]) => any} */
  const call = (name, ...args) => {
    if (!adapter[name]) throw new Unsupported(`the adapter has no ${name}()`);
    return adapter[name](...args);
  };
  for await (const line of createInterface({ input: requests() })) {
    const request = JSON.parse(line);
    const starts = request.op === "start" || request.op === "new";
    let reply;
    try {
      if (starts) {
        if (request.game !== game) throw new Unsupported(`it plays only ${game}`);
        if (!takesRules && (request.rules?.length || request.win)) throw new Unsupported("it has no choice of rules");
        if ("seed" in request) seedRandom(request.seed);
        adapter = make();
        reply = await call(request.op, request);
      } else {
        if (!STEPS[request.op]) throw new Unsupported(`it knows no \`${request.op}\``);
        const [fields, result] = STEPS[request.op];
        const value = await call(request.op, ...fields.map((field) => request[field]));
        reply = result && { [result]: value };
      }
      reply = { ...reply, ...(await call("state")) };
    } catch (why) {
      if (why instanceof Unsupported) reply = { unsupported: why.message || "it does not play this" };
      // With the state, a check can see that the refused step changed nothing.
      else if (why instanceof Refused) reply = { error: why.message || "refused", ...(starts ? {} : await call("state")) };
      else throw why;
    }
    writeFileSync(REPLIES, JSON.stringify(reply, (_, value) => (value instanceof Set ? [...value] : value)) + "\n");
  }
  // The game's timers would keep the process alive.
  process.exit();
}

/** A pipe is read as a socket. Node would wait for a file's read to end before it exits, so a crash would look like a hang. */
function requests() {
  const kind = fstatSync(REQUESTS);
  const isPipe = !kind.isFile() && !kind.isCharacterDevice();
  return isPipe ? new Socket({ fd: REQUESTS, writable: false }) : createReadStream("", { fd: REQUESTS });
}

/** @param {number} state Makes `Math.random` follow from this seed: a counter, with its bits mixed. */
function seedRandom(state) {
  Math.random = () => {
    state = (state + 0x9e3779b9) | 0;
    let bits = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  };
}
