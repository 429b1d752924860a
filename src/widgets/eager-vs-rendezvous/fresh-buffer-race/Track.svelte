<!-- One network at one moment: the sender's pages, the wire, and the receiver's pages. -->
<script lang="ts">
  import { sum } from 'd3-array';
  import Label from '../../../charts/Label.svelte';
  import { paint } from '../../../charts/palette.ts';
  import Svg from '../../../charts/Svg.svelte';
  import { clamp } from '../../../charts/text.ts';
  import type { Span } from '../../../sim/index.ts';
  import { formatTime } from '../../../units.ts';
  import type { Racer } from './figure.ts';

  const { racer, now, width }: { racer: Racer; now: number; width: number } = $props();
  const { bytes, seconds } = $derived(racer.result);
  const { spans } = $derived(racer.result.trace!);

  const TOP = 22;
  const pages = $derived(Math.ceil(bytes / 4096));
  const rows = $derived(pages > 16 ? 4 : 2);
  const columns = $derived(Math.ceil(pages / rows));
  const cell = $derived(Math.min(48 / rows, (0.36 * width) / columns));
  const side = $derived(columns * cell);
  const middle = $derived(TOP + (rows * cell) / 2 - 1);

  const progress = ({ start, end }: Span): number => clamp((now - start) / (end - start), 0, 1);
  const shareThrough = (part: Span['part']): number =>
    sum(spans, (span) => (span.part === part ? progress(span) * span.bytes : 0)) / bytes;
  const [left, arrived] = $derived([shareThrough('link'), shareThrough('bus-in')]);

  /** RDMA with no registration in its trace found the buffer pinned already. TCP never pins. */
  function pinnedShare(node: number): number {
    const work = (activity: string): Span | undefined =>
      spans.find((span) => span.node === node && span.activity === activity);
    const [register, release] = [work('register'), work('release')];
    if (!register) return spans.some((span) => span.label.startsWith('RDMA')) ? 1 : 0;
    return progress(register) - (release ? progress(release) : 0);
  }

  const status = $derived.by(() => {
    if (now >= seconds * 1e6 - 1e-6) return `✓ delivered in ${formatTime(seconds)}`;
    if (spans.some((span) => span.activity === 'register' && span.start <= now && now < span.end))
      return 'pinning pages';
    return left > 0 ? `${Math.floor(arrived * 100)}% there` : 'starting';
  });
</script>

<Svg {width} height={TOP + 50} label="{racer.name}: {status}">
  <Label x={0} y={9} text={racer.name} bold />
  <Label x={width} y={9} text={status} anchor="end" />
  <path d="M{side + 6},{middle}H{width - side - 8}" stroke={paint('rule')} stroke-width="3" />
  {#if left > 0 && arrived < 0.999}
    <path
      d="M{side + 6},{middle}H{width - side - 8}"
      stroke={paint('payload')}
      stroke-width="9"
      stroke-dasharray="14 6"
      stroke-dashoffset={-left * pages * 20}
    />
  {/if}
  {#each [0, 1] as node (node)}
    {const pinned = $derived(Math.floor(pinnedShare(node) * pages + 1e-6))}
    {#each { length: pages }, page}
      {const x = $derived(node * (width - side) + (page % columns) * cell)}
      {const y = $derived(TOP + Math.floor(page / columns) * cell)}
      {const full = $derived(node === 0 || page + 1 <= arrived * pages + 1e-6)}
      {const gone = $derived(node === 0 && page + 1 <= left * pages + 1e-6)}
      <rect
        {x}
        {y}
        width={cell - 2}
        height={cell - 2}
        rx="2"
        fill={paint(full ? 'payload' : 'rule')}
        opacity={gone ? 0.3 : 1}
      />
      {#if page < pinned}
        <circle
          cx={x + cell / 2 - 1}
          cy={y + cell / 2 - 1}
          r={cell / 4.5}
          fill={paint('cpu')}
          stroke={paint('paper')}
        />
      {/if}
    {/each}
  {/each}
</Svg>
