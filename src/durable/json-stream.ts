type Piece = string | Uint8Array;
export type Pieces = AsyncIterable<Piece> | Iterable<Piece>;

/** The JSON of `fields` with more fields, whose values are written as they are read. */
export async function* withFields(
  fields: object,
  more: Record<string, Pieces>,
): AsyncGenerator<Piece> {
  yield JSON.stringify(fields).slice(0, -1);
  for (const [name, value] of Object.entries(more)) {
    yield `,${JSON.stringify(name)}:`;
    yield* value;
  }
  yield "}";
}

type Write<Item> = (item: Item) => Pieces | Promise<Pieces | undefined>;

export async function* listOf<Item>(
  items: Iterable<Item>,
  write: Write<Item>,
): AsyncGenerator<Piece> {
  yield "[";
  let separator = "";
  for (const item of items) {
    const pieces = await write(item);
    if (!pieces) continue;
    if (separator) yield separator;
    yield* pieces;
    separator = ",";
  }
  yield "]";
}

export function withList<Item>(
  fields: object,
  name: string,
  items: Iterable<Item>,
  write: Write<Item>,
): AsyncGenerator<Piece> {
  return withFields(fields, { [name]: listOf(items, write) });
}

export function streamOf(pieces: AsyncGenerator<Piece>): ReadableStream<Uint8Array> {
  return new ReadableStream({
    async pull(controller) {
      const { done, value } = await pieces.next();
      if (done) controller.close();
      else controller.enqueue(typeof value === "string" ? Buffer.from(value) : value);
    },
    async cancel() {
      await pieces.return(undefined);
    },
  });
}
