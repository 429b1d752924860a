<script lang="ts">
  import { range } from 'd3-array';
  import Code from '../../../charts/Code.svelte';
  import Label from '../../../charts/Label.svelte';
  import Legend, { type Key } from '../../../charts/Legend.svelte';
  import type { Listing } from '../../../charts/listing.ts';
  import { type Colour, paint } from '../../../charts/palette.ts';
  import Player from '../../../charts/Player.svelte';
  import Svg from '../../../charts/Svg.svelte';
  import { formatTime } from '../../../units.ts';
  import type { ViewProps } from '../../figure.ts';
  import figure, { ENTRIES, MOST_PAGES } from './figure.ts';

  const { data, width }: ViewProps<typeof figure> = $props();
  const { pages, sends, length, longest } = $derived(data);

  /** The places in memory, and the one that each page of the buffer happens to have. */
  const [PLACES, PLACE_OF] = [[...'ABCDEFGHJKLMNPQR'], [...'EBLGPCJRAMHQ']];
  /** The top of each row, a row's height, and the room for a send's name. */
  const [BUFFER, MEMORY, CACHE, BUS, ROW, LEFT] = [20, 78, 148, 204, 24, 46];
  const [pageWidth, placeWidth, entryWidth] = $derived([MOST_PAGES, PLACES.length, ENTRIES].map((n) => width / n));
  const x = (micros: number): number => (micros / longest) * (width - LEFT);

  const lookUps = $derived(sends.flat());
  /** No step is longer than a page's time on the bus, so none is skipped. */
  const steps = $derived(Math.ceil(length / (lookUps[0].end - lookUps[0].found)));
  /** At rest it shows a miss in the last send, if there is one. */
  const rest = $derived((sends.at(-1)!.findLast(({ missed }) => missed) ?? lookUps.at(-1)!).found / length + 1e-4);
  const listings: Listing[] = $derived([
    {
      title: "The sender's program",
      lines: [
        `int n = ${pages} * 4096;`,
        ...sends.map(([{ start }]): [string, number[]] => ['MPI_Send(buf, n, MPI_BYTE, 1, 0, comm);', [start]]),
      ],
    },
  ]);
  const keys: Key[] = [
    { label: 'a page crosses the bus', colour: 'payload' },
    { label: 'a stall, after a miss', colour: 'adapter' },
  ];
</script>

{#snippet cell(index: number, pitch: number, y: number, text: string, fill: Colour)}
  <rect x={index * pitch} {y} width={pitch - 2} height={ROW} rx="2" fill={paint(fill)} />
  <Label x={(index + 0.5) * pitch - 1} y={y + ROW / 2} {text} anchor="middle" size={12} on={fill} />
{/snippet}

<Player {length} {rest} seconds={18} {steps} format={(micros) => formatTime(micros / 1e6)}>
  {#snippet children(now)}
    {const { page: current, missed, cached } = $derived(lookUps.findLast(({ start }) => start <= now)!)}
    {const lit = $derived(missed ? 'adapter' : 'payload')}
    <Svg {width} height={BUS + 3 * ROW - 4} label="A buffer's pages, their places in memory, the cache and the bus">
      <Label x={0} y={9} text="The buffer's pages, as the program sees them" bold />
      {#each range(pages) as page (page)}
        <path
          d="M{(page + 0.5) * pageWidth},{BUFFER + ROW}L{(PLACES.indexOf(PLACE_OF[page]) + 0.5) * placeWidth},{MEMORY}"
          stroke={paint(page === current ? 'payload' : 'rule')}
          stroke-width={page === current ? 2.5 : 1}
        />
        {@render cell(page, pageWidth, BUFFER, `${page + 1}`, page === current ? 'payload' : 'rule')}
      {/each}
      {#each PLACES as place, index (place)}
        {const isUsed = $derived(PLACE_OF.slice(0, pages).includes(place))}
        {@render cell(
          index,
          placeWidth,
          MEMORY,
          place,
          place === PLACE_OF[current] ? 'payload' : isUsed ? 'rule' : 'wash',
        )}
      {/each}
      <Label x={0} y={MEMORY + ROW + 11} text="Their real places in memory" colour="muted" />

      <Label x={0} y={CACHE - 11} text="The adapter's cache" bold />
      <Label
        x={width}
        y={CACHE - 11}
        text="page {current + 1} {missed ? 'missed' : 'remembered'}"
        anchor="end"
        colour={lit}
        bold
      />
      {#each range(ENTRIES) as entry (entry)}
        {const page = $derived(cached.at(entry))}
        {#if page === undefined}
          {@render cell(entry, entryWidth, CACHE, '', 'wash')}
        {:else}
          {@render cell(entry, entryWidth, CACHE, `${page + 1}: ${PLACE_OF[page]}`, page === current ? lit : 'rule')}
        {/if}
      {/each}

      <Label x={0} y={BUS - 11} text="The bus" bold />
      <Label x={width} y={BUS - 11} text="time →" anchor="end" colour="muted" />
      {#each sends as own, send (send)}
        {const y = $derived(BUS + send * ROW)}
        <Label x={0} y={y + 10} text="Send {send + 1}" size={12} />
        {#each own as { page, start, found, end } (page)}
          <g transform="translate({LEFT + x(start - own[0].start)},{y})" opacity={start > now ? 0.2 : 1}>
            <rect y="-1" width={Math.max(0, x(found - start) - 1)} height="22" fill={paint('adapter')} />
            <rect x={x(found - start)} y="2" width={x(end - found) - 1} height="16" fill={paint('payload')} />
            <Label
              x={x((found + end) / 2 - start)}
              y={10}
              text={String(page + 1)}
              anchor="middle"
              size={11}
              on="payload"
            />
          </g>
        {/each}
      {/each}
    </Svg>
    <Legend {keys} {width} />
    <Code {listings} moment={now} {width} />
  {/snippet}
</Player>
