// How a call crosses to a worker and back, for the editor and the command line alike.
import { t } from '@vscode/l10n';
import { createBirpc } from 'birpc';
import { Refusal } from '../core/model/refusal';
import { createPostedBuffer, parentThread, startThread } from './node/threads';
import type { ThreadOptions } from './platform';
import { translationsInUse, useTranslations } from './translations';

type AnyFunction = (...given: never[]) => unknown;
type Table = Record<string, (...given: unknown[]) => unknown>;

/**
 * A worker's functions, as their caller has them. Arguments and results are plain data, and a `Refusal` arrives whole.
 * An argument may also be a callback, whose result the worker gets as a promise, or an `AbortSignal`, which
 * the worker can poll where threads share memory.
 */
export type Remote<Functions> = {
  readonly [Name in keyof Functions]: Functions[Name] extends (...given: infer Given) => infer Result
    ? (...given: Given) => Promise<Awaited<Result>>
    : never;
};

type Argument =
  | { readonly value: unknown }
  | { readonly callbackId: number }
  | { readonly aborted: Uint8Array };

/** The part of birpc's messages that holds what was returned or thrown. */
interface Message {
  readonly r?: object;
  readonly e?: unknown;
  readonly refusal?: ConstructorParameters<typeof Refusal>;
}

const CHANNEL = {
  timeout: -1,
  // Posting an error drops its class and its own fields.
  serialize: ({ e, ...rest }: Message): Message =>
    e instanceof Refusal ? { ...rest, refusal: [e.code, e.message, e.data] } : { ...rest, e },
  deserialize: ({ refusal, ...rest }: Message): Message =>
    refusal ? { ...rest, e: new Refusal(...refusal) } : rest,
};

const transfers = new WeakMap<object, ArrayBuffer[]>();

/** Marks a callback's result, so that these buffers in it move to the worker without a copy. */
export function transfer<Result extends object>(result: Result, buffers: ArrayBuffer[]): Result {
  transfers.set(result, buffers);
  return result;
}

/** A busy thread gets no events, so this signal reads a flag whenever it is asked. */
function pollingSignal(flag: Uint8Array): AbortSignal {
  const isAborted = (): boolean => Atomics.load(flag, 0) !== 0;
  const throwIfAborted = (): void => {
    if (isAborted()) throw new Error(t`the reading was stopped`);
  };
  return Object.defineProperties(new AbortController().signal, {
    aborted: { get: isAborted },
    throwIfAborted: { value: throwIfAborted },
  });
}

/** The worker's side. */
export function serve(functions: Record<string, AnyFunction>): void {
  const unpack = (argument: Argument): unknown => {
    if ('value' in argument) return argument.value;
    if ('aborted' in argument) return pollingSignal(argument.aborted);
    return (...given: unknown[]) => parent.callBack(argument.callbackId, given);
  };
  const call = (name: string, given: Argument[]): unknown => (functions as Table)[name](...given.map(unpack));
  const parent = createBirpc<Table, object>(
    { call, useTranslations },
    { ...CHANNEL, post: parentThread.post, on: parentThread.listen },
  );
}

export interface StartedWorker<Functions> {
  readonly functions: Remote<Functions>;
  /** Rejects the calls that are under way. */
  end(reason: Error): void;
}

/** The caller's side. */
export function startWorker<Functions extends object>(
  onFailure: (error: Error) => void,
  options?: ThreadOptions,
): StartedWorker<Functions> {
  const callbacks = new Map<number, Table[string]>();
  let lastId = 0;
  let receive: (message: unknown) => void;
  const thread = startThread({ onMessage: (message) => receive(message), onFailure }, options);
  const post = (message: Message): void =>
    thread.post(message, (message.r && transfers.get(message.r)) || []);
  const worker = createBirpc<Table, object>(
    { callBack: (id: number, given: unknown[]) => callbacks.get(id)?.(...given) },
    { ...CHANNEL, post, on: (listener) => void (receive = listener) },
  );
  void worker.useTranslations.asEvent(translationsInUse());

  async function call(name: string, given: unknown[]): Promise<unknown> {
    const cleanups: (() => void)[] = [];
    const pack = (value: unknown): Argument => {
      if (value instanceof AbortSignal) {
        value.throwIfAborted();
        const aborted = new Uint8Array(createPostedBuffer(1));
        const raise = (): void => void Atomics.store(aborted, 0, 1);
        value.addEventListener('abort', raise);
        cleanups.push(() => value.removeEventListener('abort', raise));
        return { aborted };
      }
      if (typeof value !== 'function') return { value };
      const callbackId = ++lastId;
      callbacks.set(callbackId, value as Table[string]);
      cleanups.push(() => callbacks.delete(callbackId));
      return { callbackId };
    };
    try {
      return await worker.call(name, given.map(pack));
    } catch (error) {
      given.find((value) => value instanceof AbortSignal)?.throwIfAborted();
      throw error;
    } finally {
      for (const cleanup of cleanups) cleanup();
    }
  }

  return {
    functions: new Proxy({} as Remote<Functions>, {
      get:
        (_, name: string) =>
        (...given: unknown[]) =>
          call(name, given),
    }),
    end(reason) {
      callbacks.clear();
      worker.$rejectPendingCalls(({ reject }) => reject(reason));
      worker.$close();
      thread.end();
    },
  };
}
