import { expect, it, vi } from 'vitest';
import { LazyArea } from '../../../src/extension/lazyArea';

const logged = vi.hoisted((): unknown[][] => []);
vi.mock('vscode', async () => ({
  ...(await import('./fakeVscode')),
  window: { createOutputChannel: () => ({ error: (...parts) => logged.push(parts) }) },
}));

it('starts an area once, at first use and after its parent, and keeps the order of calls', async () => {
  const events: string[] = [];
  const subscriptions = [];
  const parent = LazyArea.root({ name: 'root' }, subscriptions).child(async () => ({
    start: ({ name }) => (events.push(`parent of ${name}`), { name: 'parent' }),
  }));
  const area = parent.child(async () => ({
    start({ name }) {
      events.push(`child of ${name}`);
      return { note: (text: string) => events.push(text), dispose: () => events.push('disposed') };
    },
  }));
  const note = area.handler('note');
  expect(events).toEqual([]);
  expect(await Promise.all([note('a'), note('b')])).toEqual([3, 4]);
  await note('c');
  for (const subscription of subscriptions) subscription.dispose();
  expect(events).toEqual(['parent of root', 'child of parent', 'a', 'b', 'c', 'disposed']);
});

it('logs an area that fails to load, and tries again at the next use', async () => {
  const load = vi.fn(async () => ({ start: () => ({ answer: () => 42 }) }));
  load.mockRejectedValueOnce(new Error('unreadable'));
  const answer = LazyArea.root({}, []).child(load).handler('answer');
  await expect(answer()).rejects.toThrow('unreadable');
  expect(logged).toEqual([[expect.any(String), new Error('unreadable')]]);
  expect(await answer()).toBe(42);
});
