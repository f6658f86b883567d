import { t } from '@vscode/l10n';
import type { TextRange } from '../../model/textRange';
import type { Findings } from '../text/findings';
import { nearestName } from '../text/nearestName';
import { quoted } from '../text/phrases';
import { rangeOfSpan, type Word } from '../text/words';
import type { HierarchyLine } from './asfSections';
import { BoneNames } from './boneNames';

/** A bone where it is defined. Index 0 is the root. */
export interface DefinedBone {
  readonly name: Word;
  readonly line: number;
}

export interface BoneTree {
  /** Per bone. The root has -1, and a bone that nothing attaches hangs from the root. */
  readonly parents: readonly number[];
  /** The bones, each before its descendants. */
  readonly order: readonly number[];
  readonly mentions: readonly TextRange[][];
}

interface Link {
  readonly parent: number;
  readonly child: number;
  readonly line: number;
  readonly word: Word;
}

const MAX_SUGGESTIONS = 100;

/** A misspelt name stands for the bone that it nearly is, so that the slip causes no second problem. */
function readLinks(
  bones: readonly DefinedBone[],
  lines: readonly HierarchyLine[],
  mentions: TextRange[][],
  findings: Findings,
): Link[] {
  const names = new BoneNames(bones.map(({ name }) => name.text));
  const rows = lines.map(({ line, words }) => {
    const row = [];
    for (let at = 0; at < words.length;) {
      const match = names.match(words, at);
      row.push({ ...match, line });
      at += match.wordCount;
    }
    return row;
  });
  const children = new Set(rows.flatMap((row) => row.slice(1).map(({ index }) => index)));
  const orphans = bones.map((_, index) => index).filter((index) => index > 0 && !children.has(index));
  const meanings = new Map<string, number>();

  function guess({ text }: Word, isChild: boolean): { nearest: number; meant: number } {
    if (meanings.size >= MAX_SUGGESTIONS) return { nearest: -1, meant: -1 };
    const orphan = nearestName(
      text,
      orphans.map((index) => names.names[index]),
    );
    const any = nearestName(text, names.names);
    // A bone that was renamed where it is defined is the one orphan, however unlike the names are.
    const isOrphan = orphan && (orphan.isClose || orphans.length === 1) && (isChild || !any?.isClose);
    const meant =
      meanings.get(text) ?? (isOrphan ? orphans[orphan.index] : !isChild && any?.isClose ? any.index : -1);
    meanings.set(text, meant);
    return { nearest: meant >= 0 ? meant : (any?.index ?? -1), meant };
  }

  return rows.flatMap((row) => {
    const indices = row.map(({ index, name, line }, position) => {
      if (index >= 0) {
        mentions[index].push(rangeOfSpan(line, name));
        return index;
      }
      const { nearest, meant } = guess(name, position > 0);
      const hint = nearest < 0 ? '' : t` The nearest is ${quoted(names.names[nearest])}.`;
      const message = t`Found the bone ${quoted(name.text)}; expected one from :bonedata.${hint}`;
      findings.add('unknown-bone', line, name, message, name.text);
      return meant;
    });
    const parent = Math.max(0, indices[0]);
    return row
      .map(({ line, name }, i) => ({ parent, child: indices[i], line, word: name }))
      .filter(({ child }, i) => i > 0 && child >= 0);
  });
}

export function buildBoneTree(
  bones: readonly DefinedBone[],
  lines: readonly HierarchyLine[],
  findings: Findings,
): BoneTree {
  const mentions = bones.map((): TextRange[] => []);
  const links = readLinks(bones, lines, mentions, findings);
  const nameOf = (bone: number): string => quoted(bones[bone].name.text);
  const linksFrom = bones.map((): Link[] => []);
  const firstLinkTo = new Map<number, Link>();
  for (const link of links) {
    linksFrom[link.parent].push(link);
    if (!firstLinkTo.has(link.child)) firstLinkTo.set(link.child, link);
  }

  const parents = new Array<number | undefined>(bones.length).fill(undefined);
  const order: number[] = [];
  const used = new Set<Link>();
  /** A bone's first link counts. A later one steps in if the first comes from nowhere. */
  function attach(top: number, parentOfTop: number): void {
    const ready: Link[] = [];
    const later: Link[] = [];
    const place = (bone: number, parent: number): void => {
      parents[bone] = parent;
      order.push(bone);
      for (const link of linksFrom[bone].toReversed())
        (firstLinkTo.get(link.child) === link ? ready : later).push(link);
    };
    place(top, parentOfTop);
    for (let link; (link = ready.pop() ?? later.pop());) {
      if (parents[link.child] !== undefined) continue;
      used.add(link);
      place(link.child, link.parent);
    }
  }

  attach(0, -1);
  bones.forEach(({ name, line }, bone) => {
    if (parents[bone] !== undefined || firstLinkTo.has(bone)) return;
    attach(bone, 0);
    // A nameless or second bone of one name cannot be named in the hierarchy, and has its own problem.
    if (name.text === '' || bones.findIndex((other) => other.name.text === name.text) < bone) return;
    const message = t`Found no parent for ${nameOf(bone)}; expected it as a child on a line of :hierarchy.`;
    findings.add('unattached-bone', line, name, message, links.length === 0 ? '' : name.text);
  });
  // What is left hangs from a cycle. Climbing from there ends on the cycle itself.
  bones.forEach((_, start) => {
    const climbed = new Set<number>();
    let bone = start;
    while (parents[bone] === undefined && !climbed.has(bone)) {
      climbed.add(bone);
      bone = firstLinkTo.get(bone)?.parent ?? bone;
    }
    if (parents[bone] === undefined) attach(bone, 0);
  });

  const settled = parents.map((parent) => parent ?? 0);
  for (const { parent, child, line, word } of links.filter((link) => !used.has(link))) {
    let ancestor = parent;
    while (ancestor >= 0 && ancestor !== child) ancestor = settled[ancestor];
    if (ancestor === child) {
      const message = t`Found ${nameOf(child)} as a child of ${nameOf(parent)}, which makes it its own ancestor; expected a tree.`;
      findings.add('hierarchy-cycle', line, word, message);
    } else {
      const message = t`Found ${nameOf(child)} as a child again; expected its one parent, ${nameOf(settled[child])}.`;
      findings.add('multiple-parents', line, word, message, `${line}`);
    }
  }
  return { parents: settled, order, mentions };
}
