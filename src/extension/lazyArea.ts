import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { nextTurn } from '../platform/turns';
import { logFailure } from './log';

/** Handlers by command id. Menus and other extensions pass what they like. */
export type Commands<Id extends string> = Record<Id, (...given: unknown[]) => unknown>;

type Deferred<Handler> = Handler extends (...given: infer Given) => infer Result
  ? (...given: Given) => Promise<Awaited<Result>>
  : never;

/**
 * A part of the extension whose code is loaded when first used. Its module's `start` takes what the parent area
 * gave, and gives the handlers behind what activation has registered.
 */
export class LazyArea<Parts extends object> {
  private parts?: Promise<Parts>;

  private constructor(
    private readonly start: () => Promise<Parts>,
    private readonly subscriptions: vscode.Disposable[],
  ) {}

  static root<Parts extends object>(parts: Parts, subscriptions: vscode.Disposable[]): LazyArea<Parts> {
    return new LazyArea(() => Promise.resolve(parts), subscriptions);
  }

  /** Loading blocks the thread, so the area and each of the large modules `ahead` of it load in separate turns. */
  child<Own extends object>(
    load: () => Promise<{ start(parent: Parts): Own }>,
    ...ahead: (() => Promise<unknown>)[]
  ): LazyArea<Own> {
    return new LazyArea(async () => {
      const parent = await this.load();
      for (const loadAhead of ahead) await nextTurn().then(loadAhead);
      const parts: Own & Partial<vscode.Disposable> = (await nextTurn().then(load)).start(parent);
      this.subscriptions.push({ dispose: () => void parts.dispose?.() });
      await nextTurn();
      return parts;
    }, this.subscriptions);
  }

  /** After a failure, the next use tries again. */
  load(): Promise<Parts> {
    return (this.parts ??= this.start().catch((error: unknown) => {
      this.parts = undefined;
      logFailure('Loading a part of the extension', error);
      throw error;
    }));
  }

  /** Calls that come while the area loads wait for it, and keep their order. */
  handler<Name extends keyof Parts & string>(name: Name): Deferred<Parts[Name]> {
    const deferred = async (...given: unknown[]): Promise<unknown> => {
      const handler = (await this.load())[name];
      if (typeof handler !== 'function')
        throw new Error(t`This feature did not start. The "Mocap" output channel has the details.`);
      return (handler as (...given: unknown[]) => unknown)(...given);
    };
    return deferred as Deferred<Parts[Name]>;
  }

  /** A provider with these methods. */
  handlers<Name extends keyof Parts & string>(...names: Name[]): { [Each in Name]: Deferred<Parts[Each]> } {
    return Object.fromEntries(names.map((name) => [name, this.handler(name)])) as never;
  }

  registerCommands(...ids: (keyof Parts & `mocap.${string}`)[]): vscode.Disposable {
    return vscode.Disposable.from(...ids.map((id) => vscode.commands.registerCommand(id, this.handler(id))));
  }
}
