import type { Colour } from './palette.ts';

/** The site's drawings of hardware: outlines on a square of 40 units, and the colour of each one's layer. */
export const PARTS = {
  core: {
    name: 'core',
    colour: 'cpu',
    body: 'M10,8h20a2,2 0 0 1 2,2v20a2,2 0 0 1 -2,2h-20a2,2 0 0 1 -2,-2v-20a2,2 0 0 1 2,-2z',
    detail:
      'M15,15h10v10h-10zM14,8v-5M20,8v-5M26,8v-5M14,32v5M20,32v5M26,32v5M8,14h-5M8,20h-5M8,26h-5M32,14h5M32,20h5M32,26h5',
  },
  memory: {
    name: 'memory',
    colour: 'cpu',
    body: 'M2,11h36v16h-36z',
    detail: 'M7,15h6v7h-6zM17,15h6v7h-6zM27,15h6v7h-6zM6,27v4M11,27v4M16,27v4M24,27v4M29,27v4M34,27v4',
  },
  bus: {
    name: 'bus',
    colour: 'bus',
    body: 'M2,10h6v20h-6zM32,10h6v20h-6z',
    detail: 'M8,14h24M8,18h24M8,22h24M8,26h24',
  },
  adapter: {
    name: 'adapter',
    colour: 'adapter',
    body: 'M3,9h30v18h-9v4h-16v-4h-5z',
    detail: 'M33,4v31M33,13h5v8h-5M11,14h9v8h-9zM12,28v3M16,28v3M20,28v3',
  },
  link: {
    name: 'link',
    colour: 'payload',
    body: 'M1,24h9v8h-9zM30,8h9v8h-9z',
    detail: 'M10,28c14,0 6,-16 20,-16',
  },
  switch: {
    name: 'switch',
    colour: 'muted',
    body: 'M4,9h32a2,2 0 0 1 2,2v18a2,2 0 0 1 -2,2h-32a2,2 0 0 1 -2,-2v-18a2,2 0 0 1 2,-2z',
    detail: 'M9,15h6l10,10h6M9,25h6l10,-10h6M28,12l3,3l-3,3M28,22l3,3l-3,3',
  },
} as const satisfies Record<string, { name: string; colour: Colour; body: string; detail: string }>;

export type PartName = keyof typeof PARTS;
