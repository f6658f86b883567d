import { t } from '@vscode/l10n';
import { CustomSource } from 'mediabunny';
import type { VideoToViewer, WireVideo } from '../../../src/protocol/video';
import { post } from '../../state/host';

/** The motion's frames share the link, and get their turn between two of these. */
const MESSAGE_BYTES = 512 * 1024;
/** Enough that the video of a trial that loops is fetched just once. */
const CACHE_BYTES = 128 * 2 ** 20;

const waiting = new Map<number, (bytes: Uint8Array | undefined) => void>();
let lastRequest = 0;

export function receiveBytes({ request, bytes }: Extract<VideoToViewer, { type: 'videoBytes' }>): void {
  waiting.get(request)?.(bytes);
  waiting.delete(request);
}

function askFor(id: string, start: number, count: number): Promise<Uint8Array | undefined> {
  return new Promise((resolve) => {
    waiting.set(++lastRequest, resolve);
    post({ type: 'needVideoBytes', request: lastRequest, id, start, count });
  });
}

/** A video's file, of which the host sends the parts that are read. */
export function hostSource({ id, byteCount }: WireVideo): CustomSource {
  let isDisposed = false;
  return new CustomSource({
    getSize: () => byteCount,
    read: (start, end) =>
      new ReadableStream<Uint8Array>({
        async pull(stream) {
          const bytes = isDisposed
            ? undefined
            : await askFor(id, start, Math.min(MESSAGE_BYTES, end - start));
          if (!bytes?.length) throw new Error(t`The file could not be read.`);
          stream.enqueue(bytes);
          start += bytes.length;
          if (start >= end) stream.close();
        },
      }),
    dispose: () => (isDisposed = true),
    maxCacheSize: CACHE_BYTES,
    prefetchProfile: 'network',
    // If bytes that failed to be fetched ahead are needed, that read fails in its turn.
    handleUnhandledError: () => undefined,
  });
}
