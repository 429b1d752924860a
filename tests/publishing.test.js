import {
  existsSync,
  linkSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { get } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { exportFolder } from '../src/cli/commands/export.ts';
import { serveFolder } from '../src/cli/commands/serve.ts';

let home, site, target;
const read = (...parts) => readFileSync(join(...parts), 'utf8');

beforeEach(() => {
  home = mkdtempSync(join(tmpdir(), 'goodput-'));
  [site, target] = [join(home, 'site'), join(home, 'stick')];
  mkdirSync(join(site, 'teach'), { recursive: true });
  writeFileSync(join(site, 'index.html'), 'home');
  writeFileSync(join(site, 'teach/index.html'), 'teach');
  writeFileSync(join(home, 'private.txt'), 'private');
  return () => rmSync(home, { recursive: true });
});

describe('export', () => {
  test("updates its own files, and leaves the user's", async () => {
    await exportFolder(site, target);
    writeFileSync(join(target, 'notes.txt'), 'mine');
    writeFileSync(join(site, 'index.html'), 'newer');
    await exportFolder(site, target);
    expect(['index.html', 'teach/index.html', 'notes.txt'].map((file) => read(target, file))).toEqual([
      'newer',
      'teach',
      'mine',
    ]);
  });

  test('writes nothing if a file of the user is in the way', async () => {
    mkdirSync(join(target, 'teach'), { recursive: true });
    writeFileSync(join(target, 'teach/index.html'), 'mine');
    await expect(exportFolder(site, target)).rejects.toThrow(/teach.index\.html exists/);
    expect([read(target, 'teach/index.html'), existsSync(join(target, 'index.html'))]).toEqual(['mine', false]);
  });

  test('keeps a file that was edited since it was exported', async () => {
    await exportFolder(site, target);
    writeFileSync(join(target, 'index.html'), 'edited');
    await expect(exportFolder(site, target)).rejects.toThrow('index.html exists');
    expect(read(target, 'index.html')).toBe('edited');
  });

  test.each(['home', ''])('does not write "%s" through a link', async (text) => {
    writeFileSync(join(site, 'index.html'), text);
    mkdirSync(target);
    symlinkSync(join(home, 'private.txt'), join(target, 'index.html'));
    await expect(exportFolder(site, target)).rejects.toThrow('index.html exists');
    expect(read(home, 'private.txt')).toBe('private');
  });

  test('does not write through a link to a folder', async () => {
    const elsewhere = join(home, 'elsewhere');
    for (const folder of [target, elsewhere]) mkdirSync(folder);
    symlinkSync(elsewhere, join(target, 'teach'));
    await expect(exportFolder(site, target)).rejects.toThrow('teach exists, and is a link');
    expect([readdirSync(elsewhere), readdirSync(target)]).toEqual([[], ['teach']]);
  });

  test('leaves a backup that is a hard link as it was', async () => {
    await exportFolder(site, target);
    linkSync(join(target, 'index.html'), join(home, 'backup.html'));
    writeFileSync(join(site, 'index.html'), 'newer');
    await exportFolder(site, target);
    expect([read(target, 'index.html'), read(home, 'backup.html')]).toEqual(['newer', 'home']);
  });

  test.each(['site', 'site/copy', 'alias'])('does not write into the site that it copies, as %s', async (folder) => {
    symlinkSync(site, join(home, 'alias'));
    await expect(exportFolder(site, join(home, folder))).rejects.toThrow('this command reads');
    expect(readdirSync(site)).toEqual(['index.html', 'teach']);
  });
});

describe('serve', () => {
  async function start() {
    const server = await serveFolder(site, 0);
    onTestFinished(() => server.close());
    return server.address();
  }

  test('answers on loopback, and finds the page of a folder', async () => {
    const { address, port } = await start();
    expect(address).toBe('127.0.0.1');
    const response = await fetch(`http://${address}:${port}/teach?seed=2`);
    expect([await response.text(), new URL(response.url).search]).toEqual(['teach', '?seed=2']);
  });

  test.each(['/../private.txt', '/%2e%2e/private.txt', '/link.txt', '/%'])('has nothing at %s', async (path) => {
    symlinkSync(join(home, 'private.txt'), join(site, 'link.txt'));
    const { address: host, port } = await start();
    const response = await new Promise((answered) => get({ host, port, path, agent: false }, answered));
    expect(response.resume().statusCode).toBe(404);
  });

  test('names a busy port', async () => {
    const { port } = await start();
    await expect(serveFolder(site, port)).rejects.toThrow(`Port ${port} is busy`);
  });
});
