import { existsSync, globSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { expect, test } from "vitest";
import { fromRoot } from "../../scripts/root.ts";

const read = (page) => readFileSync(page, "utf8");

const anchorsOf = (page) =>
  Array.from(read(page).matchAll(/^#+ (.+)/gm), ([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

test("every link in the docs leads to a file and a heading that exist", () => {
  const links = globSync(["*.md", "docs/*.md"], { cwd: fromRoot() }).flatMap((page) =>
    Array.from(read(fromRoot(page)).matchAll(/\]\((?!https?:)(.+?)\)/g), ([, to]) => ({
      page,
      to,
    })),
  );
  const dead = links.filter(({ page, to }) => {
    const [path, anchor] = to.split("#");
    const target = path ? fromRoot(dirname(page), path) : fromRoot(page);
    return !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor));
  });
  expect(links).not.toEqual([]);
  expect(dead).toEqual([]);
});
