/** Moves the cursor about in the frames of walk.bvh. */
import { readFileSync } from 'node:fs';
import type { Editor } from '../../test/support/editor/editor';

/** Counted from 1. */
export interface Place {
  readonly line: number;
  readonly column: number;
}

/** Indices in a row, of the left leg's swings about X. */
export const VALUE = { thigh: 46, shank: 49, foot: 52 };

const lines = readFileSync('samples/walk.bvh', 'utf8').split('\n');
const firstRow = lines.indexOf('MOTION') + 3;

export function placeOfValue(frameIndex: number, valueIndex: number): Place {
  const before = lines[firstRow + frameIndex].split(' ').slice(0, valueIndex).join(' ');
  return { line: firstRow + frameIndex + 1, column: before.length + 4 };
}

/** By arrow keys, which unlike Go to Line leave the text where it is. */
export async function moveCursor(editor: Editor, from: Place, to: Place): Promise<void> {
  const press = async (count: number, onward: string, back: string) => {
    for (let i = 0; i < Math.abs(count); i++) await editor.press(count > 0 ? onward : back);
  };
  await press(to.line - from.line, 'ArrowDown', 'ArrowUp');
  await press(to.column - from.column, 'ArrowRight', 'ArrowLeft');
}

/** Fills the editor with the left leg's values, and puts the cursor at a place among them. */
export async function showLegs(editor: Editor, place: Place): Promise<void> {
  const rightmost = placeOfValue(13, VALUE.foot + 1);
  await editor.focusGroup(1);
  await editor.goToLine(rightmost.line, rightmost.column);
  await moveCursor(editor, rightmost, place);
}
