// The replays: stepping through the frames, and moving the view over a large board.
"use strict";

/* global cellPixels, drawView, find */
/* exported HAS_KEYS, startPlayer */

/** @typedef {[number, number]} Pair A row and a column. */

/**
 * @typedef {object} Marks A whole picture.
 * @property {Pair} size
 * @property {string} marks For each mark, the number of cells passed over, and its symbol.
 * @property {boolean} likeNext Whether those cells are as in the next frame. If not, they are empty.
 * @property {boolean} partial Whether marks far from the failure are left out.
 * @property {string | null} heading
 * @property {Pair | null} hit
 * @property {[Pair, Pair] | null} part
 */

/**
 * @typedef {object} Frame
 * @property {number} tick
 * @property {string} step
 * @property {number | null} line
 * @property {Marks} picture
 * @property {(string | Marks | null)[]} readings A picture for a layer, and null if the engine gave none.
 * @property {Pair} followed The cell to keep in view.
 */

/**
 * @typedef {object} Replay
 * @property {string} game
 * @property {string[]} readings The names of each frame's readings.
 * @property {Frame[]} frames
 * @property {boolean} whole Whether the first frame is the set-up.
 * @property {{title: string, expected: Marks | null, marked: [Pair[], Pair[]]}[]} rows
 */

/**
 * @typedef {object} Panel One board on the page.
 * @property {HTMLElement} figure
 * @property {string} title
 * @property {"expected" | "actual" | "layer"} kind
 * @property {Marks[]} pictures One for each frame.
 * @property {number} pixels The size of a cell, before any zoom.
 * @property {Pair[]} marked
 * @property {Pair} centre The cell in the middle of its view.
 * @property {Pair} home Its centre at the failure.
 * @property {Pair} extent The rows and columns in its view.
 */

const PLAYER = `
  <div class="view controls">
    <button type="button" data-pan="0,-1" aria-label="Pan left">←</button>
    <button type="button" data-pan="-1,0" aria-label="Pan up">↑</button>
    <button type="button" data-pan="1,0" aria-label="Pan down">↓</button>
    <button type="button" data-pan="0,1" aria-label="Pan right">→</button>
    <button type="button" data-zoom="-1" aria-label="Zoom out">−</button>
    <button type="button" data-zoom="1" aria-label="Zoom in">+</button>
  </div>
  <div class="steps controls">
    <button type="button" class="back" aria-label="Step back">‹</button>
    <button type="button" class="play">Play</button>
    <button type="button" class="forward" aria-label="Step forward">›</button>
    <input type="range" min="0" aria-label="Step" autocomplete="off">
  </div>
  <p class="moment" aria-live="polite"></p>
  <dl class="readings" aria-label="Readings"></dl>
  <div class="boards layers"></div>
  <p class="hint faint"></p>`;

/** The most pixels that a board is high, and those that its row numbers take. */
const [HEIGHT, RULER] = [460, 40];
/** The view moves on when what it follows comes this near to its edge. */
const MARGIN = 2;
const HAS_KEYS = !window.matchMedia("(width < 40rem), (pointer: coarse)").matches;

/** @type {WeakMap<Marks, Map<number, string>>} */
const DECODED = new WeakMap();

/** @type {(pictures: Marks[], frame: number) => Map<number, string>} The symbols by their place in reading order. */
function symbolsOf(pictures, frame) {
  const picture = pictures[frame];
  const known = DECODED.get(picture);
  if (known) return known;
  const [words, symbols] = [picture.marks.split(" "), new Map(picture.likeNext ? symbolsOf(pictures, frame + 1) : [])];
  for (let at = 0, index = -1; at + 1 < words.length; at += 2) symbols.set((index += Number(words[at]) + 1), words[at + 1]);
  DECODED.set(picture, symbols);
  return symbols;
}

/** @type {(pictures: Marks[], frame: number) => Pair[]} The cells that are not as in the frame before. */
function changedCells(pictures, frame) {
  const [before, now] = [Math.max(frame - 1, 0), frame].map((it) => symbolsOf(pictures, it));
  const cols = pictures[frame].size[1];
  const changed = [...new Set([...before.keys(), ...now.keys()])].filter((at) => (before.get(at) ?? "") !== (now.get(at) ?? ""));
  return changed.map((at) => [Math.floor(at / cols) + 1, (at % cols) + 1]);
}

