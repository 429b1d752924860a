<!-- What stands under a drawing: the verdict on a guess, the summary, the napkin and the challenge. -->
<script lang="ts">
  import type { Evaluated } from '../evaluate.ts';
  import { readGuess } from './guess.ts';
  import Sentence from './Sentence.svelte';
  import type { Session } from './session.svelte.ts';
  import Verdict from './Verdict.svelte';

  const { session, drawn, challenge }: { session: Session; drawn: Evaluated; challenge: boolean } = $props();
  const { figure } = $derived(session);
  const { predict } = $derived(figure);
  const guess = $derived(readGuess(predict, session.guess));
  const napkin = $derived(challenge ? undefined : figure.napkin?.(drawn.data));
</script>

{#if predict && guess !== undefined}<Verdict {session} {drawn} prediction={predict} {guess} />{/if}
<p class="summary" aria-live="polite" aria-atomic="true"><Sentence text={figure.summary(drawn.data)} /></p>
{#if session.pinned}<p class="small"><b>Pinned:</b> {session.pinnedSummary}</p>{/if}
{#if napkin}
  <div class="box napkin" part="napkin">
    <div>
      <b>On a napkin</b>
      <p class="formula">{napkin.formula}<br />= {napkin.filled} = <b>{napkin.estimate}</b></p>
    </div>
    <div>
      <b>The simulator: {napkin.simulated}</b>
      <p>{napkin.why}</p>
    </div>
  </div>
{/if}
{#if challenge && figure.challenge}
  {const { goal, hint, check } = $derived(figure.challenge)}
  {const { met, status } = $derived(check(drawn.data, drawn.state))}
  <div class={['box challenge', { met }]}>
    <p part="goal"><b>Challenge.</b> {goal}</p>
    <p role="status"><b>{met ? '✓ Done.' : 'Not yet.'}</b> {status}</p>
    <details>
      <summary>Hint</summary>
      <p>{hint} <button onclick={() => session.showSolution()}>Show one way</button></p>
    </details>
  </div>
{/if}
