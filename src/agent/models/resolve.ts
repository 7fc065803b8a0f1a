import { dearestOf } from "./cost.ts";
import type { Model, ModelTable } from "./model.ts";
import { ANY_CLAUDE, KNOWN_MODELS, PLAIN } from "./table.ts";

export interface Deployment {
  /** The operator's rows, which add to ours field by field. */
  table: ModelTable;
  /** Those that are set up. The first serves any model whose own provider is not among them. */
  providers: [Model["provider"], ...Model["provider"][]];
  transport?: Model["transport"];
}

/** All that is known of a model. Any id has an answer. */
export function modelOf(id: string, { table, providers, transport }: Deployment): Model {
  const known = { ...(id.startsWith("claude-") && ANY_CLAUDE), ...rowOf(KNOWN_MODELS, id) };
  const rows = [...Object.values(KNOWN_MODELS), ...Object.values(table)];
  return {
    id,
    name: id,
    ...PLAIN,
    price: dearestOf(rows.flatMap(({ price }) => price ?? [])),
    ...known,
    ...(known.provider && providers.includes(known.provider)
      ? { provider: known.provider }
      : // Through another maker's API, the features of a model's own cannot be counted on.
        { provider: providers[0], effort: false, pdfs: false, webTools: false }),
    ...(transport && { transport }),
    ...rowOf(table, id),
  };
}

function rowOf(table: ModelTable, id: string): ModelTable[string] | undefined {
  return Object.hasOwn(table, id) ? table[id] : undefined;
}