/** @type {(game: string, pictures: Marks[]) => number} The size of a cell, given pictures of the last frame. */
function pixelsFor(game, pictures) {
  const symbols = pictures.flatMap((it) => [...symbolsOf([it], 0).values()]);
  return cellPixels(game, Math.max(...pictures[0].size), symbols.reduce((most, it) => Math.max(most, it.length), 1));
}

/** @type {(value: number, least: number, most: number) => number} */
function clamp(value, least, most) {
  return Math.max(least, Math.min(value, most));
}

/** The boards of one replay, which pan and zoom together. */
class Boards {
  /**
   * @param {HTMLElement} player
   * @param {Replay} replay
   */
  constructor(player, replay) {
    this.player = player;
    this.replay = replay;
    this.index = replay.frames.length - 1;
    this.zoom = 1;
    const { picture, followed, readings } = replay.frames[this.index];
    this.pixels = pixelsFor(replay.game, [picture, ...replay.rows.flatMap((row) => row.expected ?? [])]);
    /** @type {Panel[]} */
    this.panels = [];
    /** @type {(row: Element, kind: Panel["kind"], title: string, pictures: Marks[], marked: Pair[]) => void} */
    const add = (row, kind, title, pictures, marked) => {
      const figure = row.appendChild(document.createElement("figure"));
      figure.className = kind;
      figure.innerHTML = `<figcaption></figcaption><svg role="img"></svg>`;
      const [home, pixels] = [marked[0] ?? followed, kind === "layer" ? pixelsFor("", pictures.slice(-1)) : this.pixels];
      this.panels.push({ figure, kind, title, pictures, pixels, marked, centre: home, home, extent: [1, 1] });
    };
    for (const { title, expected, marked } of replay.rows) {
      const row = player.insertBefore(document.createElement("div"), find(player, ".view", HTMLElement));
      row.className = "boards";
      if (expected) add(row, "expected", title, replay.frames.map(() => expected), marked[0]);
      add(row, "actual", "Actual", replay.frames.map((frame) => frame.picture), marked[1]);
    }
    readings.forEach((_, at) => {
      const pictures = replay.frames.map((frame) => frame.readings[at]).filter((it) => it !== null && typeof it === "object");
      if (pictures.length === replay.frames.length) add(find(player, ".layers", HTMLElement), "layer", replay.readings[at], pictures, []);
    });
    this.draw();
    // Places that fit into one view are shown in one.
    for (const panel of this.panels) {
      const row = this.panels.filter((other) => other.figure.parentElement === panel.figure.parentElement);
      const cells = row.flatMap((it) => it.marked);
      const spans = [0, 1].map((axis) => [Math.min, Math.max].map((pick) => pick(...cells.map((cell) => cell[axis]))));
      if (cells.length > 0 && spans.every(([least, most], axis) => most - least < panel.extent[axis])) {
        panel.centre = panel.home = [Math.ceil((spans[0][0] + spans[0][1]) / 2), Math.ceil((spans[1][0] + spans[1][1]) / 2)];
      }
    }
  }

  /** @type {(panel: Panel) => Pair} The first cell in view. */
  cornerOf(panel) {
    const { size } = panel.pictures[this.index];
    const [top, left] = [0, 1].map((axis) =>
      clamp(panel.centre[axis] - Math.floor(panel.extent[axis] / 2), 1, size[axis] - panel.extent[axis] + 1),
    );
    return [top, left];
  }

