import type { Commands } from '../lazyArea';
import type { ViewerContext } from '../viewer/viewerContext';
import { trainCommand } from './trainCommand';

export function start(context: ViewerContext): Commands<'mocap.train'> {
  return { 'mocap.train': (...given) => trainCommand(context, given) };
}
