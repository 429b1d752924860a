<script lang="ts">
  import Icon from '../../../charts/Icon.svelte';
  import Label from '../../../charts/Label.svelte';
  import Svg from '../../../charts/Svg.svelte';
  import Track from '../Track.svelte';
  import TwoRails from '../TwoRails.svelte';

  const { width }: { width: number } = $props();
  const ranks = Array(4).fill([0, 1]);
</script>

<TwoRails {width} ends={[ranks, ranks]} />
<Svg {width} height={28} label="Key: a process, an adapter and a link">
  <Icon part="core" x={12} y={14} size={22} />
  <Label x={28} y={14} text="process" colour="muted" />
  <Icon part="adapter" x={104} y={14} size={24} />
  <Label x={122} y={14} text="adapter" colour="muted" />
  <g transform="translate(0,14)"><Track from={186} to={218} /></g>
  <Label x={224} y={14} text="link" colour="muted" />
</Svg>
