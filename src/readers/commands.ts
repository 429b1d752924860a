import { isPrompt, type Line } from './lines.ts';

/** The benchmarks that print bare rows under a heading. A colon with more after it starts one of their messages. */
const PROGRAM =
  /(?<![\w-])(?:osu_[a-z_]{2,24}|ib_[a-z]{4,6}_(?:bw|lat)|IMB-[A-Z\d]{2,4}|ucx_perftest|netperf)(?=(?:\.exe|\.x)?(?:[,"')]? |[|;>&]|[:."')]{0,2}$))/g;
const LAUNCHER = /\b(?:mpirun(?:_rsh)?|mpiexec(?:\.hydra)?|[sp]run|aprun|jsrun|numactl|taskset|sudo) /;
const OPTION = / --?[a-z]/i;
/** No word at all, or a path, a variable, an option or a prompt's last sign. */
const BEFORE_PROGRAM = /^[^a-z]*$|[/\\]$|[#$>] $|=|(?:^| )--?[a-z]/i;
const SENTENCE = /(?:^| )[a-z]+,? [a-z]+,? [a-z]+(?:[ ,.:]|$)/i;

/** Each benchmark that the text names, once, in order. */
export const programsIn = (text: string): string[] => [...new Set(text.match(PROGRAM))];

/** Whether a line starts a benchmark or labels its output, and does not only speak of one. */
export function isCommand(line: Pick<Line, 'text'>): boolean {
  const { text } = line;
  const place = text.search(PROGRAM);
  if (place < 0) return false;
  if (isPrompt(line) || (LAUNCHER.test(text) && OPTION.test(text))) return true;
  const lead = text.slice(0, place);
  return !SENTENCE.test(text) && (LAUNCHER.test(lead) || (!lead.startsWith('[') && BEFORE_PROGRAM.test(lead)));
}
