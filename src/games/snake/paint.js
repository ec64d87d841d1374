// Draws the snake, apples and walls in the HTML report.
/* global PAINTERS, shape, square */

PAINTERS.set("snake", {
  pixels: (longest) => Math.min(44, Math.max(18, 280 / longest)),
  sides: { ground: 0.94, ring: 0.98 },
  paint({ symbol, group, background, beside, heading }) {
    /** @type {Record<string, [number, number]>} */
    const arrows = { "^": [0, -1], v: [0, 1], "<": [-1, 0], ">": [1, 0] };
    if (symbol in arrows) {
      const [x, y] = arrows[symbol];
      const transform = `rotate(${(Math.atan2(y, x) * 180) / Math.PI})`;
      // A piece reaches into the next one, or to the edge of its cell if the next is not beside it.
      const width = /[\^v<>H]/.test(beside(x, y)) ? 1 : 0.5;
      const piece = shape(background(), "g", { transform });
      shape(piece, "circle", { class: "snake", r: 0.33 });
      shape(piece, "rect", { class: "snake", x: 0, y: -0.33, width, height: 0.66 });
      shape(group, "path", { class: "chevron", d: "M-.07-.14l.14.14l-.14.14", transform });
    } else if (symbol === "H") {
      // An expected picture has no heading, so there the eyes look the way that the neck points.
      const facing = { up: "^", down: "v", left: "<", right: ">" }[heading ?? ""];
      const neck = Object.entries(arrows).find(([arrow, [x, y]]) => beside(-x, -y) === arrow)?.[1];
      const [x, y] = facing ? arrows[facing] : (neck ?? [0, 0]);
      shape(group, "circle", { class: "head", r: 0.43 });
      for (const side of [-0.18, 0.18]) {
        const [cx, cy] = x || y ? [0.13 * x + side * y, 0.13 * y + side * x] : [side, -0.06];
        shape(group, "circle", { class: "eye", cx, cy, r: 0.12 });
        shape(group, "circle", { class: "pupil", cx: cx + 0.04 * x, cy: cy + 0.04 * y, r: 0.06 });
      }
    } else if (symbol === "A") {
      shape(group, "circle", { class: "apple", cy: 0.06, r: 0.3 });
      shape(group, "path", { class: "leaf", d: "M0-.2q0-.24.24-.24q0 .24-.24.24" });
    } else if (symbol === "#") {
      square(group, "wall", 0.94);
      shape(group, "path", { class: "mortar", d: "M-.47-.16h.94M-.47.16h.94M0-.47v.31M0 .16v.31M-.24-.16v.32M.24-.16v.32" });
    } else if (symbol === "o") {
      shape(group, "circle", { class: "snake", r: 0.33 });
    }
  },
});