  draw() {
    const room = this.player.parentElement?.clientWidth ?? 0;
    const last = this.index === this.replay.frames.length - 1;
    let cropped = false;
    for (const panel of this.panels) {
      const [picture, pixels] = [panel.pictures[this.index], panel.pixels * this.zoom];
      const beside = room >= 600 && panel.figure.parentElement?.childElementCount === 2;
      const width = (beside ? room / 2 - 10 : room) - RULER;
      panel.extent = [clamp(Math.floor(HEIGHT / pixels), 1, picture.size[0]), clamp(Math.floor(width / pixels), 1, picture.size[1])];
      const corner = this.cornerOf(panel);
      const whole = String(panel.extent) === String(picture.size);
      cropped ||= !whole;
      const [isLayer, isEarlier] = [panel.kind === "layer", panel.kind === "actual" && !last];
      const marked = isLayer ? changedCells(panel.pictures, this.index) : isEarlier ? [] : panel.marked;
      const name = isEarlier ? `Earlier, at tick ${this.replay.frames[this.index].tick}` : panel.title;
      const title = isLayer && marked.length > 0 ? `${name}, ${marked.length} changed` : name;
      find(panel.figure, "figcaption", HTMLElement).textContent = whole ? title : `${title}, part of ${picture.size.join(" × ")}`;
      const [symbols, [rows, cols]] = [symbolsOf(panel.pictures, this.index), picture.size];
      /** @type {(row: number, col: number) => string | null} */
      const at = (row, col) =>
        row < 1 || col < 1 || row > rows || col > cols ? null : (symbols.get((row - 1) * cols + col - 1) ?? "");
      const svg = find(panel.figure, "svg", SVGSVGElement);
      const view = { ...picture, corner, extent: panel.extent, at };
      drawView(svg, view, isLayer ? "" : this.replay.game, marked, pixels);
      svg.setAttribute("aria-label", `${title}, from (${corner})`);
    }
    find(this.player, ".view", HTMLElement).hidden = !cropped && this.zoom === 1;
  }

  /** @param {number} index Of the frame to show. The views follow the game, and end where they began. */
  show(index) {
    const moved = index !== this.index;
    this.index = index;
    for (const panel of moved ? this.panels : []) {
      if (index === this.replay.frames.length - 1) panel.centre = panel.home;
      else if (panel.kind !== "expected") this.follow(panel, this.replay.frames[index].followed);
    }
    this.draw();
  }

  /** @type {(panel: Panel, cell: Pair) => void} */
  follow(panel, cell) {
    const corner = this.cornerOf(panel);
    const [row, col] = cell.map((at, axis) => {
      const inside = at >= corner[axis] + MARGIN && at < corner[axis] + panel.extent[axis] - MARGIN;
      return inside ? panel.centre[axis] : at;
    });
    panel.centre = [row, col];
  }

  /** @param {Pair} cell */
  centre(cell) {
    for (const panel of this.panels) panel.centre = cell;
  }

  /** @param {number[]} cells How many rows and columns every view moves. */
  pan(cells) {
    for (const panel of this.panels) {
      const corner = this.cornerOf(panel);
      const [row, col] = [0, 1].map((axis) => corner[axis] + Math.floor(panel.extent[axis] / 2) + cells[axis]);
      panel.centre = [row, col];
    }
    this.draw();
  }

  /** @param {number[]} way Moves every view by a third of the first one. */
  nudge(way) {
    this.pan(way.map((sign, axis) => sign * Math.ceil(this.panels[0].extent[axis] / 3)));
  }

  /** A mouse drags the boards. A finger has the buttons, so that it can still scroll the page. */
  followMouse() {
    /** @type {number[] | null} */
    let from = null;
    this.player.addEventListener("pointerdown", (event) => {
      from = event.pointerType === "mouse" && event.target instanceof SVGElement ? [event.clientY, event.clientX] : null;
    });
    this.player.addEventListener("pointermove", (event) => {
      if (!from || event.buttons !== 1) return;
      const pixels = this.pixels * this.zoom;
      const cells = [from[0] - event.clientY, from[1] - event.clientX].map((it) => Math.trunc(it / pixels));
      from = from.map((it, axis) => it - cells[axis] * pixels);
      if (cells.some(Boolean)) this.pan(cells);
    });
  }
}

/**
 * Fills `list` with the readings of a frame, but for its layers. One that has changed shows its old value too.
 * @type {(list: HTMLElement, replay: Replay, index: number) => void}
 */
function showReadings(list, { readings, frames }, index) {
  const items = readings.flatMap((name, at) => {
    const values = frames.map((frame) => frame.readings[at] ?? "not given");
    if (!values.every((it) => typeof it === "string")) return [];
    const [before, now] = [values[Math.max(index - 1, 0)], values[index]];
    const item = document.createElement("div");
    item.appendChild(document.createElement("dt")).textContent = name;
    item.appendChild(document.createElement("dd")).textContent = before === now ? now : `${before} → ${now}`;
    item.classList.toggle("changed", before !== now);
    // By all frames, so that a reading keeps its place from step to step.
    item.classList.toggle("long", values.some((it) => it.length > 16));
    return item;
  });
  list.replaceChildren(...items);
}

