// `npm start` serves what a build would write.
import { execSync, spawn } from 'node:child_process';
import { statSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { expect, settled, test } from './fixtures.js';

async function addressOf(server) {
  for await (const line of createInterface(server.stdout)) {
    const [address] = /http:\S+/.exec(line) ?? [];
    if (address) return address;
  }
}

test('the development server saves a lesson, and `npx goodput` disturbs neither it nor the build', async ({ page }) => {
  const env = { ...process.env, NO_COLOR: '1' };
  const server = spawn(process.execPath, ['node_modules/vite/bin/vite.js', '--port', '0'], { env });
  try {
    const address = await addressOf(server);
    const builtAt = statSync('dist/site/embed.js').mtimeMs;
    execSync('npx --offline goodput --version');
    expect(statSync('dist/site/embed.js').mtimeMs).toBe(builtAt);

    await page.goto(`${address}lessons/first-message`);
    const widget = await settled(page.locator('goodput-widget').first());
    await widget.getByRole('button', { name: 'Link or save' }).click();
    const button = page.getByRole('button', { name: 'Save the lesson' });
    const [download] = await Promise.all([page.waitForEvent('download'), button.click()]);
    expect(download.suggestedFilename()).toBe('first-message.html');
  } finally {
    await page.close();
    server.kill();
  }
});
