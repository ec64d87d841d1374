// Lets scn play your 2048. Fill in the parts marked FILL IN, then type `scn run`.

import { createInterface } from "node:readline";

// FILL IN: import your game.

/** @typedef {[number, number]} Cell A row and a column, counted from 1 at the top left. */

/** Fails the scenario with this text, unless that says `expect refused`. */
class Refused extends Error {}

class Adapter {
  /** @param {{ board: number[][], score: number }} start */
  constructor({ board, score }) {
    // FILL IN: start your game from these rows, in which 0 is an empty cell.
    this.board = board;
    this.score = score;
  }

  /**
   * @param {"up" | "down" | "left" | "right"} direction
   * @returns {Cell[]}
   */
  move(direction) {
    // FILL IN: make the move. Let your game spawn its tile, and return the cell of that, as in
    // [[1, 4]], or [] if there is none.
    throw new Refused(`fill in move() in adapter.mjs, to move ${direction}`);
  }

  /**
   * @param {Cell} cell
   * @param {number} tile
   */
  put([row, col], tile) {
    // FILL IN: put this tile on the cell. 0 takes a spawned one back.
    this.board[row - 1][col - 1] = tile;
  }

  /** @returns {object} */
  state() {
    // FILL IN: read these from your game. Add `over`, if it can tell.
    return { board: this.board, score: this.score };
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
      if (request.game !== "2048") return { unsupported: "it is a 2048" };
      if (request.win) return { unsupported: "it has no win rule" };
      game = new Adapter(request);
      return game.state();
    case "move":
      return { spawned: game.move(request.direction), ...game.state() };
    case "place":
    case "remove":
      game.put(request.cell, request.tile ?? 0);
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
