// Draws a board as SVG. One unit of its coordinates is one cell.
"use strict";

/* exported drawBoard, rowsOf */

/**
 * The part of a picture that is in view.
 * @typedef {object} Board
 * @property {[number, number]} size Rows and columns of the whole picture.
 * @property {[number, number]} corner The first cell in view.
 * @property {string} cells As a scenario would draw them, with `/` between the rows.
 */

/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { "^": [0, -1], v: [0, 1], "<": [-1, 0], ">": [1, 0] };

/**
 * @param {Board} board
 * @returns {string[][]}
 */
function rowsOf(board) {
  return board.cells.split("/").map((row) => row.split(" "));
}

/**
 * @param {Element} parent
 * @param {string} name
 * @param {Record<string, string | number>} attributes
 * @param {string} [text]
 * @returns {Element}
 */
function shape(parent, name, attributes, text = "") {
  const element = document.createElementNS(parent.namespaceURI, name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
  element.textContent = text;
  return parent.appendChild(element);
}

/**
 * Text around a point. It is scaled down, since browsers misplace letters of under a pixel.
 * @param {Element} parent
 * @param {string} text
 * @param {number} size
 * @param {number} [x]
 * @param {number} [y]
 * @returns {Element}
 */
function label(parent, text, size, x = 0, y = 0) {
  return shape(parent, "text", { transform: `translate(${x} ${y}) scale(${size / 20})`, "font-size": 20 }, text);
}

/**
 * A square around the origin.
 * @param {Element} parent
 * @param {string} kind
 * @param {number} side
 */
function square(parent, kind, side) {
  const corner = -side / 2;
  shape(parent, "rect", { class: kind, x: corner, y: corner, width: side, height: side, rx: 0.09 });
}

/**
 * @param {Element} cell
 * @param {string} mark
 */
function drawTile(cell, mark) {
  const power = Math.round(Math.log2(Number(mark)));
  // A faulty engine can make a tile that is no power of two.
  const text = mark.length > 6 && 1n << BigInt(power) === BigInt(mark) ? `2^${power}` : mark;
  cell.classList.add("tile", `power-${Math.min(power, 12)}`);
  square(cell, "face", 0.9);
  label(cell, text, Math.min(0.44, 1.08 / text.length));
}

/**
 * A piece of the snake reaches into the next one, or to the edge if that is not beside it.
 * @param {Element} cell
 * @param {[number, number]} way
 * @param {boolean} joined
 */
function drawBody(cell, [x, y], joined) {
  const turned = shape(cell, "g", { transform: `rotate(${(Math.atan2(y, x) * 180) / Math.PI})` });
  shape(turned, "circle", { class: "snake", r: 0.33 });
  shape(turned, "rect", { class: "snake", x: 0, y: -0.33, width: joined ? 1 : 0.5, height: 0.66 });
}

/**
 * @param {Element} cell
 * @param {[number, number]} way Where it looks.
 */
function drawHead(cell, [x, y]) {
  shape(cell, "circle", { class: "head", r: 0.43 });
  for (const side of [-0.18, 0.18]) {
    const [cx, cy] = x || y ? [0.13 * x + side * y, 0.13 * y + side * x] : [side, -0.06];
    shape(cell, "circle", { class: "eye", cx, cy, r: 0.12 });
    shape(cell, "circle", { class: "pupil", cx: cx + 0.04 * x, cy: cy + 0.04 * y, r: 0.06 });
  }
}

/**
 * @param {Element} cell
 * @param {string} mark Anything but a tile or the head.
 */
function drawThing(cell, mark) {
  const way = ARROWS[mark];
  if (way) {
    const transform = `rotate(${(Math.atan2(way[1], way[0]) * 180) / Math.PI})`;
    shape(cell, "path", { class: "chevron", d: "M-.07-.14l.14.14l-.14.14", transform });
  } else if (mark === "A") {
    shape(cell, "circle", { class: "apple", cy: 0.06, r: 0.3 });
    shape(cell, "path", { class: "leaf", d: "M0-.2q0-.24.24-.24q0 .24-.24.24" });
  } else if (mark === "#") {
    square(cell, "wall", 0.94);
    shape(cell, "path", { class: "mortar", d: "M-.47-.16h.94M-.47.16h.94M0-.47v.31M0 .16v.31M-.24-.16v.32M.24-.16v.32" });
  } else if (mark === "o") {
    shape(cell, "circle", { class: "snake", r: 0.33 });
  } else if (mark === "?") {
    label(cell, "?", 0.45).classList.add("any");
  }
}

/**
 * The row and column numbers.
 * @param {Element} svg
 * @param {Board} board
 * @param {string[][]} rows
 * @param {number} size Of the letters.
 */
function drawRulers(svg, { corner: [top, left] }, rows, size) {
  const ruler = shape(svg, "g", { class: "ruler" });
  rows.forEach((_, y) => label(ruler, `${top + y}`, size, -0.5 - size / 2, y).classList.add("of-row"));
  const every = left + rows[0].length > 100 ? 2 : 1;
  rows[0].forEach((_, x) => {
    if ((left + x) % every === 0) label(ruler, `${left + x}`, size, x, -0.5 - size);
  });
}

/**
 * Fills `svg` with `board`, and rings the `marked` cells.
 * @param {SVGSVGElement} svg
 * @param {Board} board
 * @param {boolean} snake
 * @param {[number, number][]} marked
 */
function drawBoard(svg, board, snake, marked) {
  const rows = rowsOf(board);
  const [height, width] = [rows.length, rows[0].length];
  const longest = Math.max(height, width);
  const pixels = snake ? Math.min(44, Math.max(18, 280 / longest)) : Math.min(60, Math.max(32, 260 / longest));
  const letters = 10.5 / pixels;
  const [left, top] = [letters * (0.65 * String(board.size[0]).length + 1), letters * 1.8];
  svg.replaceChildren();
  svg.setAttribute("viewBox", [-0.5 - left, -0.5 - top, width + left + 0.15, height + top + 0.15].join(" "));
  svg.setAttribute("width", String((width + left + 0.15) * pixels));
  drawRulers(svg, board, rows, letters);

  // Among many tiles a ring alone is hard to find.
  const crowded = longest > 6 && marked.length > 0;
  const ringed = new Set(marked.map(String));
  const [ground, bodies, things, rings] = [0, 1, 2, 3].map(() => shape(svg, "g", {}));
  /** @type {(layer: Element, x: number, y: number) => Element} */
  const at = (layer, x, y) => shape(layer, "g", { transform: `translate(${x} ${y})` });
  rows.forEach((row, y) => {
    row.forEach((mark, x) => {
      square(at(ground, x, y), "ground", snake ? 0.94 : 0.9);
      const way = ARROWS[mark];
      if (way) drawBody(at(bodies, x, y), way, /[\^v<>H]/.test(rows[y + way[1]]?.[x + way[0]] ?? ""));
      if (mark === "H") {
        const neck = Object.entries(ARROWS).find(([arrow, to]) => to && rows[y - to[1]]?.[x - to[0]] === arrow);
        drawHead(at(things, x, y), neck?.[1] ?? [0, 0]);
      } else if (/^\d/.test(mark)) {
        const cell = at(things, x, y);
        drawTile(cell, mark);
        cell.classList.toggle("pale", crowded && !ringed.has(`${board.corner[0] + y},${board.corner[1] + x}`));
      } else if (mark !== ".") {
        drawThing(at(things, x, y), mark);
      }
    });
  });
  for (const [row, col] of marked) {
    const [x, y] = [col - board.corner[1], row - board.corner[0]];
    if (rows[y]?.[x]) square(at(rings, x, y), "ring", snake ? 0.98 : 0.9);
  }
}
