// The entry of dist/worker.js, and of the worker that the web's bundle carries.
import { serve } from '../../platform/workerCalls';
import { WORKER_FUNCTIONS } from './functions';

serve(WORKER_FUNCTIONS);
