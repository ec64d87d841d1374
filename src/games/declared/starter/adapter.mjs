// Lets scn play your game. Fill in the parts marked FILL IN, then type `scn run`.

// This import comes first, so that nothing that your game prints is taken for a reply.
import * as scn from "./scn_protocol.mjs";

// FILL IN: import your game.

/** The scenario file declares the symbols, the actions and the readings. */
class Adapter {
  /** @param {scn.Json} request */
  start(request) {
    // FILL IN: start your game from these rows, such as ["@.#", "..."]. What the scenario
    // has `set`, and its layers, are in the request's `values` and `options`.
    this.grid = request.grid;
    this.steps = request.values?.steps ?? 0;
  }

  /** @param {string} action @param {any[]} args */
  do(action, args) {
    // FILL IN: perform the action. `move right` comes as "move" and ["right"].
    // A cell comes as [row, column], counted from 1 at the top left.
    throw new scn.Refused(`fill in do() in adapter.mjs, for ${action} ${args}`);
  }

  /** @param {scn.Json} request */
  new(request) {
    // FILL IN, for `map new`: start a new game as a player would.
    throw new scn.Refused(`fill in new() in adapter.mjs, for the seed ${request.seed}`);
  }

  /** @param {string} reading @param {any[]} args */
  ask(reading, args) {
    // FILL IN, if you declare a reading with arguments: return its value.
    throw new scn.Refused(`fill in ask() in adapter.mjs, for ${reading}(${args})`);
  }

  state() {
    // FILL IN: read the rows, every reading and layer, and whether the game is over.
    // With `legal: [["move", "left"], ...]`, `play` draws from those actions alone.
    return { grid: this.grid, values: { steps: this.steps }, over: false };
  }
}

await scn.serve("my-game", () => new Adapter());
