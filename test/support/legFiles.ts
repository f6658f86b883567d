import { linesOf, readText } from '../../src/core/formats/text/readText';
import { namesOf, readPositions } from '../../src/core/model/positions';
import { textFormatById } from './textFormats';

export const LEG_BVH = `HIERARCHY
ROOT Hips
{
  OFFSET 7 7 7
  CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation
  JOINT Thigh
  {
    OFFSET 1 0 0
    CHANNELS 3 Zrotation Xrotation Yrotation
    JOINT Shin
    {
      OFFSET 0 -4 0
      CHANNELS 1 Xrotation
      End Site
      {
        OFFSET 0 -3.5 0
      }
    }
  }
  JOINT Tail
  {
    OFFSET 0 0 -2
    CHANNELS 0
  }
}
MOTION
Frames: 4
Frame Time: 0.008333
0.0 8.5 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0
1.0 8.5 0.0 0.0 0.0 0.0 90.0 90.0 0.0 10.0
2.0 8.5 0.0 0.0 0.0 90.0 0.0 0.0 0.0 20.0
3.0 8.5 0.0 0.0 0.0 0.0 90.0 0.0 0.0 30.0
`;

export const LEG_ASF = `:version 1.10
:name leg
:units
  mass 1.0
  length 0.45
  angle deg
:documentation
  One leg.
:root
  order TX TY TZ RX RY RZ
  axis XYZ
  position 0 0 0
  orientation 0 0 0
:bonedata
  begin
    id 1
    name pelvis
    direction 1 0 0
    length 1
    axis 0 0 0 XYZ
  end
  begin
    id 2
    name femur
    direction 0 -1 0
    length 4
    axis 0 0 0 XYZ
    dof rx rz
    limits (-160.5 20)
           (-inf inf)
  end
  begin
    id 3
    name tibia
    direction 0 -1 0
    length 3.5
    axis 0 90 0 XYZ
    dof rx
  end
:hierarchy
  begin
    root pelvis
    pelvis femur
    femur tibia
  end
`;

export const LEG_AMC = `:FULLY-SPECIFIED
:DEGREES
1
root 0.0 8.5 0.0 0.0 0.0 0.0
femur 0.0 0.0
tibia 0.0
2
root 1.0 8.5 0.0 0.0 0.0 0.0
femur 90.0 90.0
tibia 0.0
3
root 2.0 8.5 0.0 0.0 0.0 0.0
femur 0.0 0.0
tibia 90.0
4
root 3.0 8.5 0.0 0.0 0.0 0.0
femur 0.0 90.0
tibia 0.0
`;

export const readBvh = (text: string) => readText(textFormatById('bvh'), text);
export const readAsf = (text: string) => readText(textFormatById('asf'), text);
export const readAmc = (text: string, asf = LEG_ASF) =>
  readText(textFormatById('amc'), text, { skeletonClip: readAsf(asf).clip });

/** `text` with one replacement, which has to happen. */
export function edited(text: string, from: string | RegExp, to: string): string {
  const result = text.replace(from, to);
  if (result === text) throw new Error(`${from} is not in the text`);
  return result;
}

const rounded = (value: number) => Math.round(value * 1000) / 1000 + 0;

/** Every named position of every frame, to three decimals. */
export function posesOf({ clip }): number[] {
  return Array.from(readPositions(clip, 0, clip.frameCount), rounded);
}

export function positionOf({ clip }, name: string, frameIndex: number): number[] {
  const at = namesOf(clip).indexOf(name) * 3;
  return Array.from(readPositions(clip, frameIndex, 1).subarray(at, at + 3), rounded);
}

export function textIn(text: string, { start, end }): string {
  return linesOf(text).lineAt(start.line).slice(start.character, end.character);
}

/** Each problem as its code, its line from 1 and the text that it marks. */
export function marksOf({ problems }, text: string) {
  return problems.map(({ code, range }) => [code, range.start.line + 1, textIn(text, range)]);
}
