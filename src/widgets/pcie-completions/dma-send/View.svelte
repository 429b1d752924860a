<script lang="ts">
  import { ticks } from 'd3-array';
  import Code from '../../../charts/Code.svelte';
  import Label from '../../../charts/Label.svelte';
  import { type Colour, paint } from '../../../charts/palette.ts';
  import Player from '../../../charts/Player.svelte';
  import Svg from '../../../charts/Svg.svelte';
  import { formatTime } from '../../../units.ts';
  import type { ViewProps } from '../../figure.ts';
  import type figure from './figure.ts';
  import { sender } from './program.ts';

  const { data, width }: ViewProps<typeof figure> = $props();
  const { result, stages, done } = $derived(data);

  const LOOKS: Record<string, { colour: Colour; job: string }> = {
    core: { colour: 'cpu', job: 'posts the request' },
    'adapter-out': { colour: 'adapter', job: 'takes it up' },
    'bus-out': { colour: 'bus', job: 'the adapter reads memory' },
    link: { colour: 'payload', job: 'carries each piece across' },
    'bus-in': { colour: 'bus', job: 'the adapter writes memory' },
  };
  const [PITCH, LANE] = [42, 20];
  const bottom = $derived(stages.length * PITCH);
  const length = $derived(1.06 * done);
  const x = (micros: number): number => (micros / length) * width;
  const listings = $derived([sender(result.bytes, stages[0].spans.at(-1)!.end)]);
</script>

<Player {length} rest={0.55} format={(micros) => formatTime(micros / 1e6)}>
  {#snippet children(now)}
    <Svg {width} height={bottom + 20} label="The work of the core, the adapter, both slots and the link">
      {#each stages as { part, spans }, row (part)}
        {const { colour } = $derived(LOOKS[part])}
        {const y = $derived((row + 1) * PITCH - LANE - 3)}
        <rect {y} {width} height={LANE} fill={paint('wash')} />
        {#each spans as { start, work, bytes }, index (index)}
          {const room = $derived(Math.max(0, x(work) - 1))}
          <rect x={x(start)} {y} width={room} height={LANE} fill={paint(colour)} opacity={start > now ? 0.25 : 1} />
          {#if bytes > 0 && part !== 'adapter-out' && room > 15}
            <Label
              x={x(start) + room / 2}
              y={y + LANE / 2}
              text={String(index + 1)}
              anchor="middle"
              size={12}
              on={start > now ? 'wash' : colour}
            />
          {/if}
        {/each}
      {/each}
      <path d="M{x(now)},{PITCH - LANE - 6}V{bottom}" stroke={paint('ink')} stroke-dasharray="3 3" />
      {#each stages as { name, part }, row (part)}
        <Label x={0} y={row * PITCH + 9} text="{name}: {LOOKS[part].job}" halo />
      {/each}
      {#each ticks(0, done, width / 110) as tick (tick)}
        <path d="M{x(tick) + 0.5},{bottom - 3}v6" stroke={paint('muted')} />
        <Label
          x={x(tick)}
          y={bottom + 12}
          text="{tick} µs"
          anchor={tick ? 'middle' : 'start'}
          size={12}
          colour="muted"
        />
      {/each}
    </Svg>
    <Code {listings} trace={result.trace} moment={now} {width} />
  {/snippet}
</Player>
