<script lang="ts">
  import { type Point, sizeAxis } from '../../../charts/axis.ts';
  import Cursor from '../../../charts/Cursor.svelte';
  import Label from '../../../charts/Label.svelte';
  import { paint } from '../../../charts/palette.ts';
  import Plot from '../../../charts/Plot.svelte';
  import { nearest } from '../../../charts/pointer.ts';
  import Svg from '../../../charts/Svg.svelte';
  import { textWidth } from '../../../charts/text.ts';
  import type { Result } from '../../../sim/index.ts';
  import { formatTime } from '../../../units.ts';
  import type { ViewProps } from '../../figure.ts';
  import figure, { SIZES } from './figure.ts';

  const { state, data, width, change }: ViewProps<typeof figure> = $props();
  const { one, two, eagerLimit } = $derived(data);
  const [LEFT, LANE] = [66, 24];
  const across = (micros: number): number =>
    (micros / 1e6 / Math.max(one.point.seconds, two.point.seconds)) * (width - LEFT - 56);

  /** From when the message's first byte is on a rail's link until its last has left it, if the rail carries any. */
  function onRail({ trace, seconds }: Result, rail: number): [from: number, to: number] | undefined {
    const spans = trace!.spans.filter(
      ({ part, index, bytes, start }) => part === 'link' && index === rail && bytes > 0 && start < seconds * 1e6,
    );
    return spans.length ? [across(spans[0].start), across(Math.min(spans.at(-1)!.end, seconds * 1e6))] : undefined;
  }

  const gains = (single: Result[], double: Result[]): Point[] =>
    SIZES.map((bytes, index) => [bytes, single[index].seconds / double[index].seconds]);
</script>

{#snippet name(text: string, from: number, to: number, on: 'wash' | 'payload')}
  {#if textWidth(text, 12) + 6 < to - from}
    <Label x={(from + to) / 2} y={LANE / 2} {text} anchor="middle" size={12} {on} />
  {/if}
{/snippet}

<Svg {width} height={3 * LANE + 20} label="One message on one rail, and on two">
  {#each [one.point, two.point] as result, second (second)}
    {const end = $derived(across(result.seconds * 1e6))}
    {const middle = $derived(second ? LANE + 1 : LANE / 2)}
    <g transform="translate({LEFT},{second * (LANE + 12)})">
      <Label x={-LEFT} y={middle} text={second ? 'Two rails' : 'One rail'} bold />
      <Label x={end + 6} y={middle} text={formatTime(result.seconds)} />
      {#each second ? [0, 1] : [0] as rail (rail)}
        {const moving = $derived(onRail(result, rail))}
        <g transform="translate(0,{rail * (LANE + 2)})">
          <rect width={end} height={LANE} fill={paint(moving ? 'rule' : 'wash')} />
          {#if moving}
            {const [from, to] = $derived(moving)}
            <rect x={from} width={Math.max(1, to - from)} height={LANE} fill={paint('payload')} />
            {@render name('fixed', 0, from, 'wash')}
            {@render name('moving', from, to, 'payload')}
            {@render name('fixed', to, end, 'wash')}
          {:else}
            {@render name('idle', 0, end, 'wash')}
          {/if}
        </g>
      {/each}
    </g>
  {/each}
</Svg>
<Plot
  {width}
  height={230}
  x={sizeAxis(SIZES[0], SIZES.at(-1)!)}
  y={{ label: 'Speed-up from the second rail', domain: [0.85, 2.1], ticks: [1, 1.5, 2], format: (gain) => `${gain}×` }}
  onpoint={(bytes) => change({ size: nearest(SIZES, bytes) })}
  curves={[
    { label: 'Many at once', colour: 'waiting', weight: 1.5, points: gains(one.rates, two.rates) },
    { label: 'One message', colour: 'payload', weight: 3, points: gains(one.times, two.times) },
  ]}
>
  {#snippet behind({ x, left, top, bottom })}
    <rect x={left} y={top} width={x(eagerLimit) - left} height={bottom - top - 1} fill={paint('wash')} opacity="0.7" />
    <Label x={left + 8} y={top + 30} text="Too small to stripe" size={12} colour="muted" />
  {/snippet}
  <Cursor at={state.size} />
</Plot>
