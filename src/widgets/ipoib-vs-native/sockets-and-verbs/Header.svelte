<!-- What a packet's header says, and so where the receiving adapter can put its data. -->
<script lang="ts">
  import Arrow from '../../../charts/Arrow.svelte';
  import Label from '../../../charts/Label.svelte';
  import { paint } from '../../../charts/palette.ts';
  import Svg from '../../../charts/Svg.svelte';

  interface Props {
    width: number;
    title: string;
    says: string;
    lands: string;
  }

  const { width, title, says, lands }: Props = $props();

  const [TOP, HEIGHT, HEADER, BUFFER] = [24, 26, 128, 84];
  const [end, buffer] = $derived([width - BUFFER - 28, width - BUFFER]);
  const y = TOP + HEIGHT / 2;
</script>

<Svg {width} height={TOP + HEIGHT + 2} label="{title}: the header says {says}, and the data lands in {lands}">
  <Label x={0} y={9} text={title} size={15} bold />
  <rect y={TOP} width={HEADER} height={HEIGHT} fill={paint('headers')} />
  <Label x={HEADER / 2} {y} text={says} anchor="middle" size={12} on="headers" />
  <rect x={HEADER} y={TOP} width={end - HEADER} height={HEIGHT} fill={paint('payload')} />
  <Label x={(HEADER + end) / 2} {y} text="data" anchor="middle" size={12} on="payload" />
  <Arrow from={[end + 4, y]} to={[buffer - 5, y]} />
  <rect x={buffer} y={TOP} width={BUFFER - 1} height={HEIGHT} rx="4" fill="none" stroke={paint('muted')} />
  <Label x={buffer + BUFFER / 2} {y} text={lands} anchor="middle" size={12} />
</Svg>
