import { spawn } from 'node:child_process';
import { closeSync, openSync, readSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { t } from '@vscode/l10n';
import { Refusal } from '../core/model/refusal';
import type { Movie } from '../core/render/render';

const CHUNK_BYTES = 1 << 20;
/** The end of FFmpeg's log says why it failed. */
const KEPT_CHARACTERS = 600;

function* chunksOf(file: number): Generator<Uint8Array> {
  try {
    for (;;) {
      const chunk = new Uint8Array(CHUNK_BYTES);
      const count = readSync(file, chunk);
      if (count === 0) return;
      yield chunk.subarray(0, count);
    }
  } finally {
    closeSync(file);
  }
}

async function encode(movie: Movie, path: string): Promise<void> {
  const { width, height, frameRate } = movie;
  const input = `-f rawvideo -pixel_format rgba -video_size ${width}x${height} -framerate ${frameRate} -i pipe:0`;
  // Players expect 4:2:0, and guess the colour matrix where a file states none.
  const output =
    '-vf scale=out_color_matrix=bt709 -colorspace bt709 -pix_fmt yuv420p -crf 17 -q:v 2 -movflags +faststart';
  const args = [...`-loglevel error ${input} ${output}`.split(' '), `file:${path}`];
  const ffmpeg = spawn('ffmpeg', args, { stdio: ['pipe', 'ignore', 'pipe'], windowsHide: true });
  let log = '';
  ffmpeg.stderr.on('data', (text: Uint8Array) => (log = `${log}${text}`.slice(-KEPT_CHARACTERS)));
  const ended = new Promise<number | null | Error>((resolve) =>
    ffmpeg.on('error', resolve).on('close', resolve),
  );
  // The pipe may hold a frame while the next is drawn over it.
  async function* copies(): AsyncGenerator<Uint8Array> {
    for (const pixels of movie.frames()) yield new Uint8Array(pixels.slice().buffer);
  }
  const failure = await pipeline(copies, ffmpeg.stdin).catch((error: unknown) => error);
  const status = await ended;
  if (status instanceof Error)
    throw new Refusal('needs-other-format', t`An MP4 needs FFmpeg on PATH. Install it, or write a GIF.`);
  if (status !== 0) throw new Error(t`FFmpeg failed: ${log.trim().replace(/\s+/g, ' ')}`);
  if (failure) throw failure;
}

/** The file's chunks, to be read once. FFmpeg writes in a private folder, so it is given no path of the user's. */
export async function mp4Of(movie: Movie): Promise<Iterable<Uint8Array>> {
  if (movie.width % 2 || movie.height % 2)
    throw new Refusal('bad-request', t`The sides of an MP4 must be even numbers of pixels.`);
  const folder = await mkdtemp(join(tmpdir(), 'mocap-'));
  try {
    const path = join(folder, 'movie.mp4');
    await encode(movie, path);
    return chunksOf(openSync(path, 'r'));
  } finally {
    // An open file outlasts its name.
    await rm(folder, { recursive: true, force: true }).catch(() => undefined);
  }
}
