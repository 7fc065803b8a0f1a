import { type Block, call, showWidget, text } from "../scripted-model/reply.ts";
import { startScratchService } from "../server/scratch.ts";
import type { Piece, Result, SavedReply } from "./records.ts";
import { type Venue, visit } from "./visit.ts";

/** Has the scripted model give saved replies again, to today's product. Their scores stand. */
export async function* recheck(
  replies: SavedReply[],
  venue: Omit<Venue, "url">,
): AsyncGenerator<Result> {
  const service = await startScratchService({ onLog() {} });
  try {
    for (const reply of replies) {
      service.model.reset();
      service.model.enqueue(reply.pieces.map(blockOf), []);
      const { faults, errors, forms, screenshot } = await visit(reply.question, {
        ...venue,
        url: service.url,
      });
      const newFaults = reply.faults.length > 0 ? [] : faults;
      yield { reply, errors: [...newFaults, ...errors], forms, screenshot };
    }
  } finally {
    await service.stop();
  }
}

function blockOf(piece: Piece): Block {
  switch (piece.type) {
    case "text":
      return text(piece.text);
    case "widget":
      return showWidget(piece.title, piece.code);
    case "block":
      return call("render_component", {
        block: { component: piece.component, props: piece.props },
      });
  }
}
