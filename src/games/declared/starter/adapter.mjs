// Lets scn play your game. Fill in the parts marked FILL IN, then type `scn run`.

import { createInterface } from "node:readline";

// FILL IN: import your game.

/** Fails the scenario with this text, unless that says `expect refused`. */
class Refused extends Error {}

class Adapter {
  /** @param {{ grid: string[], values?: { steps?: number } }} start */
  constructor({ grid, values = {} }) {
    // FILL IN: start your game from these rows, such as ["@.#", "..."], and from the readings that
    // the scenario has `set`. The scenario file declares the symbols, the actions and the readings.
    this.grid = grid;
    this.steps = values.steps ?? 0;
  }

  /**
   * @param {string} action
   * @param {unknown[]} args
   * @returns {void}
   */
  do(action, args) {
    // FILL IN: perform the action. `move right` comes as "move" and ["right"]. A cell comes as
    // [row, column], counted from 1 at the top left.
    throw new Refused(`fill in do() in adapter.mjs, to ${action} ${args.join(" ")}`);
  }

  /** @returns {object} */
  state() {
    // FILL IN: read the rows, every reading, and whether the game is over.
    return { grid: this.grid, values: { steps: this.steps }, over: false };
  }
}

// The rest speaks to scn. What your game logs goes to standard error.
console.log = console.error;

/** @type {Adapter} */
let game;
const state = () => game?.state();

/** @type {(line: string) => object} */
const replyTo = (line) => {
  const request = JSON.parse(line);
  switch (request.op) {
    case "start":
      if (request.game !== "my-game") return { unsupported: "it plays another game" };
      game = new Adapter(request);
      return game.state();
    case "do":
      game.do(request.action, request.args);
      return game.state();
    default:
      return { unsupported: `adapter.mjs has no \`${request.op}\`` };
  }
};

for await (const line of createInterface({ input: process.stdin })) {
  let reply;
  try {
    reply = replyTo(line);
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    // A check can then see that the refused step changed nothing.
    reply = { error: error.message, ...state() };
  }
  process.stdout.write(`${JSON.stringify(reply)}\n`);
}
