import { t } from '@vscode/l10n';
import type { TextPosition } from '../../model/textRange';
import type { Findings } from '../text/findings';
import { LimitExceeded, TEXT_LIMITS } from '../text/limits';
import { nearestName } from '../text/nearestName';
import { quoted } from '../text/phrases';
import { trimmedWord, withoutComment, type Word } from '../text/words';
import { acclaimWords } from './boneNames';

/** A line such as `direction 0 1 0`. */
export interface Field {
  readonly line: number;
  readonly head: Word;
  readonly rest: Word;
}

/** `:units`, `:root`, or a bone from `begin` to `end`. */
export interface FieldGroup {
  readonly opening: Field;
  end: TextPosition;
  /** By keyword in lower case. */
  readonly fields: Map<string, Field>;
  /** The text of `limits`, which runs over several lines. */
  readonly limits: string[];
}

export interface HierarchyLine {
  readonly line: number;
  readonly words: readonly Word[];
}

export const ASF_SECTIONS = [
  'version',
  'name',
  'units',
  'documentation',
  'root',
  'bonedata',
  'hierarchy',
  'skin',
];
export const BONE_KEYWORDS = [
  'id',
  'name',
  'direction',
  'length',
  'axis',
  'dof',
  'limits',
  'bodymass',
  'cofmass',
];
export const ROOT_KEYWORDS = ['order', 'axis', 'position', 'orientation'];
export const UNIT_KEYWORDS = ['mass', 'length', 'angle'];

/** Sorts an ASF's lines into sections and bones, without judging their values. */
export class AsfSections {
  units: FieldGroup | undefined;
  root: FieldGroup | undefined;
  readonly bones: FieldGroup[] = [];
  readonly hierarchy: HierarchyLine[] = [];
  private section = '';
  private openBone: FieldGroup | undefined;
  private hierarchyWordCount = 0;

  constructor(private readonly findings: Findings) {}

  readLine(text: string, line: number): void {
    const words = acclaimWords(text);
    if (words.length === 0) return;
    const [head] = words;
    const field = { line, head, rest: trimmedWord(withoutComment(text), head.end) };
    if (head.text.startsWith(':')) this.openSection(field);
    else if (this.section === 'bonedata') this.readBoneLine(field);
    else if (this.section === 'hierarchy') this.readHierarchyLine(words, line);
    else if (this.section === 'units' && this.units) this.addField(this.units, field, UNIT_KEYWORDS);
    else if (this.section === 'root' && this.root) this.addField(this.root, field, ROOT_KEYWORDS);
  }

  finish(): void {
    this.closeWithoutEnd(t`the end of :bonedata`);
  }

  private openSection(field: Field): void {
    const name = field.head.text.slice(1).toLowerCase();
    if (name === 'begin' || name === 'end') {
      if (this.section === 'bonedata') this.readBoneLine({ ...field, head: { ...field.head, text: name } });
      return;
    }
    this.finish();
    this.section = this.keywordOf(field, name, ASF_SECTIONS, ':');
    if (this.section === 'units') this.units ??= createGroup(field);
    if (this.section === 'root') this.root ??= createGroup(field);
  }

  /** The format says to skip unknown keywords, so just a near miss of a known one is reported. */
  private keywordOf({ line, head }: Field, written: string, known: readonly string[], prefix = ''): string {
    const nearest = known.includes(written) || written.length < 3 ? undefined : nearestName(written, known);
    if (!nearest?.isClose) return written;
    const meant = known[nearest.index];
    this.findings.add(
      'unknown-keyword',
      line,
      head,
      t`Found ${quoted(head.text)}; expected "${prefix}${meant}".`,
    );
    return meant;
  }

  private addField(group: FieldGroup, field: Field, known: readonly string[]): void {
    const keyword = this.keywordOf(field, field.head.text.toLowerCase(), known);
    if (!group.fields.has(keyword)) group.fields.set(keyword, field);
    if (keyword === 'limits') group.limits.push(field.rest.text);
    group.end = { line: field.line, character: Math.max(field.head.end, field.rest.end) };
    const dofCount = keyword === 'dof' || keyword === 'order' ? acclaimWords(field.rest.text).length : 0;
    if (dofCount > TEXT_LIMITS.dofs) throw new LimitExceeded(TEXT_LIMITS.dofs, t`dofs on one bone`);
  }

  private readBoneLine(field: Field): void {
    const { line, head, rest } = field;
    const keyword = head.text.toLowerCase();
    if (keyword === 'begin') {
      this.closeWithoutEnd(t`another "begin"`);
      this.beginBone(field);
    } else if (keyword === 'end') {
      if (this.openBone) this.openBone.end = { line, character: head.end };
      else this.findings.add('unbalanced-block', line, head, t`Found "end" with no "begin" open.`, `${line}`);
      this.openBone = undefined;
    } else if (/^(?:[-+.\d]|inf)/.test(keyword)) {
      this.openBone?.limits.push(
        `(${head.text}${' '.repeat(Math.min(1, rest.start - head.end))}${rest.text}`,
      );
    } else if (this.openBone) {
      this.addField(this.openBone, field, BONE_KEYWORDS);
    } else {
      const message = t`Found ${quoted(head.text)} outside a bone; expected "begin".`;
      this.findings.add('unbalanced-block', line, head, message, `${line}`);
      this.addField(this.beginBone(field), field, BONE_KEYWORDS);
    }
  }

  private beginBone(opening: Field): FieldGroup {
    if (this.bones.length === TEXT_LIMITS.joints) throw new LimitExceeded(TEXT_LIMITS.joints, t`bones`);
    this.openBone = createGroup(opening);
    this.bones.push(this.openBone);
    return this.openBone;
  }

  private closeWithoutEnd(found: string): void {
    if (!this.openBone) return;
    const { line, head } = this.openBone.opening;
    this.findings.add(
      'unbalanced-block',
      line,
      head,
      t`Found ${found} while this bone is open; expected "end".`,
      `${line}`,
    );
    this.openBone = undefined;
  }

  private readHierarchyLine(words: readonly Word[], line: number): void {
    if (words.length === 1 && /^(?:begin|end)$/i.test(words[0].text)) return;
    const limit = 4 * TEXT_LIMITS.joints;
    if ((this.hierarchyWordCount += words.length) > limit)
      throw new LimitExceeded(limit, t`names in :hierarchy`);
    this.hierarchy.push({ line, words });
  }
}

function createGroup(opening: Field): FieldGroup {
  return { opening, end: { line: opening.line, character: opening.head.end }, fields: new Map(), limits: [] };
}
