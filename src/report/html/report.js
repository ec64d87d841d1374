// The filter and the replays. A user's text only ever goes into `textContent`.
"use strict";

/* global drawBoard, rowsOf */

/**
 * @typedef {object} Replay
 * @property {string} game
 * @property {{tick: number, step: string, line: number | null, board: Board}[]} frames
 * @property {boolean} whole Whether the first frame is the set-up.
 * @property {Board | null} expected
 * @property {[number, number][]} marked Cells of the last frame.
 */

const PLAYER = `
  <div class="boards">
    <figure class="expected"><figcaption></figcaption><svg role="img"></svg></figure>
    <figure class="actual"><figcaption></figcaption><svg role="img"></svg></figure>
  </div>
  <div class="controls">
    <button type="button" class="back" aria-label="Step back">‹</button>
    <button type="button" class="play">Play</button>
    <button type="button" class="forward" aria-label="Step forward">›</button>
    <input type="range" min="0" aria-label="Step">
  </div>
  <p class="moment" aria-live="polite"></p>
  <p class="hint faint"></p>`;

/**
 * The first match, which the markup says is there.
 * @template {Element} T
 * @param {ParentNode} parent
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
function find(parent, selector, type) {
  const element = parent.querySelector(selector);
  if (element instanceof type) return element;
  throw new Error(`the report has no ${selector}`);
}

/** @type {(figure: HTMLElement, title: string, board: Board, game: string, marked: [number, number][]) => void} */
function showBoard(figure, title, board, game, marked) {
  const rows = rowsOf(board);
  const cropped = rows.length < board.size[0] || rows[0].length < board.size[1];
  const caption = cropped ? `${title} (part of ${board.size.join(" × ")})` : title;
  find(figure, "figcaption", HTMLElement).textContent = caption;
  const svg = find(figure, "svg", SVGSVGElement);
  svg.setAttribute("aria-label", `${title}: ${board.cells.replaceAll("/", " / ")}`);
  drawBoard(svg, board, game, marked);
}

/**
 * Turns the text of a replay into a player, which starts at the failure.
 * @param {HTMLElement} card
 * @param {HTMLElement} player
 */
function startPlayer(card, player) {
  /** @type {Replay} */
  const { game, frames, whole, expected, marked } = JSON.parse(player.dataset.replay ?? "");
  delete player.dataset.replay;
  player.innerHTML = PLAYER;
  const last = frames.length - 1;
  const slider = find(player, "input", HTMLInputElement);
  const play = find(player, ".play", HTMLButtonElement);
  let timer = 0;

  /** @param {number} wanted */
  function show(wanted) {
    const index = Math.min(Math.max(wanted, 0), last);
    const { tick, step, line, board } = frames[index];
    const title = index === last ? "Actual" : `Earlier, at tick ${tick}`;
    showBoard(find(player, ".actual", HTMLElement), title, board, game, index === last ? marked : []);
    const moment = `Tick ${tick} · ${step}${line ? ` (line ${line})` : ""}`;
    find(player, ".moment", HTMLElement).textContent = index === last ? `${moment} · stops here` : moment;
    slider.value = String(index);
    slider.setAttribute("aria-valuetext", moment);
    for (const item of card.querySelectorAll("li")) {
      item.classList.toggle("now", item.value === line && !item.classList.contains("used"));
    }
  }

  function pause() {
    window.clearInterval(timer);
    timer = 0;
    play.textContent = "Play";
  }

  /** @param {number} index */
  function go(index) {
    pause();
    show(index);
  }

  function toggle() {
    if (timer) return pause();
    if (slider.valueAsNumber === last) show(0);
    play.textContent = "Pause";
    timer = window.setInterval(
      () => {
        show(slider.valueAsNumber + 1);
        if (slider.valueAsNumber === last) pause();
      },
      Math.max(90, Math.min(650, 6000 / frames.length)),
    );
  }

  const figure = find(player, ".expected", HTMLElement);
  if (expected) showBoard(figure, "Expected", expected, game, marked);
  else figure.remove();
  slider.max = String(last);
  show(last);
  const rings = marked.length === 0 ? "" : `Rings mark the cells ${expected ? "that differ" : "in the check"}. `;
  const hint = find(player, ".hint", HTMLElement);
  hint.textContent = rings;
  if (last === 0) return find(player, ".controls", HTMLElement).remove();

  const start = whole ? "" : ` The replay begins at tick ${frames[0].tick}; scn trace shows all.`;
  hint.textContent += `← → step, Home and End jump.${start}`;
  play.addEventListener("click", toggle);
  slider.addEventListener("input", () => go(slider.valueAsNumber));
  find(player, ".back", HTMLElement).addEventListener("click", () => go(slider.valueAsNumber - 1));
  find(player, ".forward", HTMLElement).addEventListener("click", () => go(slider.valueAsNumber + 1));
  // A click on a board then gives the keys to this replay.
  player.tabIndex = -1;
  card.addEventListener("keydown", (event) => {
    const now = slider.valueAsNumber;
    const index = { ArrowLeft: now - 1, ArrowRight: now + 1, Home: 0, End: last }[event.key];
    // In the source the arrows scroll.
    const inSource = event.target instanceof HTMLOListElement;
    if (index === undefined || inSource || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    go(index);
  });
}

/** A replay is drawn when its card is first open, so that a long report loads quickly. */
function startPlayers() {
  for (const card of document.querySelectorAll("details")) {
    const start = () => {
      const player = card.querySelector("[data-replay]");
      if (card.open && player instanceof HTMLElement) startPlayer(card, player);
    };
    card.addEventListener("toggle", start);
    start();
  }
}

function startFilter() {
  const filter = find(document, "#filter", HTMLElement);
  const search = find(filter, "[type=search]", HTMLInputElement);
  const entries = [...document.querySelectorAll(".entry")].map((element) => {
    const [name, place] = [".name", ".place"].map((part) => element.querySelector(part)?.textContent);
    // The id, as `scn list` prints it, can be pasted too.
    const id = `${place?.replace(/:\d+$/, "")}::${name}`;
    return { element, words: `${id} ${element.getAttribute("data-words") ?? ""}`.toLowerCase() };
  });

  function apply() {
    const wanted = search.value.toLowerCase().split(/\s+/);
    const unticked = [...filter.querySelectorAll("[type=checkbox]:not(:checked)")];
    const hidden = unticked.map((box) => box.getAttribute("value"));
    let shown = 0;
    for (const { element, words } of entries) {
      const fits =
        !hidden.includes(element.getAttribute("data-status")) && wanted.every((word) => words.includes(word));
      element.toggleAttribute("hidden", !fits);
      shown += Number(fits);
    }
    for (const section of document.querySelectorAll("section")) {
      section.hidden = !section.querySelector(".entry:not([hidden]), .left-out");
    }
    find(filter, "output", HTMLElement).textContent =
      shown === entries.length ? "" : `${shown} of ${entries.length} shown`;
  }

  filter.hidden = false;
  filter.addEventListener("input", apply);
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target === search) return;
    event.preventDefault();
    search.focus();
  });
}

startPlayers();
startFilter();
