/** An export's chunks as bytes that can be kept. A writer may reuse its buffer, so each chunk is copied. */
export function* ownBytes(chunks: Iterable<string | Uint8Array>): Generator<Uint8Array> {
  const encoder = new TextEncoder();
  for (const chunk of chunks) yield typeof chunk === 'string' ? encoder.encode(chunk) : new Uint8Array(chunk);
}
