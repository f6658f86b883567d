// More generated text: an AMC of a given size, and files with a given number of joints and frames.
import { amcText, asfText } from '../../scripts/samples/acclaimSample';
import { createWalk } from '../../scripts/samples/walk';
import { inputFile } from './inputs';

/** A sound AMC of about that size, with its ASF beside it: the sample walk over and over, with four decimals. */
export function walkAmc(megabytes: number): string {
  inputFile(`amc-${megabytes}/walk.asf`, () => [asfText()]);
  return inputFile(`amc-${megabytes}/walk.amc`, function* () {
    const [header, ...written] = amcText(createWalk(), 128, 120).split(/^\d+\n/m);
    let count = 0;
    const frames = written.map((frame) =>
      frame.replace(/(?<= )-?[\d.]+/g, (value) => (Number(value) + (++count % 97) / 1e4).toFixed(4)),
    );
    const repeats = Math.max(1, Math.round((megabytes * 1e6) / frames.join('').length));
    yield header;
    for (let repeat = 0; repeat < repeats; repeat++)
      yield frames.map((frame, index) => `${repeat * 128 + index + 1}\n${frame}`).join('');
  });
}

const ANGLES = '12.3456 -7.8901 0.2345';
const numbered = (count: number, text: (number: number) => string): string =>
  Array.from({ length: count }, (_, index) => text(index + 1)).join('');

/** A root with `joints` children. */
export function starBvh(joints: number, frames: number): string {
  return inputFile(`star-${joints}-${frames}.bvh`, function* () {
    const fields = '{\nOFFSET 0 1 0\nCHANNELS 3 Zrotation Xrotation Yrotation\n';
    yield `HIERARCHY\nROOT root\n${fields}${numbered(joints, (n) => `JOINT bone${n}\n${fields}}\n`)}}\n`;
    yield `MOTION\nFrames: ${frames}\nFrame Time: 0.01\n`;
    yield `${ANGLES}${` ${ANGLES}`.repeat(joints)}\n`.repeat(frames);
  });
}

/** The same as an AMC, with its ASF beside it. */
export function starAmc(joints: number, frames: number): string {
  const folder = `star-${joints}-${frames}`;
  const fields = 'direction 0 1 0\nlength 1\naxis 0 0 0 XYZ\ndof rx ry rz\n';
  inputFile(`${folder}/star.asf`, () => [
    ':version 1.10\n:units\nlength 1\nangle deg\n:root\norder RX RY RZ\naxis XYZ\nposition 0 0 0\norientation 0 0 0\n',
    `:bonedata\n${numbered(joints, (n) => `begin\nid ${n}\nname bone${n}\n${fields}end\n`)}`,
    `:hierarchy\nbegin\n${numbered(joints, (n) => `root bone${n}\n`)}end\n`,
  ]);
  return inputFile(`${folder}/star.amc`, () => {
    const frame = `root ${ANGLES}\n${numbered(joints, (n) => `bone${n} ${ANGLES}\n`)}`;
    return [':FULLY-SPECIFIED\n:DEGREES\n', numbered(frames, (n) => `${n}\n${frame}`)];
  });
}
