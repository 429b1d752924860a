<!-- A fit: its curves, its settings, and ways to keep it. -->
<script lang="ts">
  import type { PasteFit } from '../../analysis/fit/paste.ts';
  import {
    errorsInWords,
    evidenceInWords,
    fitInWords,
    fittedMachineFile,
    sweepName,
  } from '../../analysis/fit/words.ts';
  import { machine } from '../../catalog/index.ts';
  import { formatValue, type SettingKey, SETTINGS } from '../../sim/index.ts';
  import { siteRoot } from '../../site/dom.ts';
  import { download } from '../../widgets/export/download.ts';
  import { sandboxLink } from '../sandbox/link.ts';
  import { embedLink } from './embed-link.ts';
  import FittedSweep from './FittedSweep.svelte';
  import { unbroken } from './looks.ts';

  const { result }: { result: PasteFit } = $props();
  const { benchmark, settings, fitted, sweeps } = $derived(result);
  const isOpen = ({ isDetermined, bound }: PasteFit['fitted'][number]): boolean => !isDetermined && !bound;
  const ordered = $derived(fitted.toSorted((a, b) => Number(isOpen(a)) - Number(isOpen(b))));
  const shown = (key: SettingKey, value: number): string =>
    key === 'adapter.dmaRate' && value === SETTINGS[key].max ? 'none' : formatValue(SETTINGS[key], value);

  function save(): void {
    const text = fittedMachineFile(machine(result.machine), result);
    download(`${result.machine}-fitted.json`, new Blob([text], { type: 'application/json' }));
  }
</script>

<p role="status" class={{ problem: result.isPoor }}>
  <b>{result.title}.</b>
  {unbroken(fitInWords(result).join(' '))}
  {#if sweeps.length === 1}{unbroken(errorsInWords(result))}{/if}
</p>
{#each sweeps as sweep, index (index)}
  {#if sweeps.length > 1}<p><b>For {sweepName(result, index)}.</b> {unbroken(errorsInWords(sweep))}</p>{/if}
  <FittedSweep {sweep} />
{/each}
<table>
  <thead><tr><th>Setting</th><th>Before</th><th>Fitted</th><th>Determined</th></tr></thead>
  <tbody>
    {#each ordered as setting (setting.key)}
      <tr class={{ open: isOpen(setting) }}>
        <td>{SETTINGS[setting.key].label}</td>
        <td>{shown(setting.key, setting.before)}</td>
        <td class={{ changed: setting.value !== setting.before }}>
          {setting.value === setting.before ? 'same' : shown(setting.key, setting.value)}
        </td>
        <td>{evidenceInWords(setting, (other) => `“${SETTINGS[other].label}”`)}</td>
      </tr>
    {/each}
  </tbody>
</table>
<p class="small">
  The dots are yours, and the line is fitted to them. Where a setting is not determined, half or twice its value would
  fit about as well, so it keeps the value that it started with and says nothing of your machine.
</p>
<div class="presets">
  <a class="button" href="{siteRoot()}{embedLink(result.machine, result)}" target="_blank">Embed this</a>
  <a
    class="button"
    href="{siteRoot()}{sandboxLink({ benchmark, machine: result.machine, changes: settings })}"
    target="_blank"
  >
    Open in the sandbox
  </a>
  <button onclick={save}>Save the machine file</button>
</div>
