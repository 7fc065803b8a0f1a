import * as z from "zod";
import { REGISTRY } from "../../components/registry.ts";
import type { BlockEvent } from "../../protocol/blocks.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { nextBlockId } from "../../protocol/reduce-block.ts";
import { clip } from "../../protocol/text.ts";
import type { TurnHost } from "../host.ts";
import type { Path } from "../streaming/input-decoder.ts";
import { lenient, type Outcome, parseInput, type ToolCall, ToolError } from "../tool.ts";
import { fillFromQuery } from "./from-query.ts";
import { lackOfRoom, type Place, placeToReplace } from "./placement.ts";
import { PropStream } from "./prop-stream.ts";
import type { Shape } from "./shape.ts";
import { invalid, judge, type Verdict } from "./verdict.ts";

const SHAPES = new Map(
  Array.from(REGISTRY, ([name, { props }]) => [
    name,
    z.toJSONSchema(props, { io: "input" }) as Shape,
  ]),
);

const Block = z
  .object({ component: z.unknown(), props: lenient(z.unknown()), query: lenient(z.unknown()) })
  .partial();

/** Loose, because a bad block is not a bad call: the user is shown that something is missing. */
const Input = z.object({
  replaces: z.string().nullish(),
  block: lenient(Block).catch({}),
});

const isProp = (path: Path) => path[0] === "block" && path[1] === "props";

/** One call of `render_component`. A replacement does not stream: the old block stays until then. */
export class BlockCall implements ToolCall<unknown> {
  readonly #host: TurnHost;
  readonly #id: string;
  #draft: { component: string; stream: PropStream } | undefined;

  constructor(host: TurnHost) {
    this.#host = host;
    this.#id = nextBlockId(host.output.turn);
  }

  onValue(path: Path, value: unknown, input: Readonly<Record<string, unknown>>): void {
    if (!isProp(path)) return;
    if (path.length > 2) this.#draft?.stream.begin(path.slice(2), value);
    else if (typeof value === "object" && !input.replaces) this.#startDraft(input.block);
  }

  onText(path: Path, text: string): void {
    if (isProp(path)) this.#draft?.stream.append(path.slice(2), text);
  }

  onEnd(): void {
    this.#draft?.stream.release();
  }

  async run(input: unknown): Promise<Outcome> {
    this.#draft?.stream.close();
    const { block, replaces } = parseInput(Input, input);
    const replaced = placeToReplace(this.#host, replaces || undefined);
    const place = replaced ?? { id: this.#id, turn: this.#host.output.turn };
    const { reasons, ...verdict } = await this.#judge(block, place);
    const problem = lackOfRoom(place, REGISTRY.get(verdict.component)?.action !== undefined);
    if (problem) throw new ToolError(problem);

    const { id } = place;
    const draft = this.#draft && id !== this.#id ? this.#id : undefined;
    const apply = () => this.#emit({ id, ...verdict, turn: replaced?.turn.id, draft });
    if (reasons === undefined) return { result: { text: `Block ${id} is shown.` }, apply };
    const text = `Block ${id} is invalid. Correct it, and call again with "replaces": "${id}".\n${reasons}`;
    return { result: { text: clip(text, LIMITS.toolErrorChars), isError: true }, apply };
  }

  abandon(): void {
    if (!this.#draft) return;
    const { component, stream } = this.#draft;
    stream.close();
    this.#emit({ id: this.#id, component, status: "invalid", props: {}, unfinished: true });
  }

  async #judge(block: z.infer<typeof Block>, place: Place): Promise<Verdict> {
    const { blocks, files } = this.#host;
    if (block.query === undefined) return judge(block, place, blocks);
    const filled = await fillFromQuery(block, files);
    if (filled.reasons !== undefined) return invalid(block.component, filled.reasons);
    const verdict = judge({ ...block, props: filled.props }, place, blocks);
    return verdict.status === "ready" ? { ...verdict, query: filled.query } : verdict;
  }

  #startDraft(block: unknown): void {
    const { component } = block as { component: string };
    const { blocks, output } = this.#host;
    const shape = SHAPES.get(component);
    const isButton = REGISTRY.get(component)?.action !== undefined;
    if (!shape || blocks.target || lackOfRoom({ id: this.#id, turn: output.turn }, isButton))
      return;

    const start = { id: this.#id, component, status: "streaming" } as const;
    const stream = new PropStream(shape, (changes) => this.#emit({ ...start, changes }));
    this.#draft = { component, stream };
    this.#emit({ ...start, changes: [] });
  }

  #emit(data: BlockEvent): void {
    this.#host.output.emit({ type: "block", data });
  }
}
