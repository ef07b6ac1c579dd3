// Holds the server's answers to the types that the page declares for them by hand: no field more, less or other.

import { readFile, writeFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import ts from "typescript";
import { expect, scenePath, test } from "./fixture.js";

const TYPES = fileURLToPath(new URL("../../page/types.js", import.meta.url));
const INSPECTOR_TYPES = fileURLToPath(new URL("../../page/inspector/types.js", import.meta.url));

async function post(server, route, body) {
  const headers = { "Content-Type": "application/json" };
  return (await fetch(`${server.url}api/${route}`, { method: "POST", headers, body: JSON.stringify(body) })).json();
}

/** What TypeScript says against the answers, each of which comes with the name of its type. */
async function complaints(answers) {
  const file = test.info().outputPath("answers.ts");
  const lines = [
    `import type * as page from ${JSON.stringify(TYPES)};`,
    `import type * as inspector from ${JSON.stringify(INSPECTOR_TYPES)};`,
    ...answers.map(([type, answer]) => `(${JSON.stringify(answer)}) satisfies ${type};`),
  ];
  await writeFile(file, lines.join("\n"));
  const settings = JSON.parse(await readFile(new URL("../tsconfig.json", import.meta.url), "utf8")).compilerOptions;
  const program = ts.createProgram([file], ts.convertCompilerOptionsFromJson(settings, ".").options);
  const source = program.getSourceFile(file);
  return [...program.getSyntacticDiagnostics(source), ...program.getSemanticDiagnostics(source)].map((it) =>
    ts.flattenDiagnosticMessageText(it.messageText, "\n"),
  );
}

test("the answers about a recording have the page's types", async ({ wile }) => {
  const server = await wile.serve(await wile.record("outpost", 30));
  const roster = await server.api("roster");
  const [ada, bo, bench] = ["ada", "bo", "bench"].map((name) => roster.findIndex((member) => member.name === name));
  const set = [
    { fact: "alert", value: "true" },
    { fact: "unheard_of", value: null },
  ];
  const timelines = [await server.api(`timeline?id=${ada}`), await server.api(`timeline?id=${bo}`)];
  const graphs = [await server.api(`graphs?id=${ada}&at=6`), await server.api(`graphs?id=${bo}&at=6`)];
  const fields = await post(server, "what-if/fields", { id: ada, at: 3, set });
  const details = await server.api(`member?id=${bench}&at=4`);
  const work = await server.api("work");
  // An empty list would fit any type.
  const rates = timelines[1].plots.filter((plot) => plot.sort === "success_rate");
  for (const list of [timelines[0].messages, rates, graphs[0].behavior.edges, details.claimed_by, work.peaks]) {
    expect(list).not.toEqual([]);
  }

  const answers = [
    ["page.Status", await server.api("status")],
    ["page.Domain", await server.api("domain")],
    ["page.Member[]", roster],
    ["page.World", { ...(await server.api("world?at=6")), asked: 6 }],
    ["page.Details[]", [details, await server.api(`member?id=${ada}&at=6`)]],
    ["page.Timeline[]", timelines],
    ["page.WorkPlot", work],
    ["page.Graphs[]", graphs],
    ["page.WhatIf", await post(server, "what-if", { id: ada, at: 3, set: set.slice(0, 1) })],
    ["[page.Field, null]", fields],
    ["page.Refusal", await server.api("member?id=999")],
  ];
  expect(await complaints(answers)).toEqual([]);
});

test("the answers about a live scene and its draft have the page's types", async ({ wile }) => {
  const server = await wile.serve(scenePath("outpost"));
  const ada = (await server.api("roster")).findIndex((member) => member.name === "ada");
  await post(server, "command", { do: "set", owner: "ada", fact: "mood", value: "grim" });
  await post(server, "command", { do: "set", owner: null, fact: "curfew", value: "true" });
  await post(server, "command", { do: "move", object: "ada", to: [1, 2, 0] });
  await expect.poll(async () => (await server.api(`member?id=${ada}`)).edits.position).not.toBeNull();
  const details = await server.api(`member?id=${ada}`);
  const changes = [{ op: "create", path: ["goals", "flee"], value: { wants: "unheard_of" } }];
  const mistakes = await post(server, "draft", { do: "check", changes });
  const draft = await post(server, "draft", { do: "change", changes });
  for (const list of [Object.keys(details.edits.facts), Object.keys(details.edits.shared), mistakes, draft.problems]) {
    expect(list).not.toEqual([]);
  }

  const answers = [
    ["page.Status", await server.api("status")],
    ["page.Details", details],
    ["inspector.Finding[]", mistakes],
    ["inspector.Draft", draft],
  ];
  expect(await complaints(answers)).toEqual([]);
});

test("the answers about goods have the page's types", async ({ wile }) => {
  const server = await wile.serve(scenePath("bakery"));
  const ida = (await server.api("roster")).findIndex((member) => member.name === "ida");
  const [domain, details] = [await server.api("domain"), await server.api(`member?id=${ida}`)];
  for (const list of [domain.derived, domain.walked_to, ...Object.values(details.holdings)])
    expect(list).not.toEqual([]);
  const answers = [
    ["page.Domain", domain],
    ["page.Details", details],
  ];
  expect(await complaints(answers)).toEqual([]);
});

test("a field that is missing, extra or of another type is found", async () => {
  const wrong = [{}, { error: "", more: 1 }, { error: 1 }];
  expect(await complaints(wrong.map((answer) => ["page.Refusal", answer]))).toHaveLength(wrong.length);
});
