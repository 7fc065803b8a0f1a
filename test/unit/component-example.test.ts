import { cp, mkdtemp, readFile, rm, symlink, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build } from "esbuild";
import { expect, onTestFinished, test } from "vitest";
import { WORKER_BUNDLE } from "../../scripts/build/bundles.ts";
import { buildComponents } from "../../scripts/build/components.ts";
import { fromRoot } from "../../scripts/root.ts";

const ENTRY = `
  export { renderComponent } from "./src/agent/tools/render-component.ts";
  export { drawDocument } from "./src/components/document.ts";`;

test("the one file in the docs adds a component that is offered, checked and drawn", async () => {
  const root = await mkdtemp(join(tmpdir(), "vitrine-"));
  onTestFinished(() => rm(root, { recursive: true }));
  await cp(fromRoot("src"), join(root, "src"), { recursive: true });
  await symlink(fromRoot("node_modules"), join(root, "node_modules"));
  const [, example] = /```ts\n(.*?)```/s.exec(
    await readFile(fromRoot("docs/components.md"), "utf8"),
  );
  await writeFile(join(root, "src/components/catalog/progress-list.ts"), example);

  await buildComponents(root);
  const outfile = join(root, "product.mjs");
  await build({ ...WORKER_BUNDLE, stdin: { contents: ENTRY, resolveDir: root }, outfile });
  const { renderComponent, drawDocument } = await import(outfile);

  async function show(percent) {
    const parts = [];
    const emit = ({ data }) => parts.push({ type: "block", ...data });
    const call = renderComponent.open({ output: { turn: { id: 1, parts }, emit }, blocks: {} });
    const props = { goals: [{ name: "R&D", percent }] };
    (await call.run({ block: { component: "progress_list", props } })).apply();
    return drawDocument("Goals", parts);
  }

  expect(JSON.stringify(renderComponent.definition)).toContain("several goals");
  expect(await show(40)).toContain('value="40"></progress> R&#38;D');
  expect(await show(140)).toContain("could not be shown");
});
