// The snippet builder: its form, its preview and its snippet always agree.
import { readFileSync } from 'node:fs';
import { expect, settled } from './fixtures.js';
import { test } from './hosts.js';

const snippetOf = (page) => page.getByLabel('The snippet', { exact: true });
const previewOf = (page) => page.locator('form goodput-widget');
const settingsBox = (page) => page.getByLabel('How your machine differs');

/** The keys in the address of the snippet's iframe. */
async function keysOf(page) {
  const [, query = ''] = /\?([^"]*)"/.exec(await snippetOf(page).inputValue()) ?? [];
  return Object.fromEntries(new URLSearchParams(query.replaceAll('&amp;', '&')));
}

async function open(page, hash = '') {
  await page.goto(`widgets/${hash}`);
  await expect(snippetOf(page)).toHaveValue(/iframe/);
  return settled(previewOf(page));
}

test('what is typed outlasts another machine, Reset, another widget and a reload', async ({ page }) => {
  const preview = await open(page);
  await page.getByLabel('Your title').fill('Aspen');
  await page.getByLabel('Your points').fill('1MiB 6650');
  await settingsBox(page).fill('link.mtu=1 KiB\npcie.lanes = x4');
  const typed = { title: 'Aspen', points: 'bandwidth;1048576:6650', 'link.mtu': '1024', 'pcie.lanes': '4' };
  const expectKept = async (more) => {
    await expect.poll(() => keysOf(page)).toMatchObject({ ...typed, ...more });
    await expect((await settled(preview)).locator('.summary')).toContainText(/dot/);
    await expect(preview.locator('.title')).toHaveText('Aspen');
  };
  await preview.getByLabel('Machine').selectOption('edr');
  await expectKept({ machine: 'edr' });
  await page.locator('[name=widget]').selectOption('crossover');
  await expect.poll(() => keysOf(page)).not.toHaveProperty('title');
  await page.locator('[name=widget]').selectOption('ledger');
  await expectKept({ widget: 'ledger', machine: 'edr' });
  await page.locator('[href="#sweep?v=1"]').last().click();
  await expectKept({ widget: 'sweep', machine: 'edr' });
  await preview.getByRole('button', { name: 'Reset' }).click();
  await expectKept({ machine: 'ddr' });
  await expect(page).toHaveURL(/machine=ddr/);
  await page.reload();
  await expectKept({ machine: 'ddr' });
  await expect(settingsBox(page)).toHaveValue('link.mtu=1024\npcie.lanes=4');
});

test("a deleted line leaves a link's snippet, a slider rewrites its line, and a wrong line is named", async ({
  page,
}) => {
  const preview = await open(page, '#sweep?v=1&machine=edr&link.mtu=1024&pcie.lanes=4');
  await settingsBox(page).fill('pcie.lanes=4');
  expect(await keysOf(page)).not.toHaveProperty(['link.mtu']);
  await preview.getByRole('slider', { name: 'PCIe lanes' }).press('Home');
  await expect(settingsBox(page)).toHaveValue('pcie.lanes=1');
  expect((await keysOf(page))['pcie.lanes']).toBe('1');
  await settingsBox(page).fill('pcie.lanes=3');
  await expect(page.locator('[name=settingsProblem]')).toContainText('pcie.lanes cannot be "3"');
  await expect(snippetOf(page)).toHaveValue('');
  await settingsBox(page).fill('');
  expect(await keysOf(page)).toEqual({ widget: 'sweep', v: '1', machine: 'edr', benchmark: 'bandwidth' });
});

test('a pasted run brings its own benchmark, and bare rows are of the one chosen for them', async ({ page }) => {
  const preview = await open(page);
  await page.getByLabel('Your points').fill(readFileSync('tests/fixtures/written/osu-latency-v2.txt', 'utf8'));
  expect(await keysOf(page)).toMatchObject({ benchmark: 'latency', points: 'latency;0:4.11;1:4.25;1024:8.02' });
  await page.getByLabel('Your points').fill('8 1.5');
  await preview.getByLabel('Benchmark').selectOption('bandwidth');
  await expect(preview.locator('.frame')).toContainText('The measurements are of latency');
  await expect(preview.locator('.canvas')).not.toContainText('Measured');
  await page.getByLabel('They measure').selectOption('stream');
  expect(await keysOf(page)).toMatchObject({ benchmark: 'stream', points: 'stream;8:1.5' });
  await expect(preview.locator('.canvas')).toContainText('Measured');
});

test("Embed keeps a figure's chosen controls, even one that the figure does not usually show", async ({ page }) => {
  await page.goto('lessons/pcie-completions/');
  await (await settled(page.locator('#hidden-mtu'))).getByRole('link', { name: 'Embed' }).click();
  await expect.poll(() => keysOf(page)).toMatchObject({ widget: 'ledger', controls: 'link.mtu', machine: 'roce-25' });
  await expect((await settled(previewOf(page))).getByRole('slider')).toHaveCount(1);
  await expect(page.locator('[name=control]:checked')).toHaveCount(1);
});

test('an iframe with a prediction has room for the answer', async ({ page, host }) => {
  const preview = await open(page, '#half-bandwidth?v=1');
  const plain = await preview.evaluate((widget) => widget.offsetHeight);
  await page.getByLabel('A prediction first').check();
  const height = async () => Number(/height="(\d+)"/.exec(await snippetOf(page).inputValue())[1]);
  await expect(preview.getByRole('button', { name: 'Skip' })).toBeVisible();
  await expect.poll(height).toBeGreaterThan(plain + 100);
  const pixels = await height();
  await host.open(`<div style="width: 660px">${await snippetOf(page).inputValue()}</div>`);
  const widget = await settled(page.frameLocator('iframe').locator('goodput-widget'));
  await widget.evaluate((element) => (element.state += '&guess=1'));
  await expect(widget.locator('.summary')).toBeVisible();
  expect(await widget.evaluate((element) => element.offsetHeight)).toBeLessThanOrEqual(pixels);
});
