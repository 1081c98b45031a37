import { ARRAYS, type Columns, type Packed, type Series } from '../series.js';

/** Reads the data that the command line packed. */
export function unpack(json: string): Series {
  const series = JSON.parse(json) as Series<Packed>;
  const columns = Object.entries(series.columns).map(([name, column]) => [name, valuesOf(column)]);
  return { ...series, columns: Object.fromEntries(columns) as Columns };
}

function valuesOf({ type, bytes }: Packed): ArrayLike<number> {
  const text = atob(bytes);
  const decoded = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) decoded[index] = text.charCodeAt(index);
  return new ARRAYS[type](decoded.buffer);
}
