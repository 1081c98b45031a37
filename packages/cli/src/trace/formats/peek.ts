/** The first pieces of a stream, until they are `enough`, and the whole stream again. */
export async function peek<Piece extends { readonly length: number }>(
  stream: AsyncIterable<Piece> | Iterable<Piece>,
  enough: number,
  sizeOf = (piece: Piece): number => piece.length,
): Promise<[first: Piece[], whole: AsyncIterable<Piece>]> {
  const [first, rest] = [[] as Piece[], chain([], stream)];
  for (let length = 0; length < enough; length += sizeOf(first.at(-1)!)) {
    const next = await rest.next();
    if (next.done) break;
    first.push(next.value);
  }
  return [first, chain(first, rest)];
}

export async function* chain<T>(first: T[], rest: AsyncIterable<T> | Iterable<T>): AsyncGenerator<T> {
  yield* first;
  yield* rest;
}
