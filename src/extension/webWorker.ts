// The entry of the one worker bundle of the web. Its first message names the Node bundle that it stands for.
import { parentThread } from '../platform/node/threads';

const WORKERS = {
  scanWorker: () => import('../platform/scanWorker'),
  jobWorker: () => import('../platform/jobWorker'),
  trainWorker: () => import('../platform/trainWorker'),
  rewriteWorker: () => import('./repairs/rewriteWorker'),
};

// A bundled module runs before the next message arrives, and its `serveJobs` takes this listener's place.
parentThread.listen((name) => void WORKERS[name as keyof typeof WORKERS]().catch(parentThread.fail));
