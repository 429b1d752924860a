import { serve } from './runner.ts';
import { SIMULATOR_JOBS } from './simulator-jobs.ts';

serve(SIMULATOR_JOBS);
