import type { Transcript } from "../../../agent/host.ts";
import type { Message } from "../../../protocol/conversation.ts";
import { VitrineError } from "../../../protocol/errors.ts";
import type { Attachment } from "../../../protocol/files.ts";
import { LIMITS } from "../../../protocol/limits.ts";
import type { ConversationState } from "../state.ts";
import { bidFor, type Granted } from "./meter.ts";
import { StoredTranscript } from "./transcript.ts";

/** For what the transcript wraps a message in. Should it take more, the turn bids again. */
const WRAPPING_BYTES = 100;

/** A turn that may begin: its first call is paid for. */
export interface Admitted {
  transcript: Transcript;
  granted: Granted;
  files: Attachment[];
}

/** Reserves a turn's first call before the turn exists, so that a refusal leaves nothing behind. */
export async function admit(
  state: ConversationState,
  message: Message,
  signal: AbortSignal,
): Promise<Admitted> {
  const transcript = new StoredTranscript(state.storage.sql, () => state.prompt);
  const { prompt, items, bytes } = transcript;
  const files = await state.files.all();
  const userStoredBytes = await state.footprint.ensureRoom();
  await state.tab.flush();
  const request = {
    ...prompt,
    transcript: items,
    inputBytes: (bytes || bytesOf(prompt)) + bytesOf(message) + WRAPPING_BYTES,
    maxOutputTokens: LIMITS.outputTokensPerStep,
  };
  try {
    const granted = await bidFor(state, request, signal, { userStoredBytes });
    return { transcript, granted, files };
  } catch (error) {
    await state.tab.close();
    throw signal.aborted ? new VitrineError("conflict", "It was stopped before it began.") : error;
  }
}

function bytesOf(value: object): number {
  return Buffer.byteLength(JSON.stringify(value));
}
