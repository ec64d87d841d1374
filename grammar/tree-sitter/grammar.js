// The tokens of a .scn file, for editors that colour with tree-sitter alone. `../scn.pest` is the
// syntax: this knows just enough to find the keywords, and to tell what a `#` is.

// Nearly all beyond ASCII counts as a letter. With `\p{L}` the parser takes minutes to compile.
const LETTER = "A-Za-z\u00d8-\u1fff\u3001-\ufefe";
const WORD = `[${LETTER}][${LETTER}0-9_]*`;

/** @type {(rules: GrammarSymbols<string>, words: string) => Rule} */
const keyword = ($, words) => alias(new RustRegex(`(?i)${words}`), $.keyword);

module.exports = grammar({
  name: "scn",
  extras: () => [/[ \t\u00a0\u2000-\u200b\u202f\u205f\u2060\u3000\ufeff]/],
  rules: {
    file: ($) => seq(repeat(choice(seq(optional($._statement), $._end), $._row)), optional($._statement)),
    _end: ($) => choice($.comment, $._break, "{", "}"),

    // The first word of a statement is its keyword, so no list of them is kept here.
    _statement: ($) =>
      choice(
        seq(keyword($, "tags|given|setup|game"), repeat(choice($.name, ","))),
        seq(keyword($, "rule"), repeat(choice($.number, $.name, $.column, ","))),
        seq(keyword($, "action|reading|option|layer"), repeat(choice(keyword($, "list|set|of|numbers|words"), alias($.word, $.name), $.number, $.string, "..", $._sign))),
        seq(keyword($, "symmetric"), optional(keyword($, "rotations|left-right|up-down"))),
        seq(keyword($, "let"), alias($.word, $.name), "=", repeat(choice($._kept, $.word))),
        seq(choice($._value, alias($.word, $.keyword)), repeat(choice($._value, $.word))),
      ),
    // After a sign, `board` and `map` are values, and no picture follows.
    _kept: ($) => choice(keyword($, "and|or|not|in|prev|board|map"), $.number, $.string, $.column, $._sign),
    _value: ($) =>
      choice(
        keyword($, "expect|refused|of|until|at|and|or|not|in|prev|body|move|tick|place|x|numbers|words"),
        prec.right(seq(choice("==", "!=", "("), optional(keyword($, "board|map")))),
        seq(keyword($, "do"), alias($.word, $.name)),
        seq(keyword($, "map"), $._map),
        seq(keyword($, "board|input"), $._board),
        $.number,
        $.string,
        $.column,
        $._sign,
      ),

    _map: ($) => choice(keyword($, "new|random"), $.string, $._compared, seq(optional($.word), optional($._lead), "{", repeat($._map_cell), "}")),
    _compared: ($) => prec.right(seq(optional($.word), choice("==", "!="), optional(keyword($, "board|map")))),
    _board: ($) =>
      choice(keyword($, "new|random"), $.string, $._compared, seq(optional($.word), optional($._lead), "{", repeat($._board_cell), "}")),
    _lead: ($) => repeat1(choice(keyword($, "at"), $.number, $.column, "(", ",", ")", $.comment, $._break)),
    _map_cell: ($) =>
      choice($._gap, $.column, alias(/\d/, $.number), alias(RegExp(`[${LETTER}]`), $.name), alias(/[^\s{}]/, $.symbol)),
    _board_cell: ($) =>
      choice($._gap, $.column, $.comment, alias(/-?\d+/, $.number), alias(RegExp(`[${LETTER}]+`), $.name), alias(/[?_]/, $.symbol)),
    _gap: ($) => choice($._break, ".", "/", ","),

    _row: ($) => seq("|", repeat(seq(optional($._cell), "|")), $._row_end),
    // A `#` with a bar after it is a cell.
    _row_end: ($) => choice(alias(/#[^|\r\n]*[\r\n]/, $.comment), $._break, "}"),
    _cell: ($) =>
      choice(".", alias(/-?\d+/, $.number), alias(RegExp(`[${LETTER}]+`), $.name), alias(/[^\s|]([^|\r\n]*[^\s|])?/, $.symbol)),

    comment: () => /#[^\r\n]*/,
    string: () => /"([^"\\\r\n]|\\[^\r\n])*"|[“”][^”\r\n]*”/,
    number: () => /\d+(\.\d+)?([eE][-+]?\d+)?/,
    column: () => RegExp(`[$]${WORD}`),
    word: () => RegExp(WORD),
    name: () => RegExp(`[${LETTER}0-9_-]+`),
    _sign: () => /[-+*/%=!<>(),:_×]|\[|\]/,
    _break: () => /[\r\n]/,
  },
});
