import { KERNEL_BASE64 } from './kernelBytes';

/** Row-major. `values` begins at the first entry; a row is `stride` entries after the one before. */
export interface Matrix {
  readonly rows: number;
  readonly columns: number;
  readonly stride: number;
  readonly values: Float32Array;
}

const PAGE_BYTES = 65_536;

/** The kernel works in tiles, so every size is a multiple of 8. */
export function padded(size: number): number {
  return Math.ceil(size / 8) * 8;
}

export function columnsOf({ rows, stride, values }: Matrix, first: number, columns: number): Matrix {
  return { rows, columns, stride, values: values.subarray(first) };
}

/** Matrices in the memory of the WebAssembly SIMD kernel. */
export class Matrices {
  private readonly floats: Float32Array;
  private readonly kernel: (...sizesAndAddresses: number[]) => void;
  private used = 0;

  constructor(capacity: number) {
    const memory = new WebAssembly.Memory({ initial: Math.ceil((capacity * 4) / PAGE_BYTES) });
    const code = new WebAssembly.Module(Uint8Array.from(atob(KERNEL_BASE64), (byte) => byte.charCodeAt(0)));
    this.kernel = new WebAssembly.Instance(code, { host: { memory } }).exports.multiplyAdd as () => void;
    this.floats = new Float32Array(memory.buffer);
  }

  /** Filled with zeros. */
  create(rows: number, columns: number): Matrix {
    const values = this.floats.subarray(this.used, (this.used += rows * columns));
    if (values.length < rows * columns) throw new RangeError('The matrices do not fit their memory.');
    return { rows, columns, stride: columns, values };
  }

  /** c += a · b, or c += aᵀ · b. */
  addProduct(c: Matrix, a: Matrix, b: Matrix, { transposesA = false } = {}): void {
    const [aRow, aColumn] = transposesA ? [4, a.stride * 4] : [a.stride * 4, 4];
    const [atA, atB, atC] = [a, b, c].map(({ values }) => values.byteOffset);
    this.kernel(c.rows, c.columns, b.rows, atA, aRow, aColumn, atB, b.stride * 4, atC, c.stride * 4);
  }
}
