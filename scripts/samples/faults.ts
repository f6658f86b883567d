/** Plants one each of several faults in sound text, near the top, where they are seen on opening. */

/** Fails where the text has changed so that a fault finds no place. */
function replaceOnce(text: string, pattern: RegExp, replacement: string): string {
  if (!pattern.test(text)) throw new Error(`Nothing matches ${pattern}.`);
  return text.replace(pattern, replacement);
}

export function breakBvh(sound: string): string {
  const lines = sound.split('\n');
  const firstRow = lines.findIndex((line) => line.startsWith('Frame Time:')) + 1;
  const editRow = (frameIndex: number, edit: (values: string[]) => string[]): void => {
    lines[firstRow + frameIndex] = edit(lines[firstRow + frameIndex].split(' ')).join(' ');
  };
  editRow(3, (values) => values.with(4, '1.2.3'));
  editRow(7, (values) => values.slice(0, -4));
  editRow(11, (values) => [...values, '0.00', '0.00']);
  editRow(15, (values) => values.with(7, 'nan'));
  let text = lines.join('\n');
  text = replaceOnce(text, /(JOINT Spine1[^]*?CHANNELS) 3/, '$1 4');
  text = replaceOnce(text, /(JOINT Neck[^]*?)Yrotation/, '$1Yrotaton');
  return replaceOnce(text, /^Frames: \d+/m, 'Frames: 100');
}

export function breakAmc(sound: string): string {
  const [header, ...frames] = sound.split(/^(?=\d+$)/m);
  const editFrame = (frameNumber: number, pattern: RegExp, replacement: string): void => {
    frames[frameNumber - 1] = replaceOnce(frames[frameNumber - 1], pattern, replacement);
  };
  editFrame(2, /^lfemur/m, 'lfemurr');
  editFrame(2, /^(rhumerus \S+ \S+) \S+/m, '$1');
  editFrame(3, /^ltibia .*/m, '$& 0.00');
  editFrame(3, /^(head) \S+/m, '$1 -1.#IND00');
  editFrame(4, /^rradius .*\n/m, '');
  editFrame(5, /^thorax .*\n/m, '$&$&');
  frames.splice(6, 1);
  return header + frames.join('');
}
