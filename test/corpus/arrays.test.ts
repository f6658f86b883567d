import { beforeAll, expect, test } from 'vitest';
import { readArrays } from '../../src/core/formats/arrays/readArrays';
import { runJudge } from '../support/judges';

const SCRIPT = `
import base64, io, itertools, json, zipfile
import numpy as np
rng = np.random.default_rng(1)
def saved(write):
    out = io.BytesIO(); write(out); return base64.b64encode(out.getvalue()).decode()
cases = []
def case(name, write, clip, item=0):
    cases.append(dict(name=name, file=saved(write), item=item, frames=len(clip), values=clip.astype('f4').ravel().tolist()))
for end, size, order in itertools.product('<>', '248', 'CF'):
    a = np.array(rng.normal(size=(2, 3, 4, 5, 3)) * [1e-6, 1, 1000], dtype=end + 'f' + size, order=order)
    one, tag = np.array(a[0, 0], order=order), end + size + order
    for version in 1, 2, 3:
        case(f'{tag} version {version}', lambda f: np.lib.format.write_array(f, one, (version, 0)), one)
    for save in np.save, np.savez, np.savez_compressed:
        case(f'{tag} batch {save.__name__}', lambda f: save(f, a), a[1, 1], 4)
    b = rng.normal(size=(5, 17, 3)).astype(a.dtype)
    for form in b.transpose(1, 2, 0), b.transpose(0, 2, 1), b.reshape(5, 51):
        case(f'{tag} {form.shape}', lambda f: np.save(f, np.array(form, order=order)), b)
long = rng.normal(size=(400, 22, 3))
case('long', lambda f: np.savez_compressed(f, long), long)
pickled = np.array({'text': 'walk'}, dtype=object)
files = dict(
    pickled=saved(lambda f: np.save(f, pickled)),
    described=saved(lambda f: np.savez_compressed(f, other=long, positions=long[:2, :3], notes=pickled,
        names=['hip', '膝', '🦶'], parents=[-1, 0, 1], rate=59.94, units='mm')),
    sibling=saved(lambda f: np.savez(f, notes=pickled, joints=long[:2])))
zipfile.ZIP64_LIMIT = 10
case('zip64', lambda f: np.savez_compressed(f, long[:1], long[:2]), long[:2], 1)
print(json.dumps(dict(cases=cases, files=files)))
`;

let written;
const read = (base64, item = 0) => readArrays(Buffer.from(base64, 'base64'), { item });
beforeAll(() => void (written = runJudge(SCRIPT)), 60_000);

test('arrays from NumPy read exactly, in each type, order, version, form and container', () => {
  expect(written.cases).toHaveLength(110);
  for (const { name, file, item, frames, values } of written.cases) {
    const { clip, problems } = read(file, item);
    expect([problems, clip.frameCount], name).toEqual([[], frames]);
    expect([...clip.readPositions(0, frames)], name).toEqual(values);
  }
});

test('an npz states names, parents, rate and unit', () => {
  const { clip, problems } = read(written.files.described);
  expect(problems).toEqual([]);
  expect(clip).toMatchObject({
    frameCount: 2,
    points: [{ name: 'hip' }, { name: '膝' }, { name: '🦶' }],
    body: {
      bones: [
        { from: 0, to: 1 },
        { from: 1, to: 2 },
      ],
    },
    frameRate: { value: 59.94, source: 'stated' },
    unit: { value: { name: 'mm' }, source: 'stated' },
  });
});

test('a pickle without motion shows its keys, and spoils no other array', () => {
  expect(read(written.files.pickled)).toMatchObject({ contents: [{ name: 'text', type: 'str' }] });
  expect(read(written.files.sibling)).toMatchObject({ clip: { frameCount: 2 }, problems: [] });
});
