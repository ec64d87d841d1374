// Lets scn play your Snake. Fill in the parts marked FILL IN, then type `scn run`.

import { createInterface } from "node:readline";

// FILL IN: import your game.

/** @typedef {[number, number]} Cell A row and a column, counted from 1 at the top left. */
/** @typedef {"up" | "down" | "left" | "right"} Direction */

/** Fails the scenario with this text, unless that says `expect refused`. */
class Refused extends Error {}

class Adapter {
  /**
   * @param {{ rows: number, cols: number, body: Cell[], heading: Direction, apples: Cell[],
   *   walls: Cell[] }} start
   */
  constructor({ rows, cols, body, heading, apples, walls }) {
    // FILL IN: start your game from these. The body has its head first.
    this.rows = rows;
    this.cols = cols;
    this.body = body;
    this.heading = heading;
    this.apples = apples;
    this.walls = walls;
  }

  /**
   * @param {Direction} direction
   * @returns {Cell[]}
   */
  move(direction) {
    // FILL IN: play one tick. Let your game spawn its apples, and return their cells, as in
    // [[2, 3]], or [] if there are none.
    throw new Refused(`fill in move() in adapter.mjs, to move ${direction}`);
  }

  /** @param {Cell} cell */
  place(cell) {
    // FILL IN: put an apple on the cell.
    this.apples.push(cell);
  }

  /** @param {Cell} cell */
  remove([row, col]) {
    // FILL IN: take back the apple that was spawned on the cell.
    this.apples = this.apples.filter((apple) => apple[0] !== row || apple[1] !== col);
  }

  /** @returns {object} */
  state() {
    // FILL IN: read these from your game. For a dead snake return { alive: false, death: "wall" },
    // or "self" in place of "wall".
    return { alive: true, body: this.body, apples: this.apples };
  }
}

// The rest speaks to scn. What your game logs goes to standard error.
console.log = console.error;

/** @type {Adapter} */
let game;

/** @type {(line: string) => object} */
const replyTo = (line) => {
  const request = JSON.parse(line);
  switch (request.op) {
    case "start":
      if (request.game !== "snake") return { unsupported: "it is a Snake" };
      if (request.rules.length > 0) return { unsupported: `it has no ${request.rules[0]} rule` };
      game = new Adapter(request);
      return game.state();
    case "move":
      return { spawned: game.move(request.direction), ...game.state() };
    case "place":
      game.place(request.cell);
      return game.state();
    case "remove":
      game.remove(request.cell);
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
    reply = { error: error.message };
  }
  process.stdout.write(`${JSON.stringify(reply)}\n`);
}
