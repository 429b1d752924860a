/** One thing that a challenge asks for, and what to tell a reader who has not done it. */
export type Condition = [holds: boolean, otherwise: string];

/** What a challenge's `check` returns: the present reading, and then each condition that is still unmet. */
export function judge(reading: string, conditions: Condition[]): { met: boolean; status: string } {
  const unmet = conditions.filter(([holds]) => !holds).map(([, otherwise]) => otherwise);
  return { met: unmet.length === 0, status: [reading, ...unmet].join(' ') };
}
