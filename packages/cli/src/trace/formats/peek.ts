/** The first pieces of a stream, until they are `enough`, and the whole stream again. */
export async function peek<Piece extends { readonly length: number }>(
  stream: AsyncIterable<Piece>,
  enough: number,
  sizeOf = (piece: Piece): number => piece.length,
): Promise<[first: Piece[], whole: AsyncIterable<Piece>]> {
  const iterator = stream[Symbol.asyncIterator]();
  const first: Piece[] = [];
  for (let length = 0; length < enough; length += sizeOf(first.at(-1)!)) {
    const next = await iterator.next();
    if (next.done) break;
    first.push(next.value);
  }
  async function* whole(): AsyncGenerator<Piece> {
    yield* first;
    yield* { [Symbol.asyncIterator]: () => iterator };
  }
  return [first, whole()];
}
