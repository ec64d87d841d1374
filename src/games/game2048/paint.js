// Draws the tiles of 2048 in the HTML report.
/* global PAINTERS, label, square */

PAINTERS.set("2048", {
  pixels: (longest) => Math.min(60, Math.max(32, 260 / longest)),
  sides: { ground: 0.9, ring: 0.9 },
  paint({ symbol, group, dimmed }) {
    const power = Math.round(Math.log2(Number(symbol)));
    // A faulty engine can make a tile that is no power of two.
    const text = symbol.length > 6 && 1n << BigInt(power) === BigInt(symbol) ? `2^${power}` : symbol;
    group.classList.add("tile", `power-${Math.min(power, 12)}`);
    group.classList.toggle("pale", dimmed);
    square(group, "face", 0.9);
    label(group, text, Math.min(0.44, 1.08 / text.length));
  },
});
