// Draws the tiles of 2048 in the HTML report.
/* global PAINTERS, label, square */

PAINTERS.set("2048", {
  // A tile of more than six digits is written as a power, if it is one.
  pixels: (longest, widest) => Math.max(Math.min(60, 260 / longest), 32, 9.5 * Math.min(widest, 6)),
  sides: { ground: 0.9, ring: 0.9 },
  paint({ symbol, group }) {
    const power = Math.round(Math.log2(Number(symbol)));
    // A faulty engine can make a tile that is no power of two.
    const text = symbol.length > 6 && 1n << BigInt(power) === BigInt(symbol) ? `2^${power}` : symbol;
    group.classList.add("tile", power < 12 ? `power-${power}` : "high");
    group.setAttribute("style", `--power: ${power}`);
    square(group, "face", 0.9);
    label(group, text, Math.min(0.44, 1.2 / text.length));
  },
});
