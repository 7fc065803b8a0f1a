import { globSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import {
  Uint8ArrayReader,
  Uint8ArrayWriter,
  ZipReader,
  ZipWriter,
} from "@zip.js/zip.js/lib/zip-core-native.js";

const OPTIONS = { useWebWorkers: false };

export function pack(folder: string): Promise<Uint8Array> {
  const zip = new ZipWriter(new Uint8ArrayWriter(), OPTIONS);
  const paths = globSync("**", { cwd: folder }).filter((path) =>
    statSync(join(folder, path)).isFile(),
  );
  const added = paths.map((path) =>
    zip.add(path.replaceAll("\\", "/"), new Blob([readFileSync(join(folder, path))]).stream()),
  );
  return Promise.all(added).then(() => zip.close());
}

export async function unpack(archive: Uint8Array, folder: string): Promise<void> {
  for (const entry of await new ZipReader(new Uint8ArrayReader(archive), OPTIONS).getEntries()) {
    if (entry.directory) continue;
    const path = join(folder, entry.filename);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, await entry.getData(new Uint8ArrayWriter()));
  }
}
