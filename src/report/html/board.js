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

/**
 * A cell for a painter to draw. It is not empty, and no `?`.
 * @typedef {object} Cell
 * @property {string} symbol
 * @property {(x: number, y: number) => string} beside The symbol at that offset, or "" if out of view.
 * @property {Element} group Where to draw, with the cell's centre as the origin.
 * @property {() => Element} background The same, but below the `group` of every cell.
 * @property {boolean} dimmed Whether other cells of a large board are to stand out.
 */

/**
 * How the boards of one game look.
 * @typedef {object} Painter
 * @property {(longest: number) => number} pixels The size of a cell, given the board's longer side.
 * @property {{ground: number, ring: number}} sides Of the square under a cell and of its ring.
 * @property {(cell: Cell) => void} paint
 */

/** @type {Map<string, Painter>} By the game's name. Each game's `paint.js` adds its own. */
const PAINTERS = new Map();

/** @type {Painter} For a game that has no painter. */
const PLAIN = {
  pixels: (longest) => Math.min(48, Math.max(24, 280 / longest)),
  sides: { ground: 0.94, ring: 0.98 },
  paint: ({ group, symbol }) => label(group, symbol, Math.min(0.55, 1.2 / symbol.length)).classList.add("symbol"),
};

/** @type {(board: Board) => string[][]} */
function rowsOf(board) {
  return board.cells.split("/").map((row) => row.split(" "));
}

/** @type {(parent: Element, name: string, attributes: Record<string, string | number>, text?: string) => Element} */
function shape(parent, name, attributes, text = "") {
  const element = document.createElementNS(parent.namespaceURI, name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
  element.textContent = text;
  return parent.appendChild(element);
}

/**
 * Text around a point. It is scaled down, since browsers misplace letters of under a pixel.
 * @type {(parent: Element, text: string, size: number, x?: number, y?: number) => Element}
 */
function label(parent, text, size, x = 0, y = 0) {
  return shape(parent, "text", { transform: `translate(${x} ${y}) scale(${size / 20})`, "font-size": 20 }, text);
}

/**
 * A square around the origin.
 * @type {(parent: Element, kind: string, side: number) => void}
 */
function square(parent, kind, side) {
  const corner = -side / 2;
  shape(parent, "rect", { class: kind, x: corner, y: corner, width: side, height: side, rx: 0.09 });
}

/**
 * The row and column numbers, in letters of the given `size`.
 * @type {(svg: Element, board: Board, rows: string[][], size: number) => void}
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
 * @type {(svg: SVGSVGElement, board: Board, game: string, marked: [number, number][]) => void}
 */
function drawBoard(svg, board, game, marked) {
  const painter = PAINTERS.get(game) ?? PLAIN;
  const rows = rowsOf(board);
  const [height, width] = [rows.length, rows[0].length];
  const longest = Math.max(height, width);
  const pixels = painter.pixels(longest);
  const letters = 10.5 / pixels;
  const [left, top] = [letters * (0.65 * String(board.size[0]).length + 1), letters * 1.8];
  svg.replaceChildren();
  svg.setAttribute("viewBox", [-0.5 - left, -0.5 - top, width + left + 0.15, height + top + 0.15].join(" "));
  svg.setAttribute("width", String((width + left + 0.15) * pixels));
  drawRulers(svg, board, rows, letters);

  // Among many cells a ring alone is hard to find.
  const crowded = longest > 6 && marked.length > 0;
  const ringed = new Set(marked.map(String));
  const [ground, backgrounds, groups, rings] = [0, 1, 2, 3].map(() => shape(svg, "g", {}));
  /** @type {(layer: Element, x: number, y: number) => Element} */
  const at = (layer, x, y) => shape(layer, "g", { transform: `translate(${x} ${y})` });
  rows.forEach((row, y) => {
    row.forEach((symbol, x) => {
      square(at(ground, x, y), "ground", painter.sides.ground);
      if (symbol === ".") return;
      const group = at(groups, x, y);
      if (symbol === "?") return label(group, "?", 0.45).classList.add("any");
      const dimmed = crowded && !ringed.has(`${board.corner[0] + y},${board.corner[1] + x}`);
      const background = () => at(backgrounds, x, y);
      painter.paint({ symbol, group, background, dimmed, beside: (dx, dy) => rows[y + dy]?.[x + dx] ?? "" });
    });
  });
  for (const [row, col] of marked) {
    const [x, y] = [col - board.corner[1], row - board.corner[0]];
    if (rows[y]?.[x]) square(at(rings, x, y), "ring", painter.sides.ring);
  }
}
