// Blender as an outside judge. It takes a second to start, so give it all of a test's files at once.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

type Point = [x: number, y: number, z: number];

export interface BlenderJob {
  /** An `.fbx`, a `.bvh`, or any form of glTF. */
  readonly path: string;
  /** The times of the poses, on the file's clock. */
  readonly seconds: readonly number[];
  readonly withVertices?: boolean;
}

/** Points are in the world, with Y up, and in metres where the format has a unit. */
export interface BlenderImport {
  /** The scene's, which a glTF leaves at 24. */
  readonly rate: number;
  /** The rest pose. */
  readonly bones: Record<string, { parent: string | null; head: Point; tail: Point }>;
  /** The origins of bones and objects, and each mesh's skinned vertices, by name. */
  readonly poses: { joints: Record<string, Point>; vertices: Record<string, Point[]> }[];
  readonly actions: string[];
  readonly materials: string[];
  readonly imageSizes: [width: number, height: number][];
}

export function importInBlender(jobs: readonly BlenderJob[]): BlenderImport[] {
  const folder = mkdtempSync(join(tmpdir(), 'mocap-blender-'));
  const [input, output] = ['jobs.json', 'answers.json'].map((name) => join(folder, name));
  const script = fileURLToPath(new URL('blender.py', import.meta.url));
  try {
    writeFileSync(input, JSON.stringify(jobs));
    const { status, error, stderr } = spawnSync(
      'blender',
      ['-b', '-t', '1', '--factory-startup', '--python-exit-code', '1', '-P', script, '--', input, output],
      { encoding: 'utf8', stdio: ['ignore', 'ignore', 'pipe'], maxBuffer: 1 << 26 },
    );
    if (status !== 0) throw new Error(`Blender failed: ${error?.message ?? ''}\n${stderr}`);
    return JSON.parse(readFileSync(output, 'utf8'));
  } finally {
    rmSync(folder, { recursive: true });
  }
}
