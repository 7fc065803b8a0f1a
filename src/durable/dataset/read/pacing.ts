import { setTimeout as sleep } from "node:timers/promises";

const BYTES_AT_A_STRETCH = 1024 * 1024;

/**
 * Reading a blob never leaves the microtask queue, so a large file would hold up every object in
 * its isolate. The function returned lets them run after each stretch of bytes.
 */
export function pacer(): (bytes: number) => Promise<void> {
  let stretch = 0;
  return async (bytes) => {
    stretch += bytes;
    if (stretch < BYTES_AT_A_STRETCH) return;
    stretch = 0;
    await sleep(0);
  };
}
