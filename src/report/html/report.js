// The filter, and the address of the page. A user's text only ever goes into `textContent`.
"use strict";

/* global HAS_KEYS, startPlayer */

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

/** A replay is drawn when its card is first open, so that a long report loads quickly. */
function startPlayers() {
  for (const card of document.querySelectorAll("details")) {
    const start = () => {
      for (const player of card.open ? card.querySelectorAll("[data-replay]") : []) {
        if (player instanceof HTMLElement) startPlayer(card, player);
      }
    };
    card.addEventListener("toggle", start);
    start();
  }
}

/** The address holds an entry and the filter, as in `#ENTRY&q=words&hide=passed,skipped`. */
function startFilter() {
  const filter = find(document, "#filter", HTMLElement);
  const lost = find(document, "#lost", HTMLElement);
  const search = find(filter, "[type=search]", HTMLInputElement);
  const boxes = [...filter.querySelectorAll("input")].filter((input) => input !== search);
  const entries = [...document.querySelectorAll(".entry")].map((element) => {
    const [name, place] = [".name", ".place"].map((part) => element.querySelector(part)?.textContent);
    // The id, as `scn list` prints it, can be pasted too.
    const id = `${place?.replace(/:\d+$/, "")}::${name}`;
    return { element, words: `${id} ${place} ${element.getAttribute("data-words") ?? ""} `.normalize().toLowerCase() };
  });

  /** @type {(entry: string) => string} */
  function address(entry) {
    const hide = boxes.filter((box) => !box.checked).map((box) => box.value).join();
    const fields = String(new URLSearchParams(Object.entries({ q: search.value, hide }).filter(([, value]) => value)));
    return `#${entry}${fields && `&${fields}`}`;
  }

  /** @param {Element | null} linked Is shown whatever the filter says. */
  function apply(linked) {
    // A line number is matched whole, so that `a.scn:1` does not find line 10.
    const wanted = search.value.normalize().toLowerCase().split(/\s+/).map((word) => word.replace(/\.scn:\d+$/, "$& "));
    const hidden = boxes.filter((box) => !box.checked).map((box) => box.value);
    let shown = 0;
    for (const { element, words } of entries) {
      const fits = !hidden.includes(element.getAttribute("data-status") ?? "") && wanted.every((word) => words.includes(word));
      element.toggleAttribute("hidden", !fits && element !== linked);
      element.classList.toggle("linked", element === linked);
      element.querySelector(".link")?.setAttribute("href", address(element.id));
      shown += Number(fits || element === linked);
    }
    for (const section of document.querySelectorAll("section")) {
      section.hidden = Boolean(section.querySelector(".entry")) && !section.querySelector(".entry:not([hidden]), .left-out");
    }
    find(filter, "output", HTMLElement).textContent = shown === entries.length ? "" : `${shown} of ${entries.length} shown`;
  }

  function followAddress() {
    const [entry] = window.location.hash.slice(1).split("&");
    const fields = new URLSearchParams(window.location.hash);
    search.value = fields.get("q") ?? "";
    for (const box of boxes) box.checked = !fields.get("hide")?.split(",").includes(box.value);
    const linked = document.getElementById(entry);
    apply(linked);
    lost.hidden = !entry || linked !== null;
    if (!lost.hidden) window.scrollTo(0, 0);
    if (linked instanceof HTMLDetailsElement) linked.open = true;
    // Its replay is drawn first, or the page might still be too short to bring it to the top.
    linked?.dispatchEvent(new Event("toggle"));
    linked?.scrollIntoView();
  }

  filter.hidden = false;
  if (HAS_KEYS) search.placeholder += " ( / )";
  filter.addEventListener("input", () => {
    apply(null);
    lost.hidden = true;
    window.history.replaceState(null, "", address(""));
  });
  for (const event of ["hashchange", "pageshow"]) window.addEventListener(event, followAddress);
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target === search) return;
    event.preventDefault();
    search.focus();
  });
}

startPlayers();
if (document.querySelector("#filter")) startFilter();
