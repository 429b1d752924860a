import type { Machine } from '../../catalog/index.ts';
import { LINKS, type Settings } from '../../sim/index.ts';
import { INTERCONNECTS } from '../explain/interconnects.ts';
import { slotName } from '../explain/setup.ts';

const ENDINGS = { good: ', fitted', poor: ', poorly fitted' };

function linkName({ 'link.type': type, 'link.width': width }: Settings): string {
  const { name, usualLanes } = LINKS[type];
  const lanes = width || usualLanes;
  const ethernet = INTERCONNECTS.find((one) => one.layer === 'ethernet' && one.type === type && one.lanes === lanes);
  return ethernet?.name ?? name.replace('InfiniBand', `${lanes}x`);
}

function described(settings: Settings): string {
  if (settings.nodes === 1) return 'Shared memory in one node';
  const rails = settings['rails.adapters'] * settings['rails.portsPerAdapter'];
  const path = `${settings.stack.endsWith('tcp') ? 'TCP over ' : ''}${rails > 1 ? `${rails} rails of ` : ''}`;
  return `${path}${linkName(settings)} on ${slotName(settings).replace(/^gen/, 'PCIe gen')}`;
}

/** The machine's own title holds only while its path, link and slot do. */
export function titleOf({ title, settings }: Machine, changes: Partial<Settings>, isPoor: boolean): string {
  const now = described({ ...settings, ...changes });
  const own = title.replace(new RegExp(`(${ENDINGS.good}|${ENDINGS.poor})$`), '');
  return (now === described(settings) ? own : now) + ENDINGS[isPoor ? 'poor' : 'good'];
}
