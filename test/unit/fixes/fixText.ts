import { fixAll } from '../../../src/core/formats/text/fixes/fixAll';
import { FixContext } from '../../../src/core/formats/text/fixes/fix';
import { quickFixesAt } from '../../../src/core/formats/text/fixes/quickFixes';
import { linesOf, readText } from '../../../src/core/formats/text/readText';
import { readAtOnce } from '../../../src/core/language/slicedRead';
import { runAtOnce } from '../../../src/core/model/slices';
import { applyEdits } from '../../support/applyEdits';
import { ARM_ASF } from '../../support/armFiles';
import { LANGUAGE } from '../../support/markedText';
import { textFormatById } from '../../support/textFormats';

/** `lower` has a dof too, so that a frame has three lines. */
export const ASF = ARM_ASF.replace('length 2\n', 'length 2\n    dof rx\n');
const skeletonClip = readText(textFormatById('asf'), ASF).clip;

export const read = (format: string, text: string) =>
  readText(textFormatById(format), text, { skeletonClip });

export const codesIn = (format: string, text: string) => read(format, text).problems.map(({ code }) => code);

/** The fixes at the first problem, each with the text that it gives. */
export function offered(format: string, text: string) {
  const model = read(format, text);
  return quickFixesAt(
    new FixContext(model, linesOf(text), LANGUAGE[model.clip.format].fixing),
    model.problems[0].range,
  ).map((fix) => ({
    title: fix.title,
    isPreferred: fix.isPreferred,
    text: applyEdits(text, runAtOnce(fix.edits())),
  }));
}

export async function fixedUnasked(format: string, text: string, unsafe = false): Promise<string> {
  const readLines = (lines) => readAtOnce(textFormatById(format).createReader({ skeletonClip }), lines);
  const { edits } = fixAll(LANGUAGE[format], linesOf(text), readLines, { unsafe });
  return applyEdits(text, edits);
}

/** Every value grows evenly and each joint turns about one axis, so interpolation restores any of them exactly. */
const valuesAt = (i: number) =>
  [i + 1, 90 - 2 * i, -3 * i - 5, 0, 0, 2 * i + 20, 4 * i + 50, -i - 70].map((v) => v.toFixed(2));

export function bvhText(frameCount = 6): string {
  const rows = Array.from({ length: frameCount }, (_, i) => `${valuesAt(i).join(' ')}\n`);
  return `HIERARCHY
ROOT Hips
{
  OFFSET 0 0 0
  CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation
  JOINT Arm
  {
    OFFSET 3 -4 0
    CHANNELS 1 Xrotation
    End Site
    {
      OFFSET 0 1 0
    }
  }
  JOINT Leg
  {
    OFFSET 0 -4 0
    CHANNELS 1 Zrotation
    End Site
    {
      OFFSET 0 -1 0
    }
  }
}
MOTION
Frames: ${frameCount}
Frame Time: 0.04
${rows.join('')}`;
}

export function amcFrame(number: number): string {
  const [x, y, z, , , turn, upper, lower] = valuesAt(number - 1);
  return `${number}\nroot ${x} ${y} ${z} 0.00 0.00 ${turn}\nupper ${upper}\nlower ${lower}\n`;
}

export const amcText = (numbers = [1, 2, 3, 4, 5, 6]) =>
  `:FULLY-SPECIFIED\n:DEGREES\n${numbers.map(amcFrame).join('')}`;
