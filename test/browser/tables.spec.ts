import AxeBuilder from "@axe-core/playwright";
import { expect, test } from "@playwright/test";
import { currentDocument, inspector, NEW_UID, openDocument, waitUntilChecked } from "./shell-helpers.ts";

test.use({ viewport: { width: 1366, height: 768 }, permissions: ["clipboard-read", "clipboard-write"] });

async function paste(page, text) {
  await page.evaluate((cells) => navigator.clipboard.writeText(cells), text);
  await page.keyboard.press("ControlOrMeta+V");
}

async function typeName(field, name) {
  await expect(field).toBeFocused();
  await field.fill(name);
  await field.press("Enter");
  await expect(field).not.toHaveAttribute("aria-busy", "true");
}

test("a designer makes an enum and a table, pastes and types its rows, and every use follows a rename", async ({
  page,
}) => {
  const say = { id: "say", type: "log", at: [300, 0], fields: { text: { expr: 'waves["bats"].count' } } };
  await openDocument(page, {
    cuewire: 2,
    graphs: [{ name: "main", nodes: [{ id: "go", type: "start", at: [0, 0] }, say], wires: [["go.out", "say.in"]] }],
  });
  const { keyboard } = page;
  await page.getByRole("tab", { name: "Project" }).click();
  await page.getByRole("button", { name: "New enum" }).click();
  await typeName(inspector(page).getByLabel("Enum name"), "Foe");
  await inspector(page).getByLabel("Value name").click();
  await typeName(inspector(page).getByLabel("Value name"), "bat");
  await inspector(page).getByRole("button", { name: "Add value" }).click();
  await typeName(inspector(page).getByLabel("Value name").last(), "ogre");
  await page.getByRole("button", { name: "New table" }).click();
  await typeName(inspector(page).getByLabel("Table name"), "waves");
  await inspector(page).getByRole("button", { name: "Edit the rows" }).click();

  const dialog = page.getByRole("dialog", { name: "Table waves" });
  const status = dialog.getByRole("status");
  const cell = (row, column) =>
    dialog
      .getByRole("row")
      .nth(row + 1)
      .getByRole("gridcell")
      .nth(column);
  const column = (index) => dialog.locator(`[role=gridcell][aria-colindex="${index + 1}"]`);
  await expect(dialog).toContainText("No rows yet");
  await paste(page, 'ID\tKind\tCount\tGap\tCry\r\nbats\tbat\t3\t0,5\t"Eek\neek"\r\nbrute\togre\t1\t2\t\r\n');
  await expect(dialog.getByRole("columnheader")).toHaveText(["id", "kind Foe", "count int", "gap float", "cry text"]);

  // A slip keeps the cell open, and Escape gives it up without closing the table.
  await cell(0, 2).click();
  await keyboard.type("4x\n");
  await expect(status).toHaveText('Its count must be a whole number, not "4x".');
  await keyboard.press("Escape");
  await expect(cell(0, 2)).toHaveText("3");
  await keyboard.type("4\n");
  await expect(cell(1, 2)).toBeFocused();
  await keyboard.type("7");
  await keyboard.press("Tab");
  await keyboard.type("1,25\n");
  await expect(column(3)).toHaveText(["0.5", "1.25"]);
  await cell(0, 2).click();
  await paste(page, "8\t2,5\r\n9\t3\r\n");
  await expect(column(3)).toHaveText(["2.5", "3"]);
  await keyboard.press("ControlOrMeta+Z");
  await expect(column(2)).toHaveText(["4", "7"]);
  await cell(1, 1).click();
  await paste(page, "bat\t5\noger\t6");
  await expect(status).toHaveText(
    'Nothing was pasted. Row "row3": The enum Foe has no value "oger". Did you mean "ogre"?',
  );
  await expect(column(2)).toHaveText(["4", "7"]);

  await dialog.getByRole("button", { name: "Row", exact: true }).click();
  await expect(dialog.getByRole("textbox", { name: "id" })).toBeFocused();
  await keyboard.type("bats\n");
  await expect(status).toContainText('"row3" keeps its id. The row "bats" of waves is used twice.');
  await keyboard.type("boss");
  await keyboard.press("Tab");
  await keyboard.press("Enter");
  await dialog.getByRole("combobox", { name: "kind" }).selectOption("ogre");
  await keyboard.press("Enter");
  await keyboard.press("Alt+ArrowUp");
  await expect(column(0)).toHaveText(["bats", "boss", "brute"]);
  await dialog.getByRole("button", { name: "Delete row" }).click();
  await expect(column(0)).toHaveText(["bats", "brute"]);
  await keyboard.press("ControlOrMeta+Z");
  await expect(column(1)).toHaveText(["bat", "ogre", "ogre"]);

  await cell(0, 0).dblclick();
  await keyboard.type("flock\n");
  await expect(cell(0, 0)).toHaveText("flock");
  await cell(0, 2).click();
  await dialog.getByLabel("Column name").click();
  await typeName(dialog.getByLabel("Column name"), "size");
  await cell(0, 3).click();
  await dialog.getByLabel("Column type").selectOption("int");
  await expect(dialog).toContainText('Row "flock": Its gap must be a whole number, not 0.5.');
  expect((await new AxeBuilder({ page }).include(".dialog").analyze()).violations).toEqual([]);
  await dialog.getByRole("button", { name: "Undo" }).click();
  await keyboard.press("Escape");
  await waitUntilChecked(page);

  const { enums, tables, graphs } = await currentDocument(page);
  expect(enums).toEqual([
    { name: "Foe", uid: NEW_UID, values: ["bat", "ogre"], uids: { bat: NEW_UID, ogre: NEW_UID } },
  ]);
  expect(tables[0].uids).toEqual({ kind: NEW_UID, size: NEW_UID, gap: NEW_UID, cry: NEW_UID });
  expect(tables[0].rows).toEqual([
    { id: "flock", uid: NEW_UID, kind: "bat", size: 4, gap: 0.5, cry: "Eek\neek" },
    { id: "boss", uid: NEW_UID, kind: "ogre" },
    { id: "brute", uid: NEW_UID, kind: "ogre", size: 7, gap: 1.25 },
  ]);
  expect(graphs[0].nodes[1].fields.text.expr).toBe('waves["flock"].size');
});

