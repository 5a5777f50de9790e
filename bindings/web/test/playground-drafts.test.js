// The playground loses no work.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { SQUARES, cells, example, field, open, pageTest, press, run, sees, tab, url, write } from "./page.js";

/** A link in the first format, which had no dialects. */
const OLD_LINK =
  "#1.ZY7RCsIwDEV_JRQGCt3Azaeh0_9QH0aXaUG6kqZuY-zfTX1THxI4N7mXu6gwRDKoatVHZ4q04MyjNbjJphoYXRjocJr6qmy2kDffCixXB5DNcISWLD-Ktut6yCYtAz_u9EnIkVwy_B1XpZW3Hp_WpTZ5bgKK9LI4ClJ0AuiYZqFPP2Fu6Y4sgvFR0DofOaj6oqoUKqV2GkoNe3Vb3w";

async function makeWork(page) {
  await write(page, `// mine\n${SQUARES}`);
  await page.getByLabel("Pipeline").fill("--cse");
  await tab(page, "Run");
  await field(page, "%x").fill("iota");
}

async function seesWork(page) {
  await sees(page, "#editor", "// mine");
  assert.equal(await page.getByLabel("Pipeline").inputValue(), "--cse");
  assert.equal(await field(page, "%x").inputValue(), "iota");
}

pageTest("after an example, Back, the notice and Drafts each lead to the work", async (page) => {
  const leave = async () => {
    await example(page, "Lowering loops: primes");
    await sees(page, "#notice", "kept under Drafts");
  };
  await makeWork(page);
  await leave();
  await page.goBack();
  await seesWork(page);
  await leave();
  await press(page, "Go back");
  await seesWork(page);

  await leave();
  await page.waitForURL(/#1\./);
  await page.reload();
  await sees(page, "#passes", "lower-affine");
  await press(page, "Drafts");
  await page.click(".choice");
  assert.equal(await page.locator(".draft").count(), 1);
  await seesWork(page);
});

pageTest("a new tab starts with the latest draft, and both tabs' edits are kept", async (page) => {
  await makeWork(page);
  await page.reload();
  await seesWork(page);
  const other = await page.context().newPage();
  await other.goto(url);
  await seesWork(other);
  await write(other, "func.func private @there()");
  await sees(other, "#entry:empty");
  await write(page, "func.func private @here()");
  await press(page, "Drafts");
  await sees(page, ".draft", "@there");
  await sees(page, ".draft", "@here");

  await page.locator(".draft", { hasText: "@there" }).getByText("Delete").click();
  await page.locator(".draft", { hasText: "@there" }).waitFor({ state: "detached" });
  await page.reload();
  await press(page, "Drafts");
  await sees(page, ".draft", "@here");
  assert.equal(await page.locator(".draft").count(), 1);
});

pageTest("an old link opens, and undo does not empty it", async (page) => {
  await page.goto("about:blank");
  await page.goto(url + OLD_LINK);
  await sees(page, "#inputs", "%x");
  await page.getByLabel("MLIR source").focus();
  await page.keyboard.press("ControlOrMeta+z");
  await page.reload();
  await sees(page, "#inputs", "%x");
  await run(page);
  assert.deepEqual(await cells(page), ["2", "4", "8"]);
});

pageTest("a source that is too large for a link outlasts a reload", async (page) => {
  await open(page, { "large.mlir": `// large\n${SQUARES}\n// ${randomBytes(900_000).toString("base64")}` });
  await sees(page, "#keeping", "too large for a link");
  assert.equal(new URL(page.url()).hash, "");
  await page.reload();
  await sees(page, "#editor", "// large");
  await press(page, "Share");
  await sees(page, "#notice", "too large for a link");
});

pageTest("an input stays with its argument, and reaches no other", async (page) => {
  // The example's first input is 3.
  const program = "func.func @main(%n: i32) { return }\nfunc.func @other(%n: i32) { return }";
  await write(page, program);
  await tab(page, "Run");
  assert.equal(await field(page, "%n").inputValue(), "1");
  await field(page, "%n").fill("7");
  await page.getByLabel("Function to call").selectOption("other");
  assert.equal(await field(page, "%n").inputValue(), "1");
  await field(page, "%n").fill("8");
  await page.reload();
  assert.equal(await field(page, "%n").inputValue(), "8");
  await page.getByLabel("Function to call").selectOption("main");
  assert.equal(await field(page, "%n").inputValue(), "7");

  await page.getByLabel("MLIR source").focus();
  await page.keyboard.press("ControlOrMeta+Home");
  for (let step = 0; step < "func.func @main(%n".length; step++) await page.keyboard.press("ArrowRight");
  await page.keyboard.insertText("ew");
  assert.equal(await field(page, "%new").inputValue(), "7");
  await open(page, { "next.mlir": program.replace("%n", "%new") });
  await page.waitForFunction(() => document.title.startsWith("next.mlir"));
  assert.equal(await field(page, "%new").inputValue(), "1");
});

pageTest(
  "a browser that keeps no drafts says so, and the address still has the work",
  async (page) => {
    await makeWork(page);
    await sees(page, "#keeping", "could not keep a draft");
    await example(page, "Lowering loops: primes");
    await sees(page, "#passes", "lower-affine");
    await page.goBack();
    await seesWork(page);
  },
  {
    prepare: () => {
      IDBObjectStore.prototype.get = () => {
        throw new DOMException("refused", "SecurityError");
      };
    },
  },
);
