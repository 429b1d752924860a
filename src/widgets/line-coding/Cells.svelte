<!-- A row of bits on one fill. -->
<script lang="ts">
  import { type Colour, inkOn, paint } from '../../charts/palette.ts';
  import type { Bits } from './codes/bits.ts';

  const { bits, x, y, cell, on }: { bits: Bits; x: number; y: number; cell: number; on: Colour } = $props();
</script>

<rect x={x + 0.5} {y} width={bits.length * cell - 1} height="18" rx="2" fill={paint(on)} />
<text
  x={Array.from(bits, (_, index) => x + (index + 0.5) * cell).join(' ')}
  y={y + 13}
  text-anchor="middle"
  font-size="12"
  fill={on === 'wash' ? paint('muted') : inkOn(on)}
>
  {bits}
</text>
