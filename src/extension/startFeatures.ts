import type * as vscode from 'vscode';
import { logFailure } from './log';

type Intersection<Union> = (Union extends unknown ? (one: Union) => void : never) extends (
  all: infer All,
) => void
  ? All
  : never;

export type Started<Features extends Record<string, (context: never) => object>> = Intersection<
  ReturnType<Features[keyof Features]>
> & { readonly dispose: () => void };

/**
 * Starts each feature by itself: one that fails is logged, and leaves the others running. A feature gives its
 * handlers, a `dispose`, or both, and the result has them all.
 */
export function startFeatures<Context, Features extends Record<string, (context: Context) => object>>(
  context: Context,
  features: Features,
): Started<Features> {
  const started = Object.entries(features).flatMap(([name, start]): Partial<vscode.Disposable>[] => {
    try {
      return [start(context)];
    } catch (error) {
      logFailure(`Starting ${name}`, error);
      return [];
    }
  });
  const dispose = (): void => started.forEach((feature) => void feature.dispose?.());
  return Object.assign({}, ...started, { dispose }) as Started<Features>;
}
