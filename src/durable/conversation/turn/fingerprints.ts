import type { Model } from "../../../agent/models/model.ts";
import type { ModelRequest, Prompt } from "../../../agent/provider.ts";
import { digestOf } from "../../secrets.ts";

/** A prompt is long. A turn's requests share its array of tools, by which it is known again. */
const measured = new WeakMap<Prompt["tools"], { system: string; digest: string; bytes: number }>();

/**
 * Short names for a request's prompt and transcript, under which a count of their tokens is kept.
 * A transcript is append-only until it is compacted, which gives it another first item.
 */
export function fingerprintsOf(model: Model, request: ModelRequest) {
  const { digest, bytes } = measure(request);
  const prompt = shortDigest(model.id + model.transport + digest);
  return {
    prompt,
    promptBytes: bytes,
    transcript: shortDigest(prompt + JSON.stringify(request.transcript[0])),
  };
}

function measure({ system, tools }: Prompt) {
  const known = measured.get(tools);
  if (known?.system === system) return known;
  const json = JSON.stringify({ system, tools });
  const fresh = { system, digest: digestOf(json), bytes: Buffer.byteLength(json) };
  measured.set(tools, fresh);
  return fresh;
}

function shortDigest(text: string): string {
  return digestOf(text).slice(0, 22);
}
