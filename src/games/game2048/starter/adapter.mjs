// Lets scn play your 2048. Fill in the parts marked FILL IN, then type `scn run`.

// This import comes first, so that nothing that your game prints is taken for a reply.
import * as scn from "./scn_protocol.mjs";

// FILL IN: import your game.

/** A cell is [row, column], counted from 1 at the top left. */
class Adapter {
  /** @param {scn.Json} request */
  start(request) {
    // FILL IN: start your game from these rows, in which 0 is an empty cell.
    // For a size that it does not play, throw new scn.Unsupported("why").
    this.board = request.board;
    this.score = request.score;
  }

  /** @param {string} direction @returns {number[][]} */
  move(direction) {
    // FILL IN: move "up", "down", "left" or "right". Let your game spawn its tile,
    // and return the cell of that, as in [[1, 4]], or [] if there is none.
    throw new scn.Refused(`fill in move() in adapter.mjs, to go ${direction}`);
  }

  new() {
    // FILL IN: start a new game as a player would.
    throw new scn.Refused("fill in new() in adapter.mjs");
  }

  /** @param {number[]} cell @param {number} tile */
  place([row, col], tile) {
    // FILL IN: put this tile on the cell. 0 takes a spawned one back.
    this.board[row - 1][col - 1] = tile;
  }

  /** @param {number[]} cell */
  remove(cell) {
    this.place(cell, 0);
  }

  state() {
    // FILL IN: read these from your game. Add `over`, if it can tell.
    return { board: this.board, score: this.score };
  }
}

await scn.serve("2048", () => new Adapter());
