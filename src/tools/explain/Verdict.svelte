<!-- The answer in a word and a sentence, over the ledger from the signalling rate to the user's number. -->
<script lang="ts">
  import type { RunReport } from '../../analysis/explain/index.ts';
  import type { OwnStep } from '../../analysis/explain/ledger.ts';
  import { VERDICTS } from '../../analysis/explain/markdown.ts';
  import Ledger from '../../charts/Ledger.svelte';
  import { formatBytes, formatGbps } from '../../units.ts';
  import Glyph from './Glyph.svelte';
  import { unbroken } from './looks.ts';

  const { diagnosis, onchoose }: { diagnosis: RunReport; onchoose(devices: string[]): void } = $props();
  const { verdict, summary, ask, choices, contrast, simulated } = $derived(diagnosis);
  let width = $state(0);

  /** The wire and the bus are always drawn. The later stages are only if they lose something, which leaves room for labels. */
  const isWorthDrawing = ({ stage, lost, remaining }: OwnStep): boolean =>
    !['adapter', 'cpu', 'waiting', 'unexplained'].includes(stage) || lost > remaining / 500;

  /** Ends at the user's own figure, even if the last crumb of loss is not drawn. */
  function drawn(ledger: OwnStep[]): OwnStep[] {
    const steps = ledger.filter(isWorthDrawing);
    return steps.with(-1, { ...steps.at(-1)!, remaining: ledger.at(-1)!.remaining });
  }
</script>

<section class="frame verdict">
  <div class="ruling" role="status">
    <Glyph {diagnosis} size={36} />
    <h2>{VERDICTS[verdict]}</h2>
    <p>{unbroken(summary)}</p>
  </div>
  {#if choices}
    <div class="box choices" role="group" aria-label="Which did the run use?">
      <p><b>Which did the run use?</b></p>
      {#each choices as { devices, description, verdict: then }, index (index)}
        <button disabled={devices.length === 0} onclick={() => onchoose(devices)}>
          <span class="device">{description}</span>
          <span class="then">then {VERDICTS[then].toLowerCase()}</span>
        </button>
      {/each}
    </div>
  {/if}
  {#if contrast}<p class="box"><b>Beside a better run.</b> {unbroken(contrast.summary)}</p>{/if}
  {#if ask}
    <div class="box">
      <p>{ask.why}</p>
      <code class="command">{ask.command}</code>
    </div>
  {/if}
  {#if simulated?.ledger.length}
    {const { ledger, link, bytes, isGuess } = $derived(simulated)}
    <div class="stack drawing" bind:clientWidth={width}>
      {#if width > 0}<Ledger steps={drawn(ledger)} {width} thickness={84} />{/if}
    </div>
    <p class="small">
      {isGuess ? `If the link is ${link}: from` : 'From'} the {formatGbps(ledger[0].remaining)} on the wire to your
      {formatGbps(ledger.at(-1)!.remaining)}, with messages of {formatBytes(bytes)}. The named losses are simulated.{verdict ===
      'healthy'
        ? ' Healthy hosts differ by what is left.'
        : ''}
    </p>
  {/if}
</section>
