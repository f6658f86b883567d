import { zipSync } from 'fflate';
import { ARM_AMC, ARM_ASF, ARM_BVH } from '../../support/armFiles';
import { buildC3d, record } from '../../support/c3dBytes';
import { GltfFile } from '../../support/gltfFiles';

const ROOT = 'HIERARCHY\nROOT r\n{\nOFFSET 0 0 0\n';
const JOINT = 'JOINT a\n{\nOFFSET 0 1 0\nCHANNELS 3 Zrotation Xrotation Yrotation\n';

export const TRC_HEAD = 'DataRate\tUnits\n100\tmm\nFrame#\tTime\tA\n\t\tX1\tY1\tZ1\n';

export const numbered = (count: number, text: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => text(index)).join('');

export function npyOf(shape: string, data: Uint8Array, type = '<f4'): Buffer {
  const header = `{'descr': '${type}', 'fortran_order': False, 'shape': (${shape}), }\n`;
  const start = Buffer.from([0x93, ...Buffer.from('NUMPY'), 1, 0, header.length, 0]);
  return Buffer.concat([start, Buffer.from(header), data]);
}

/** Its directory says 100 MB, which its packed bytes could hold. */
function zipBomb(): Buffer {
  const noise = Float32Array.from({ length: 40_000 }, (_, index) => Math.sin(index));
  const array = npyOf('10000000, 2, 3', new Uint8Array(noise.buffer));
  const bomb = Buffer.from(zipSync({ 'a.npy': array }, { level: 1 }));
  bomb.writeUInt32LE(1e8, bomb.lastIndexOf('PK\x01\x02') + 24);
  return bomb;
}

function patchedC3d(offset: number, ...bytes: number[]): Uint8Array {
  const file = buildC3d({ last: 4 });
  file.set(bytes, offset);
  return file;
}

const noise = (): Uint8Array =>
  Uint8Array.from({ length: 5000 }, (_, i) => Math.imul(i * i, 2654435761) >>> 24);
const EXTENSIONS = ['bvh', 'asf', 'amc', 'c3d', 'npy', 'npz'];

/** Each file's name, its content, and words that its problems must have. */
export function badFiles(): [name: string, content: string | Uint8Array, words: RegExp][] {
  const wide = `${ROOT}${`${JOINT}}\n`.repeat(3000)}}\nMOTION\nFrames: 2000000\nFrame Time: 0.01\n`;
  return [
    ['nested.bvh', ROOT + JOINT.repeat(300_000), /1,000 nested joints/],
    ['count.bvh', ARM_BVH.replace('Frames: 2', 'Frames: 2000000000'), /frame-count-mismatch/],
    ['wide.bvh', wide + '1\n'.repeat(2_000_000), /limit-exceeded/],
    ['cut.bvh', ARM_BVH.slice(0, 120), /error/],
    ['number.amc', ARM_AMC.replace('\n8\n', '\n2000000000\n'), /missing-frames/],
    // The sound skeleton of number.amc.
    ['number.asf', ARM_ASF, /^/],
    ['video.asf', Buffer.from('3026b2758e66cf11a6d900aa0062ce6c', 'hex'), /Windows Media/],
    ['loop.c3d', buildC3d({ records: record(-1, 'POINT', [0], { link: -7 }) }), /warning|error/],
    ['link.c3d', buildC3d({ records: record(-1, 'POINT', [0], { link: 30_000 }) }), /warning|error/],
    ['parameters.c3d', patchedC3d(0, 255), /warning|error/],
    ['data.c3d', patchedC3d(16, 255, 255), /warning|error/],
    ['points.c3d', patchedC3d(2, 255, 31, 255, 31, 1, 0, 255, 255), /warning|error/],
    ['bomb.npz', zipBomb(), /array-too-large/],
    ['shape.npy', npyOf('2000000000, 22, 3', new Uint8Array(528)), /array-truncated/],
    [
      'faults.glb',
      new GltfFile({ nodes: Array(39).fill({ children: Array(99_000).fill(-1) }) }).glb(),
      /scene-damaged/,
    ],
    ['cycle.glb', new GltfFile({ nodes: [{ children: [1] }, { children: [0] }] }).glb(), /own ancestor/],
    [
      'span.glb',
      new GltfFile({ nodes: [{}] }).animate('', [0, 'scale', [0, 1e30], [1, 1, 1, 2, 2, 2]]).glb(),
      /scene-too-large/,
    ],
    ['spaces.trc', `${TRC_HEAD}1${' '.repeat(400_000)}"\n2,${' '.repeat(400_000)}x"\n`, /trc-/],
    ...EXTENSIONS.flatMap((extension): ReturnType<typeof badFiles> => [
      [`empty.${extension}`, '', /warning|error/],
      [`noise.${extension}`, noise(), /error/],
    ]),
  ];
}
