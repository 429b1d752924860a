import { readFileSync } from 'node:fs';
import { expect, test } from './fixtures.js';

/** As PowerShell's `>` saves it. */
const openUtf16 = (page, text) =>
  page
    .locator('input[type=file]')
    .setInputFiles({ name: 'saved.txt', mimeType: 'text/plain', buffer: Buffer.from(`\uFEFF${text}`, 'utf16le') });

test('a paste in UTF-16 opens', async ({ page }) => {
  await page.goto('explain/');
  await openUtf16(page, 'size,latency (µs)\r\n8,1.5\r\n');
  await expect(page.getByLabel('Unit', { exact: true })).toHaveValue('µs');
});

test('a machine file in UTF-16 opens', async ({ page }) => {
  const machine = JSON.parse(readFileSync('tests/fixtures/machine-v1.json', 'utf8'));
  await page.goto('sandbox/');
  await openUtf16(page, JSON.stringify({ ...machine, title: 'Größe' }));
  await expect(page.locator('main')).toContainText('Größe');
});
