import * as vscode from 'vscode';
import { Refusal } from '../../core/model/refusal';
import type { JointMap } from '../../core/operations/retarget/jointMap';
import { clipFrom } from '../../platform/sharedMemory';
import type { WireRetargeted } from '../../protocol/retarget';
import { fileNameOf, isSameUri } from '../documents/uris';
import { logFailure } from '../log';
import { OWN_FAULT } from '../viewer/fileNotices';
import type { OverrideStore } from '../viewer/overrideStore';
import type { ServedClip } from '../viewer/servedClips';
import type { ViewerContent, ViewerSession } from '../viewer/viewerSession';
import { describeClip } from '../viewer/wireClip';
import type { RetargetOutcome } from '../worker/retargeting';
import type { Characters, LoadedCharacter } from './characters';

/** Typing is retargeted once it pauses, as each result's frames have to cross the link. */
const SETTLE_MILLISECONDS = 150;
/** Work on a clip that has been left may take this long to end by itself, as a new worker is slow to start. */
const GRACE_MILLISECONDS = 1000;

interface Result {
  readonly wire: WireRetargeted;
  readonly served?: ServedClip;
  /** All that it was made from. */
  readonly inputs: readonly unknown[];
}

/** Keeps one viewer's clip on the workspace's character. */
export class ViewerCharacter implements vscode.Disposable {
  private result?: Result;
  /** What the viewer has of it. */
  private sent?: Result;
  private running?: AbortController;
  private isDue = false;
  private timer?: ReturnType<typeof setTimeout>;
  private readonly subscriptions: vscode.Disposable;

  constructor(
    private readonly session: ViewerSession,
    private readonly characters: Characters,
    private readonly overrides: OverrideStore,
  ) {
    this.subscriptions = vscode.Disposable.from(
      session.onDidShow(({ isAfresh }) => (isAfresh ? this.start() : this.settle())),
      characters.onDidChange(() => this.announce()),
    );
    this.start();
  }

  /** Retargets the viewer's clip with a map that is not stored. Throws `Refusal` if the character cannot be read. */
  async tryMap(content: ViewerContent, uri: vscode.Uri, map: JointMap): Promise<RetargetOutcome> {
    return this.retarget(content, uri, await this.characters.load(uri), map);
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.running?.abort();
    this.subscriptions.dispose();
  }

  private start(): void {
    const { running } = this;
    if (running) setTimeout(() => running.abort(), GRACE_MILLISECONDS);
    this.sent = undefined;
    this.announce();
  }

  private settle(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.update(), SETTLE_MILLISECONDS);
  }

  private announce(): void {
    const { choice } = this.characters.store;
    if (!choice) return;
    const title = fileNameOf(this.characters.uriOf(choice.character));
    this.session.send(() => ({ type: 'characterChoice', choice: { title, isOn: choice.isOn } }));
    if (!choice.isOn) this.sent = undefined;
    void this.update();
  }

  /** One at a time, and then the latest of those that were asked for meanwhile. Never rejects. */
  private async update(): Promise<void> {
    this.isDue = this.running !== undefined;
    const { session, characters } = this;
    const { content } = session;
    const { choice } = characters.store;
    // A hidden viewer is started afresh when it returns.
    if (this.isDue || !content || !choice?.isOn || !session.page.isCurrent) return;
    const { signal } = (this.running = new AbortController());
    const result = await this.resultFor(content, choice.character, signal).catch((error: unknown) =>
      signal.aborted ? undefined : this.failureFor(content, error),
    );
    this.running = undefined;
    if (result) this.take(result);
    if (this.isDue) await this.update();
  }

  private take(result: Result): void {
    const { session } = this;
    const { wire, served } = (this.result = result);
    if (result === this.sent || wire.source !== session.source || !this.characters.store.choice?.isOn) return;
    // The viewer goes on asking for the character's meshes, also past a clip that it cannot play on them.
    session.retargeted = served ?? session.retargeted;
    session.send(() => ({ ...wire, frames: served && session.framesInSight(served.clip) }));
    this.sent = result;
  }

  private async resultFor(content: ViewerContent, character: string, signal: AbortSignal): Promise<Result> {
    const { session, characters, overrides } = this;
    const { placement: shownPlacement } = session;
    const uri = characters.uriOf(character);
    const bare = { type: 'retargeted', source: content.uri.toString() } as const;
    // A character in one pose is opened to be looked at.
    const { clip: own } = content;
    const hasMotion =
      own.frameCount > (own.kind === 'skeleton' && own.meshCount ? 1 : 0) && !shownPlacement?.noFigure;
    if (!hasMotion || isSameUri(uri, content.uri)) return { wire: bare, inputs: [] };

    const loaded = await characters.load(uri);
    const map = characters.store.mapFor(character, content.clip);
    // Each showing of a clip has a placement of its own.
    const inputs = [shownPlacement, loaded, JSON.stringify([map, overrides.get(uri)])];
    if (this.result && inputs.every((input, at) => input === this.result?.inputs[at])) return this.result;

    const { result, refusal } = await this.retarget(content, uri, loaded, map, signal);
    if (!result) return { wire: { ...bare, failure: refusal?.message }, inputs };
    const { placement, pairing, fit } = result;
    const { meshes } = loaded;
    const served = { clip: clipFrom(result.clip), revision: session.claimRevision(), placement };
    const clip = {
      ...describeClip(served.clip, { ...served, source: String(uri), title: fileNameOf(uri) }),
      character: meshes &&
        fit && { bindings: meshes.bindings, shapes: meshes.shapes, images: meshes.images, ...fit },
    };
    return {
      wire: { ...bare, clip, pairing, failure: refusal?.message },
      served: { ...served, character: meshes },
      inputs,
    };
  }

  private retarget(
    content: ViewerContent,
    uri: vscode.Uri,
    character: LoadedCharacter,
    map?: JointMap,
    signal?: AbortSignal,
  ): Promise<RetargetOutcome> {
    const overrides = { source: this.overrides.get(content.uri), target: this.overrides.get(uri) };
    const job = { overrides, map, isLive: content.model !== undefined };
    return this.characters.analyst.run('retarget', [content, character], [job], signal);
  }

  private failureFor({ uri }: ViewerContent, error: unknown): Result {
    if (!(error instanceof Refusal)) logFailure(`Retargeting ${uri.toString(true)}`, error);
    const failure = error instanceof Refusal ? error.message : OWN_FAULT;
    return { wire: { type: 'retargeted', source: uri.toString(), failure }, inputs: [] };
  }
}