test("an enum or a row is chosen from a list, wherever it is given", async ({ page }) => {
  await openDocument(page, {
    cuewire: 2,
    enums: [{ name: "Mood", values: ["calm", "wary"] }],
    tables: [
      {
        name: "lines",
        columns: { en: "text" },
        rows: [
          { id: "hello", en: "Hi" },
          { id: "bye", en: "Bye" },
        ],
      },
    ],
    variables: [
      { name: "mood", type: "Mood" },
      { name: "temper", type: "Mood", per: "entity" },
    ],
    events: [{ name: "talk", args: { topic: "lines" } }],
    actions: [{ name: "say", args: { line: "lines" } }],
    scene: { props: [{ id: "guard", size: [64, 64, 64], values: { position: [100, 0, 32] } }] },
    graphs: [
      {
        name: "main",
        nodes: [
          { id: "heard", type: "on", at: [0, 0], fields: { event: "talk" } },
          { id: "answer", type: "do", at: [300, 0], fields: { action: "say" } },
          { id: "tell", type: "log", at: [300, 160], fields: { text: { expr: "`${topic.en} ${mood}`" } } },
        ],
        wires: [
          ["heard.out", "answer.in"],
          ["answer.out", "tell.in"],
        ],
      },
    ],
  });
  const choose = (within, name, option) => within.getByRole("combobox", { name, exact: true }).selectOption(option);
  await page.locator('[data-id="answer"] [data-field="line"]').click();
  await choose(page.getByRole("dialog"), "line", "bye");
  await page.keyboard.press("Escape");
  await page.getByRole("tab", { name: "Project" }).click();
  await page.getByRole("button", { name: /^mood/ }).click();
  await choose(inspector(page), "value", "wary");
  await waitUntilChecked(page);
  await page.keyboard.press("Escape");
  await page.keyboard.press("2");
  await choose(page, "topic of talk", "bye");
  await page.getByRole("button", { name: "talk", exact: true }).click();
  await expect(page.getByText("Bye wary").first()).toBeVisible();
  await page
    .getByRole("radio", { name: "Map" })
    .or(page.getByRole("button", { name: "Map", exact: true }))
    .first()
    .click();
  await page.getByRole("button", { name: /guard/ }).first().click();
  await choose(page.getByRole("group", { name: /Settings of/ }), "temper", "wary");

  const { variables, scene, graphs } = await currentDocument(page);
  expect([graphs[0].nodes[1].rows, variables[0].value, scene.props[0].values.temper]).toEqual([
    [{ id: "line", value: "bye" }],
    "wary",
    "wary",
  ]);
});
