const PAGE_BITS = 10;
const PAGE = 2 ** PAGE_BITS;

/** The fields that each record starts with. The line is 0 where there is none. */
export const [TIME, LINE] = [0, 1];

/** A growing list of records of numbers. An object for each would take five times the memory. */
export class Records {
  length = 0;
  private readonly pages: Float64Array[] = [];

  constructor(private readonly width: number) {}

  /** Adds a record whose other fields are 0, and gives its index. */
  add(time: number, line: number | undefined): number {
    if (this.length % PAGE === 0) this.pages.push(new Float64Array(PAGE * this.width));
    this.set(this.length, TIME, time);
    this.set(this.length, LINE, line ?? 0);
    return this.length++;
  }

  get(record: number, field: number): number {
    return this.pages[record >> PAGE_BITS]![(record % PAGE) * this.width + field]!;
  }

  set(record: number, field: number, value: number): void {
    this.pages[record >> PAGE_BITS]![(record % PAGE) * this.width + field] = value;
  }

  lineOf(record: number): number | undefined {
    return this.get(record, LINE) || undefined;
  }

  /** The records from earliest to latest, and in the order in which they came where times are equal. */
  inOrder(): Ordered {
    const order = Uint32Array.from({ length: this.length }, (_, i) => i);
    const timeOf = (record: number): number => this.get(record, TIME);
    if (order.some((i) => i > 0 && timeOf(i) < timeOf(i - 1))) order.sort((a, b) => timeOf(a) - timeOf(b) || a - b);
    return { order, times: new Float64Array(order).map(timeOf), lineAt: (i) => this.lineOf(order[i]!) };
  }
}

export interface Ordered {
  readonly order: Uint32Array;
  readonly times: Float64Array;
  lineAt(place: number): number | undefined;
}
