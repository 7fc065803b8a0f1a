import { dearestOf } from "./cost.ts";
import type { Model, ModelRow, ModelTable } from "./model.ts";
import { endpointOf, type ModelSettings } from "./settings.ts";
import { ANY_CLAUDE, KNOWN_MODELS, PLAIN } from "./table.ts";

/** The models that the operator offers. The first is the default. */
export function modelsOnOffer(settings: ModelSettings): [Model, ...Model[]] {
  const fallback = endpointOf(settings, "anthropic") ? "claude-sonnet-5-6" : "gpt-5.4";
  const [first = fallback, ...others] = new Set([settings.MODEL ?? [], settings.MODELS].flat());
  return [modelOf(first, settings), ...others.map((id) => modelOf(id, settings))];
}

/** All that is known of a model. Any id has an answer, and the operator's row has the last word. */
export function modelOf(id: string, settings: ModelSettings): Model {
  const { MODEL_TABLE, WIDGET_TRANSPORT = "tool" } = settings;
  const known = { ...(id.startsWith("claude-") && ANY_CLAUDE), ...rowOf(KNOWN_MODELS, id) };
  const rows = [...Object.values(KNOWN_MODELS), ...Object.values(MODEL_TABLE)];
  const provider =
    [known.provider, "openai" as const].find((api) => api && endpointOf(settings, api)) ??
    "anthropic";
  return {
    id,
    name: id,
    transport: WIDGET_TRANSPORT,
    price: dearestOf(rows.flatMap(({ price }) => price ?? [])),
    ...PLAIN,
    ...known,
    provider,
    // Through another maker's API, the features of a model's own cannot be counted on.
    ...(provider !== known.provider && { effort: false, pdfs: false, webTools: false }),
    ...rowOf(MODEL_TABLE, id),
  };
}

function rowOf(table: ModelTable, id: string): ModelRow | undefined {
  return Object.hasOwn(table, id) ? table[id] : undefined;
}
