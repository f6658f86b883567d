// The entry of dist/scanWorker.js.
import { runScanJob } from './scanJob';
import { serveJobs } from './workerPool';

serveJobs(runScanJob);
