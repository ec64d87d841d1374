// Reads scenarios with the tokenizer of VS Code.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";

const project = (path) => `${import.meta.dirname}/../../${path}`;
const read = (path) => readFileSync(project(path), "utf8");

await oniguruma.loadWASM(
  readFileSync(project("grammar/vscode/node_modules/vscode-oniguruma/release/onig.wasm")),
);
const grammar = await new textmate.Registry({
  onigLib: Promise.resolve(oniguruma),
  loadGrammar: async () => JSON.parse(read("grammar/scn.tmLanguage.json")),
}).loadGrammar("source.scn");

/** Every token but the spaces, with its innermost scope, and how many blocks are left open. */
function tokenize(text) {
  let state = textmate.INITIAL;
  const tokens = text.split(/\r?\n/).flatMap((line, index) => {
    const result = grammar.tokenizeLine(line, state);
    state = result.ruleStack;
    return result.tokens.map(({ startIndex, endIndex, scopes }) => ({
      text: line.slice(startIndex, endIndex).trim(),
      scope: scopes.at(-1),
      line,
      number: index + 1,
    }));
  });
  return { tokens: tokens.filter((token) => token.text), open: state.depth - 1 };
}

/** The kinds of the tokens that start with `start`. */
function kinds(text, start) {
  const found = tokenize(text).tokens.filter((token) => token.text.startsWith(start));
  return found.map((token) => token.scope.split(".").slice(0, -1).join("."));
}

const [WALL, COMMENT] = ["constant.other.wall", "comment.line.number-sign"];

test("# is a wall in a map and a row, text in a string, and else a comment", () => {
  for (const [text, expected] of [
    ["map { H # } # }", [WALL, COMMENT]],
    ["MAP # why\n{\n  # H\n}\n# after", [COMMENT, WALL, COMMENT]],
    ["at 1 expect map {\n#H#\n}", [WALL, WALL]],
    ["board { # map {\n 2 2 # }\n}\n# after", [COMMENT, COMMENT, COMMENT]],
    ["examples { | a |\n  | H # | # why\n  # | H |\n}", [WALL, COMMENT, COMMENT]],
    ["tags map # why\n# more", [COMMENT, COMMENT]],
    ['scenario "map { \\" # 한글" { # why', ["string.quoted.double", COMMENT]],
    ["scenario “map { # ” {\n# why", [COMMENT]],
    ["expect map view at (1,1) { # } # why", [WALL, COMMENT]],
    ["let before = map # why\nlet seen = map view\n# more", [COMMENT, COMMENT]],
    ["map {\n H #\n tick 2 # the brace is missing", [WALL, COMMENT]],
  ]) {
    assert.deepEqual(kinds(text, "#"), expected, text);
  }
});

test("a word is set-up at the start of a statement, and a reading in a condition", () => {
  const text = "score 4\nexpect score == prev(score)";
  const reading = "variable.other.reading";
  assert.deepEqual(kinds(text, "score"), ["storage.type", reading, reading]);
});

test("declarations, their names and their uses have colours", () => {
  for (const [text, start, expected] of [
    ["reading body1: text # why", "body1", "variable.other.reading"],
    ["reading body1: text # why", "text", "support.type"],
    ["reading body1: text # why", "#", COMMENT],
    ["action dig(cell, number)", "dig", "entity.name.function"],
    ["action dig(cell, number)", "number", "support.type"],
    ['symbols ".#$o"', '".#$o"', "string.quoted.double"],
    ["symbols numbers", "numbers", "support.type"],
    ["layer mines: words", "mines", "variable.other.reading"],
    ["option holes: set of cell", "set", "support.type"],
    ["board mines { 1 }", "mines", "variable.other.reading"],
    ["expect 1 in queue", "in", "keyword.operator.word"],
    ["set health 7", "health", "variable.other.reading"],
    ['expect refused "no" do undo', "undo", "entity.name.function"],
    ["expect reward2 == 0.5", "reward2", "variable.other.declared"],
    ["expect reward2 == 0.5", "0.5", "constant.numeric"],
  ]) {
    assert.deepEqual(kinds(text, start), [expected], text);
  }
});

test("every keyword and reading of the language has a colour", () => {
  const names = (path, pattern) => [...read(path).matchAll(pattern)].map((match) => match[1]);
  const keywords = names("src/syntax/keywords.rs", /keyword\(\s*"(\w+)"/g);
  const readings = ["game2048", "snake", "declared"].flatMap((game) =>
    names(`src/games/${game}/state.rs`, /^ {4}\("(\w+)",/gm),
  );
  assert.ok(keywords.length > 20 && readings.length >= 20);
  for (const word of keywords) {
    assert.match(kinds(`${word} 1`, word)[0], /^(keyword|storage|entity)/, word);
  }
  for (const word of readings) {
    assert.deepEqual(kinds(`expect ${word}`, word), ["variable.other.reading"], word);
  }
});

test("in the bundled scenarios every word has a colour, and every # the right one", () => {
  const files = readdirSync(project("scenarios"), { recursive: true });
  const seen = { walls: 0, comments: 0 };
  for (const file of files.filter((name) => name.endsWith(".scn"))) {
    const { tokens, open } = tokenize(read(`scenarios/${file}`));
    assert.equal(open, 0, file);
    for (const { text, scope, line, number } of tokens) {
      const place = `${file}:${number}: ${text}`;
      assert.ok(!/^source|declared/.test(scope) || /^[\s{}(),]*$/.test(text), place);
      if (!text.startsWith("#") || scope.startsWith("string")) continue;
      // The comments there are prose or a lone #, and no word follows a wall but in a table.
      const rest = line.slice(line.indexOf("#"));
      const isComment = !/^\s*\|/.test(line) && (/\w\w/.test(rest) || line.trim() === "#");
      if (/^#/.test(line) || isComment) assert.equal(scope, `${COMMENT}.scn`, place);
      else assert.equal(scope, `${WALL}.scn`, place);
      seen[scope.startsWith("comment") ? "comments" : "walls"] += 1;
    }
  }
  assert.ok(seen.walls > 10 && seen.comments > 10, JSON.stringify(seen));
});
