// Lets scn play the Snake in game.mjs: scn run --engine "node adapter.mjs"

import { createInterface } from "node:readline";

import { Game } from "./game.mjs";

/** @type {(cell: number[]) => import("./game.mjs").Point} */
const toPoint = ([row, col]) => ({ x: col - 1, y: row - 1 });
/** @type {(point: import("./game.mjs").Point) => number[]} */
const toCell = ({ x, y }) => [y + 1, x + 1];

let game = new Game(1, 1);

/** @type {(line: string) => object} */
const replyTo = (line) => {
  const request = JSON.parse(line);
  let spawned;
  let board;
  if (request.op === "start" || request.op === "new") {
    if (request.game !== "snake") return { unsupported: "it is a Snake" };
    if (request.rules.length > 0) return { unsupported: "it has no optional rules" };
  }
  if (request.op === "new") {
    game = Game.opening();
    board = { rows: game.height, cols: game.width, heading: "right", walls: [] };
  } else if (request.op === "start") {
    game = new Game(request.cols, request.rows);
    game.snake = request.body.map(toPoint);
    game.apples = request.apples.map(toPoint);
    game.walls = request.walls.map(toPoint);
  } else if (request.op === "move") {
    spawned = game.tick(request.direction).map(toCell);
  } else if (request.op === "place") {
    game.apples.push(toPoint(request.cell));
  } else if (request.op === "remove") {
    game.takeApple(toPoint(request.cell));
  }
  if (game.death) return { alive: false, death: game.death };
  const [body, apples] = [game.snake.map(toCell), game.apples.map(toCell)];
  return { alive: true, body, apples, spawned, ...board };
};

for await (const line of createInterface({ input: process.stdin })) {
  console.log(JSON.stringify(replyTo(line)));
}
