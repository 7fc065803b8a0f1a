type Piece = string | Uint8Array;
export type Pieces = AsyncIterable<Piece> | Iterable<Piece>;

/** The JSON of `fields` with one field more, a list whose items are written as they are read. */
export async function* withList<Item>(
  fields: object,
  name: string,
  items: Iterable<Item>,
  write: (item: Item) => Pieces | Promise<Pieces | undefined>,
): AsyncGenerator<Piece> {
  yield `${JSON.stringify(fields).slice(0, -1)},${JSON.stringify(name)}:[`;
  let separator = "";
  for (const item of items) {
    const pieces = await write(item);
    if (!pieces) continue;
    if (separator) yield separator;
    yield* pieces;
    separator = ",";
  }
  yield "]}";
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
