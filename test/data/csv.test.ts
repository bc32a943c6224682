import fc from "fast-check";
import { expect, test } from "vitest";
import { cellText, readCell } from "../../src/document/cell-text.ts";
import { readCsv } from "../../src/document/csv.ts";
import { DataTypes } from "../../src/document/data-types.ts";
import { formatCause } from "../../src/document/diagnostics.ts";
import { DATA } from "./game.ts";

const data = new DataTypes(DATA);
const COLUMNS = { mood: "Mood", hitPoints: "int", gap: "float", line: "text" };

function read(text, columns = COLUMNS) {
  try {
    return readCsv(Buffer.from(text), { name: "foes", columns }, data);
  } catch (thrown) {
    return thrown.diagnostics.map(formatCause);
  }
}

const ROWS = [
  { id: "bat", mood: "wary", hitPoints: 1200, gap: 0.5, line: 'Eek, "é";\nyes' },
  { id: "ogre", mood: "all out", hitPoints: -1, gap: 1.125 },
];
const LINE = '"Eek, ""é"";\nyes"';
const PLAIN = `id,mood,hitPoints,gap,line\nbat,wary,1200,0.5,${LINE}\nogre,all out,-1,1.125,\n`;
const GERMAN = `id;mood;hitPoints;gap;line\nbat;wary;1.200;0,5;${LINE}\nogre;all out;-1;1,125;\n`;

test.each([
  ["plain", PLAIN],
  ["a byte-order mark and Windows line ends", `\ufeff${PLAIN.replaceAll("\n", "\r\n")}`],
  ["semicolons and decimal commas", GERMAN],
  ["sep=;", `sep=;\r\n${GERMAN}`],
  ["a title and empty rows", `Foes, by id;;;;\n;;;;\n\n${GERMAN.replace("ogre", ";;;;\n\nogre")};;;;\n`],
  ["decimal commas in quotes", PLAIN.replace("0.5", '"0,5"').replace("1.125", '"1,125"')],
  ["thousands", PLAIN.replace("1200", '"1,200"')],
  [
    "tabs, notes and other headings",
    `Note\t ID\tGap\tHit points\tLine\tMood\nx\tbat\t.5\t1 200\t${LINE}\twary\ny\togre\t1.125\t−1\t\tall out\nsum`,
  ],
])("%s gives the same table", (_name, text) => {
  expect(read(text)).toEqual(ROWS);
});

test.each([
  [
    PLAIN.replace("wary", "wray"),
    'line 2, column 2, row "bat": The enum Mood has no value "wray". Did you mean "wary"?',
  ],
  [PLAIN.replace("wary", ""), 'line 2, column 2, row "bat": It has no mood. Choose a value of Mood.'],
  [PLAIN.replace("-1", "1.5"), 'line 3, column 3, row "ogre": Its hitPoints must be a whole number, not "1.5".'],
  [
    `Title\n\n${PLAIN.replace("0.5", "50%")}`,
    'line 4, column 4, row "bat": Its gap must be a finite number, not "50%".',
  ],
  [
    PLAIN.replace("0.5", "2").replace("1.125", '"1,125"'),
    'line 3, column 4, row "ogre": "1,125" could be 1125 or 1.125.',
  ],
  [PLAIN.replace("0.5", "0,5"), 'line 2, column 6, row "bat": The row has more cells than there are headings.'],
  [PLAIN.replace("ogre", "bat"), 'line 3, column 1, row "bat": Line 2 has this id too.'],
  [PLAIN.replace("ogre", ""), "line 3, column 1: The row has no id."],
  [PLAIN.replace("gap", "gapp"), 'line 1, column 4: No column is headed "gap". Is "gapp" misspelt?'],
  [PLAIN.replace("line", "line,gap"), 'line 1, column 6: Two columns are headed "gap".'],
  [PLAIN.replace("all out", '"all out'), "line 3, column 1: A cell's quotes do not close properly."],
  [Buffer.from(PLAIN, "latin1"), "The file is not UTF-8 text."],
])("a mistake is told with its row and its cause: %#", (text, message) => {
  expect(read(text)).toEqual([expect.stringContaining(message)]);
});

test("cells hold flags, vectors, colours, lists and rows, and a uid column gives identities", () => {
  const columns = { on: "bool", at: "vec3", tint: "color", tags: "text[]", odds: "float[]", next: "waves" };
  expect(
    read(
      'id;uid;on;at;tint;tags;odds;next\na;k1;WAHR;(1,5 2 3);#f80;x, y z;"0,5; 2";ogre\nb;;no;;;"[""x,y""]";;bats',
      columns,
    ),
  ).toEqual([
    { id: "a", uid: "k1", on: true, at: [1.5, 2, 3], tint: "#f80", tags: ["x", "y z"], odds: [0.5, 2], next: "ogre" },
    { id: "b", on: false, tags: ["x,y"], next: "bats" },
  ]);
});

test("a cell's text reads back as its value", () => {
  const number = fc.double({ noNaN: true, noDefaultInfinity: true }).map((n) => n + 0);
  const vec3 = fc.tuple(number, number, number);
  const values = {
    float: number,
    int: fc.maxSafeInteger(),
    bool: fc.boolean(),
    vec3,
    Mood: fc.constantFrom(...DATA.enums[0].values),
  };
  for (const [type, value] of Object.entries(values))
    fc.assert(
      fc.property(value, (given) => {
        expect(readCell(data, type, cellText(given), "It")).toEqual(given);
      }),
      { seed: 3 },
    );
  for (const [type, value] of Object.entries({ ...values, text: fc.string() }))
    fc.assert(
      fc.property(fc.array(value, { minLength: 1 }), (given) => {
        expect(readCell(data, `${type}[]`, cellText(given), "It")).toEqual(given);
      }),
      { seed: 3 },
    );
});
