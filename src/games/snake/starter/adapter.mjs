// Lets scn play your Snake. Fill in the parts marked FILL IN, then type `scn run`.

// This import comes first, so that nothing that your game prints is taken for a reply.
import * as scn from "./scn_protocol.mjs";

// FILL IN: import your game.

/** A cell is [row, column], counted from 1 at the top left. */
class Adapter {
  /** @type {number[][]} */
  apples = [];

  /** @param {scn.Json} request */
  start(request) {
    // FILL IN: start your game from these. The body has its head first, and there may be no apple.
    // For another size, walls or more apples than it has, throw new scn.Unsupported("why").
    this.size = [request.rows, request.cols];
    this.body = request.body;
    this.heading = request.heading;
    this.apples = request.apples;
    this.walls = request.walls;
  }

  /** @param {string} direction @returns {number[][]} */
  move(direction) {
    // FILL IN: play one tick "up", "down", "left" or "right". Let your game spawn
    // its apples, and return their cells, as in [[2, 3]], or [] if there are none.
    throw new scn.Refused(`fill in move() in adapter.mjs, to go ${direction}`);
  }

  new() {
    // FILL IN: start a new game as a player would, and return what state() leaves
    // out, as in { rows: 20, cols: 30, heading: "right" }.
    throw new scn.Refused("fill in new() in adapter.mjs");
  }

  /** @param {number[]} cell */
  place(cell) {
    // FILL IN: put an apple on the cell.
    this.apples.push(cell);
  }

  /** @param {number[]} cell */
  remove([row, col]) {
    // FILL IN: take back the apple that was spawned on the cell.
    this.apples = this.apples.filter((apple) => apple[0] !== row || apple[1] !== col);
  }

  state() {
    // FILL IN: read these from your game. For a dead snake return
    // { alive: false, death: "wall" }, or "self" in place of "wall".
    return { alive: true, body: this.body, apples: this.apples };
  }
}

await scn.serve("snake", () => new Adapter());
