import { InputError } from '../sim/index.ts';

/** A state written as `v=1&KEY=VALUE&...`: a figure's, the sandbox's or the explain page's. */
export interface LinkFormat {
  /** The version that is written. Raise it when old text would be misread, and keep reading every earlier one. */
  version: number;
  /** How the message about an unknown version begins, such as "This link". */
  subject: string;
  /** How that message ends. */
  consequence?: string;
}

/** The version that a link's `v` names. It must be the format's own or an earlier one. */
export function readVersion({ version, subject, consequence = '' }: LinkFormat, given: string): number {
  if (/^[1-9]\d*$/.test(given) && Number(given) <= version) return Number(given);
  const known = version === 1 ? 'format 1' : `formats 1 to ${version}`;
  const message = `${subject} is in format "${given.slice(0, 20)}", and this release reads ${known}. ${consequence}`;
  throw new InputError(message.trim());
}
