/** An export's pieces as bytes that can be kept. A writer may reuse its buffer, so each piece is copied. */
export function* ownBytes(pieces: Iterable<string | Uint8Array>): Generator<Uint8Array> {
  const encoder = new TextEncoder();
  for (const piece of pieces) yield typeof piece === 'string' ? encoder.encode(piece) : new Uint8Array(piece);
}
