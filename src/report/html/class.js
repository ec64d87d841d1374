// Draws the replays on the page of a class. Without it, each board stays as text.
/* global drawBoard */

for (const text of document.querySelectorAll("pre[data-still]")) {
  /** @type {{game: string, board: Board, marked: [number, number][]}} */
  const { game, board, marked } = JSON.parse(text.getAttribute("data-still") ?? "");
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  svg.setAttribute("role", "img");
  svg.setAttribute("aria-label", board.cells.replaceAll("/", ", "));
  drawBoard(svg, board, game, marked);
  text.replaceWith(svg);
}
