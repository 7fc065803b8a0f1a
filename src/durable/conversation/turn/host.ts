import type { Meter, Transcript, TurnHost, WidgetShelf } from "../../../agent/host.ts";
import { connect } from "../../../agent/providers/connect.ts";
import { withFences } from "../../../agent/providers/fence/provider.ts";
import { newId } from "../../../protocol/ids.ts";
import { userOf } from "../../addresses.ts";
import { settingsOf } from "../../settings.ts";
import { blockShelfOf } from "../blocks.ts";
import type { ConversationState } from "../state.ts";
import type { LiveTurn } from "./live-turn.ts";

/** Connects the loop to one conversation. */
export function turnHostOf(
  state: ConversationState,
  turn: { output: LiveTurn; transcript: Transcript; meter: Meter; signal: AbortSignal },
): TurnHost {
  const direct = connect(settingsOf(state.env), state.model);
  const provider = direct.model.transport === "fence" ? withFences(direct) : direct;
  const user = () => userOf(state.env, state.about.owner);
  return {
    ...turn,
    blocks: blockShelfOf(state.turns, turn.output),
    breaker: {
      admit: () => user().admitTurn(state.model.id),
      fail: (cause) => user().noteFailedTurn(state.model.id, cause),
      close: () => user().closeBreaker(state.model.id),
    },
    get mode() {
      return state.mode;
    },
    get web() {
      return state.web;
    },
    refreshPolicy: () => state.refreshPolicy(),
    provider,
    files: state.files,
    widgets: shelfOf(state, turn.output),
  };
}

function shelfOf(
  { widgets, documents, queries }: ConversationState,
  output: LiveTurn,
): WidgetShelf {
  return {
    all: () => widgets.all(),
    find: (title) => widgets.find(title),
    source: ({ id, version }) => documents.read({ widget: id, version }),
    wrapperUrl: (call) => documents.wrapperUrl(call, output.viewer),
    renderErrors: (call) => output.reports.errorsOf(call),
    async stage(givenTitle, code, declared) {
      const { id = newId(12), title = givenTitle, versions = 0 } = widgets.find(givenTitle) ?? {};
      const ref = { widget: id, version: versions + 1 };
      await documents.write(ref, code);
      return {
        ...ref,
        title,
        url: documents.url(ref, output.viewer),
        publish() {
          widgets.publish(id, title, ref.version, Buffer.byteLength(code));
          queries.save(ref, declared);
        },
      };
    },
  };
}
