/** `Map.groupBy`, which Node 20 lacks. A run of items with one key costs one look-up. */
export function groupBy<Item, Key>(items: readonly Item[], keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  let lastKey: Key | undefined;
  let group: Item[] | undefined;
  for (const item of items) {
    const key = keyOf(item);
    if (!group || key !== lastKey) groups.set(key, (group = groups.get(key) ?? []));
    lastKey = key;
    group.push(item);
  }
  return groups;
}
