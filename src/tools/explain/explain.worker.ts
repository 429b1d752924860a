import { serve } from '../../worker/runner.ts';
import { JOBS } from './jobs.ts';

serve(JOBS);
