<!-- Who works on one message, and when. Thin lines follow each packet from one lane to the next. -->
<script lang="ts">
  import { pairs } from 'd3-array';
  import { scaleOf, ticksOf, tickText, timeAxis } from '../../../charts/axis.ts';
  import Label from '../../../charts/Label.svelte';
  import { paint } from '../../../charts/palette.ts';
  import Spans from '../../../charts/Spans.svelte';
  import Svg from '../../../charts/Svg.svelte';
  import type { Span } from '../../../sim/index.ts';
  import type { Journey } from './figure.ts';
  import { isUnderWay, type Step } from './steps.ts';

  interface Props {
    journey: Journey;
    /** Numbered above the lanes. */
    steps?: Step[];
    /** In µs, as `moment` is. */
    length: number;
    moment: number;
    width: number;
  }

  const { journey, steps = [], length, moment, width }: Props = $props();

  const LANES = ["Sender's core", 'Link', "Receiver's kernel", "Receiver's program"];
  const [LEFT, THICK, PITCH] = [62, 18, 31];
  const top = (lane: number): number => (steps.length ? 33 : 8) + lane * PITCH;
  const bottom = $derived(top(3) + THICK);
  const axis = $derived(timeAxis(0, length / 1e6));
  const x = $derived(scaleOf({ domain: [0, length] }, [LEFT, width - 16]));

  function laneOf({ node, part, activity }: Span): number {
    if (part === 'link') return 1;
    if (node === 0) return 0;
    return activity === 'interrupt' ? 2 : 3;
  }

  const lanes = $derived(LANES.map((_, lane) => journey.spans.filter((span) => laneOf(span) === lane)));
  const arrival = $derived(journey.seconds * 1e6);
  const native = $derived(lanes[2].length === 0);

  /** For each packet, the lanes that it visits, with when it comes to each and when it leaves. */
  const visits = $derived.by(() => {
    const { link, landing, kernel, copy } = journey.stops;
    const sent = lanes[0].filter(({ activity }) => native || activity === 'copy');
    const read = lanes[3].filter(({ activity }) => activity !== 'copy');
    return link.map((crossing, packet) => [
      { lane: 0, ...(sent[packet] ?? sent[0]) },
      { lane: 1, ...crossing },
      ...(native
        ? [{ lane: 3, start: landing[packet].end, end: landing[packet].end }]
        : [
            { lane: 2, ...kernel[packet] },
            { lane: 3, ...(read[packet] ?? copy[packet]) },
          ]),
    ]);
  });
  const hops = $derived(
    visits
      .flatMap((stops) => pairs(stops))
      .map(([from, to]) => `M${x(from.end)},${top(from.lane) + THICK}L${x(to.start)},${top(to.lane)}`)
      .join(''),
  );
</script>

<Svg {width} height={bottom + 24} label="{journey.name}: the work of each core and of the link, in time">
  {#each ticksOf(axis, Math.floor(width / 70)) as tick (tick)}
    <path d="M{x(tick * 1e6)},{bottom}v4" stroke={paint('muted')} />
    <Label x={x(tick * 1e6)} y={bottom + 14} text={tickText(axis, tick)} anchor="middle" size={11} colour="muted" />
  {/each}
  {#each LANES as name, lane (name)}
    <Label x={0} y={top(lane) + (name.includes(' ') ? 2 : 9)} text={name} size={11} width={LEFT - 4} />
    <rect x={LEFT} y={top(lane)} width={x(length) - LEFT} height={THICK} fill={paint('wash')} />
    <Spans spans={lanes[lane]} {x} y={top(lane)} height={THICK} />
  {/each}
  <path d={hops} stroke={paint('payload')} />
  {#if native}
    <Label x={x(length) - 6} y={top(2) + THICK / 2} text="nothing to do" anchor="end" size={11} colour="muted" />
  {/if}
  <path d="M{x(arrival)},{bottom + 2}V{top(3) - 9}l8,3.5l-8,3.5" stroke={paint('ink')} stroke-width="1.5" />
  <path d="M{x(moment)},2V{bottom + 2}" stroke={paint('ink')} stroke-dasharray="3 3" />
  <path d="M{x(moment)},7l-4,-6h8z" />
  {#each steps as step, index (index)}
    {const [from, to] = $derived([x(step.from), x(step.to)])}
    {const fill = $derived(isUnderWay(step, moment) ? 'ink' : 'rule')}
    <rect x={from} y="8" width={Math.max(1, to - from - 1.5)} height="17" rx="3" fill={paint(fill)} />
    <Label x={(from + to) / 2} y={17} text={`${index + 1}`} anchor="middle" size={12} on={fill} />
  {/each}
</Svg>
