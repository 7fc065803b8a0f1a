import type * as z from "zod";
import type { Markup } from "../kit/html.ts";
import type { Result } from "../kit/results.ts";
import type { Sort } from "../kit/table.ts";
import type { BlockAction } from "../protocol/blocks.ts";

/** A component is handed Zod and does not import it, so that Zod stays out of the browser. */
export type Zod = typeof z;

type Schema = (zod: Zod) => z.ZodObject;

export type Props<Of extends Schema> = z.output<ReturnType<Of>>;

/** Props while they stream: anything may be missing, but what is there has the right type. */
export type Draft<Of extends Schema> = Incomplete<Props<Of>>;

type Incomplete<Value> = Value extends (infer Item)[]
  ? Incomplete<Item>[]
  : Value extends object
    ? { [Key in keyof Value]?: Incomplete<Value[Key]> }
    : Value;

/** Where a block is drawn. */
export interface Surface {
  /** In pixels. */
  width: number;
  /** False in static HTML, where a control would do nothing. */
  interactive: boolean;
  sort?: Sort;
}

export type View = (props: object, surface: Surface) => Markup;

/** What a file in `catalog/` exports. */
export interface Component {
  description: string;
  schema: Schema;
  view: View;
  /** Lets the block take its data from a query: the props that a result gives. */
  fromResult?(result: Result): object;
  /** Makes the block a button. */
  action?(props: object): BlockAction;
}