/**
 * Turns the text of a replay into a player, which starts at the failure.
 * @param {HTMLElement} card
 * @param {HTMLElement} player
 */
function startPlayer(card, player) {
  /** @type {Replay} */
  const replay = JSON.parse(player.dataset.replay ?? "");
  delete player.dataset.replay;
  player.innerHTML = PLAYER;
  const { frames, whole, rows } = replay;
  const [boards, last] = [new Boards(player, replay), frames.length - 1];
  const slider = find(player, "input", HTMLInputElement);
  const play = find(player, ".play", HTMLButtonElement);
  let timer = 0;

  /** @param {number} wanted */
  function show(wanted) {
    boards.show(clamp(wanted, 0, last));
    const { tick, step, line } = frames[boards.index];
    const moment = `Tick ${tick} · ${step}${line ? ` (line ${line})` : ""}`;
    find(player, ".moment", HTMLElement).textContent = boards.index === last ? `${moment} · stops here` : moment;
    showReadings(find(player, ".readings", HTMLElement), replay, boards.index);
    slider.value = String(boards.index);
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
    if (boards.index === last) show(0);
    play.textContent = "Pause";
    const next = () => (boards.index + 1 < last ? show(boards.index + 1) : go(last));
    timer = window.setInterval(next, clamp(6000 / frames.length, 90, 650));
  }

  slider.max = String(last);
  show(last);
  find(player, ".steps", HTMLElement).hidden = last === 0;
  const pans = HAS_KEYS ? "Drag a board, or hold Shift with the arrow keys, to pan." : "The arrow buttons pan.";
  const hints = [
    rows.some((row) => row.marked[1].length > 0) && "Rings mark the cells that a check is about.",
    frames[last].picture.hit && "A cross marks what the head ran into.",
    last > 0 && HAS_KEYS && "← → step, Home and End jump.",
    !find(player, ".view", HTMLElement).hidden && pans,
    !whole && `The replay begins at tick ${frames[0].tick}; scn trace shows all.`,
    frames[last].picture.partial && "The board is crowded, so only the cells near the failure are in this file.",
  ];
  find(player, ".hint", HTMLElement).textContent = hints.filter(Boolean).join(" ");

  play.addEventListener("click", toggle);
  slider.addEventListener("input", () => go(slider.valueAsNumber));
  find(player, ".back", HTMLElement).addEventListener("click", () => go(boards.index - 1));
  find(player, ".forward", HTMLElement).addEventListener("click", () => go(boards.index + 1));
  window.addEventListener("resize", () => card.hasAttribute("open") && boards.draw());
  boards.followMouse();

  const isFirst = card.querySelector(".replay") === player;
  for (const button of [...player.querySelectorAll("button"), ...(isFirst ? card.querySelectorAll("button") : [])]) {
    const { pan, zoom, cell } = button.dataset;
    if (!pan && !zoom && !cell) continue;
    if (!cell && !player.contains(button)) continue;
    button.disabled = false;
    button.onclick = () => {
      const [row, col] = (pan ?? cell ?? "").split(",").map(Number);
      if (pan) return boards.nudge([row, col]);
      if (zoom) boards.zoom = clamp(boards.zoom * 2 ** (Number(zoom) / 2), 0.25, 4);
      if (!cell) return boards.draw();
      go(last);
      boards.centre([row, col]);
      boards.draw();
      player.scrollIntoView({ block: "nearest" });
    };
  }

  // A click anywhere on the card then gives the keys to its replay.
  find(card, ".inside", HTMLElement).tabIndex = player.tabIndex = -1;
  card.addEventListener("keydown", (event) => {
    const target = event.target instanceof Element ? event.target : card;
    const mine = (target.closest(".replay") ?? card.querySelector(".replay")) === player;
    const scrolls = target.matches(".source, pre") && target.scrollWidth > target.clientWidth;
    if (!mine || scrolls || event.altKey || event.ctrlKey || event.metaKey) return;
    const way = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] }[event.key];
    const index = { ArrowLeft: boards.index - 1, ArrowRight: boards.index + 1, Home: 0, End: last }[event.key];
    if (event.shiftKey ? !way : index === undefined) return;
    event.preventDefault();
    if (event.shiftKey && way) boards.nudge(way);
    else go(index ?? last);
  });
}
