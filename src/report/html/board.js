// Draws a board as SVG. One unit of its coordinates is one cell.
"use strict";

/* exported cellPixels, drawBoard, drawView */

/**
 * The part of a picture that is in view.
 * @typedef {object} Board
 * @property {[number, number]} size Rows and columns of the whole picture.
 * @property {[number, number]} corner The first cell in view.
 * @property {string} cells As a scenario would draw them, with `/` between the rows.
 */

/**
 * The part of a picture that is in view, with a way to look past its edges.
 * @typedef {object} View
 * @property {[number, number]} size
 * @property {[number, number]} corner
 * @property {[number, number]} extent The rows and columns in view.
 * @property {(row: number, col: number) => string | null} at A symbol, "" if the cell is empty, or null off the board.
 * @property {string | null} [heading] The way that the player faces.
 * @property {[number, number] | null} [hit] What the player ran into, which may lie just off the board.
 * @property {[[number, number], [number, number]] | null} [part] The corners of a fitted scenario.
 */

/**
 * A cell for a painter to draw. It is not empty, and no `?`.
 * @typedef {object} Cell
 * @property {string} symbol
 * @property {(x: number, y: number) => string} beside The symbol at that offset, or "" if there is none.
 * @property {Element} group Where to draw, with the cell's centre as the origin.
 * @property {() => Element} background The same, but below the `group` of every cell.
 * @property {string | null | undefined} heading The way that the player faces, if that is known.
 */

/**
 * How the boards of one game look.
 * @typedef {object} Painter
 * @property {(longest: number, widest: number) => number} pixels The size of a cell, given the board's longer side and its longest symbol.
 * @property {{ground: number, ring: number}} sides Of the square under a cell and of its ring.
 * @property {(cell: Cell) => void} paint
 */

/** @type {Map<string, Painter>} By the game's name. Each game's `paint.js` adds its own. */
const PAINTERS = new Map();

/** @type {Painter} For a game that has no painter. */
const PLAIN = {
  pixels: (longest, widest) => Math.max(Math.min(48, 280 / longest), 24, 9.5 * widest),
  sides: { ground: 0.94, ring: 0.98 },
  paint: ({ group, symbol }) => label(group, symbol, Math.min(0.55, 1.2 / symbol.length)).classList.add("symbol"),
};

/** @type {(game: string, longest: number, widest: number) => number} The size at which a cell can be read. */
function cellPixels(game, longest, widest) {
  return (PAINTERS.get(game) ?? PLAIN).pixels(longest, widest);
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
 * The row and column numbers, in letters of the given `size`. Where they would touch, some are left out.
 * @type {(svg: Element, view: View, size: number) => void}
 */
function drawRulers(svg, { corner: [top, left], extent: [height, width] }, size) {
  const ruler = shape(svg, "g", { class: "ruler" });
  const [down, across] = [1.2, 0.9 * String(left + width).length].map((room) => Math.ceil(room * size));
  for (let y = 0; y < height; y++) {
    if ((top + y) % down === 0) label(ruler, `${top + y}`, size, -0.5 - size / 2, y).classList.add("of-row");
  }
  for (let x = 0; x < width; x++) if ((left + x) % across === 0) label(ruler, `${left + x}`, size, x, -0.5 - size);
}

/**
 * Fills `svg` with `view`, and rings the `marked` cells.
 * @type {(svg: SVGSVGElement, view: View, game: string, marked: [number, number][], pixels: number) => void}
 */
function drawView(svg, view, game, marked, pixels) {
  const painter = PAINTERS.get(game) ?? PLAIN;
  const { corner: [row, col], extent: [height, width], heading, hit, part } = view;
  const letters = 11 / pixels;
  const [left, top] = [letters * (0.65 * String(view.size[0]).length + 1), letters * 1.8];
  svg.replaceChildren();
  svg.setAttribute("viewBox", [-0.5 - left, -0.5 - top, width + left + 0.25, height + top + 0.25].join(" "));
  svg.setAttribute("width", String((width + left + 0.25) * pixels));
  drawRulers(svg, view, letters);

  // The cells just outside are painted too, and clipped, so that what runs on past the edge reaches it.
  const clipped = shape(svg, "svg", { x: -0.5, y: -0.5, width, height, viewBox: `-0.5 -0.5 ${width} ${height}` });
  const [ground, backgrounds, groups] = [0, 1, 2].map(() => shape(clipped, "g", {}));
  const signs = shape(svg, "g", {});
  /** @type {(layer: Element, x: number, y: number) => Element} */
  const at = (layer, x, y) => shape(layer, "g", { transform: `translate(${x} ${y})` });
  for (let y = -1; y <= height; y++) {
    for (let x = -1; x <= width; x++) {
      const symbol = view.at(row + y, col + x);
      if (symbol === null) continue;
      const outside = part && [row + y, col + x].some((it, axis) => it < part[0][axis] || it > part[1][axis]);
      square(at(ground, x, y), outside ? "ground outside" : "ground", painter.sides.ground);
      /** @type {(dx: number, dy: number) => string} */
      const beside = (dx, dy) => view.at(row + y + dy, col + x + dx) ?? "";
      if (symbol === "?") label(at(groups, x, y), "?", 0.45).classList.add("any");
      else if (symbol) painter.paint({ symbol, group: at(groups, x, y), background: () => at(backgrounds, x, y), heading, beside });
    }
  }
  for (const [y, x] of marked.map((cell) => [cell[0] - row, cell[1] - col])) {
    if (x < 0 || y < 0 || x >= width || y >= height) continue;
    for (const kind of ["halo", "ring"]) square(at(signs, x, y), kind, painter.sides.ring + 4 / pixels);
  }
  // A cell off the board is marked on the edge.
  const [y, x] = hit?.map((it, axis) => Math.max(0.5, Math.min(it, view.size[axis] + 0.5)) - view.corner[axis]) ?? [-1, -1];
  if (x > -1 && y > -1 && x < width && y < height) {
    for (const kind of ["halo", "hit"]) shape(at(signs, x, y), "path", { class: kind, d: "M-.2-.2l.4.4m0-.4l-.4.4" });
  }
}

/**
 * Fills `svg` with a board that is given as text.
 * @type {(svg: SVGSVGElement, board: Board, game: string, marked: [number, number][]) => void}
 */
function drawBoard(svg, { size, corner, cells }, game, marked) {
  const rows = cells.split("/").map((row) => row.split(" "));
  /** @type {View["at"]} */
  const at = (row, col) => rows[row - corner[0]]?.[col - corner[1]]?.replace(/^\.$/, "") ?? null;
  const pixels = cellPixels(game, Math.max(rows.length, rows[0].length), Math.max(...rows.flat().map((it) => it.length)));
  drawView(svg, { size, corner, extent: [rows.length, rows[0].length], at }, game, marked, pixels);
}
