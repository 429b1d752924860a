import { expect, settled, test } from './fixtures.js';

const LESSON = 'lessons/eager-vs-rendezvous/';
const typed = (widget, label) => widget.getByLabel(`${label}, typed`);

test('the address follows a figure, adds nothing to the history, and restores it', async ({ page, context }) => {
  await page.goto(LESSON);
  const steps = await page.evaluate(() => history.length);
  const widget = await settled(page.locator('#crossover'));
  await typed(widget, 'Eager limit').fill('5 kib');
  await page.keyboard.press('Enter');
  await widget.getByRole('button', { name: 'Pin to compare' }).click();
  await widget.getByRole('slider', { name: 'Copy speed' }).press('End');
  await settled(widget);
  await expect(page).toHaveURL(/#crossover\?v=1&.*mpi\.eagerLimit=5120.*cpu\.copyRate.*pin=/);
  expect(await page.evaluate(() => history.length)).toBe(steps);

  const other = await context.newPage();
  await other.goto(page.url());
  const restored = await settled(other.locator('#crossover'));
  expect(await restored.locator('.frame').innerText()).toBe(await widget.locator('.frame').innerText());
});

test("Back from a section returns to the reader's place and undoes nothing, and Back from a link undoes the link", async ({
  page,
}) => {
  await page.goto(`${LESSON}#one-message?v=1&size=64`);
  const widget = await settled(page.locator('#one-message'));
  const size = typed(widget, 'Message size');
  await page.locator('.question').first().scrollIntoViewIfNeeded();
  await page.getByText('Contents').click();
  await page.locator('.contents a').first().click();
  await size.fill('256');
  await size.press('Enter');
  await expect(page).toHaveURL(/size=256/);
  await page.goBack();
  await expect(page.locator('.question').first()).toBeInViewport();
  await expect(page).toHaveURL(/size=256/);
  await expect(size).toHaveValue(/^256\sB$/);

  await page.goto(`${LESSON}#one-message?v=1&size=512`);
  await expect(size).toHaveValue(/^512\sB$/);
  await page.goBack();
  await expect(size).toHaveValue(/^256\sB$/);
});

test('a Tab along the bar does not move the page', async ({ page }) => {
  await page.goto('glossary/');
  await page.evaluate(() => scrollTo(0, 1000));
  await page.locator('.brand').evaluate((brand) => brand.focus({ preventScroll: true }));
  await page.keyboard.press('Tab');
  expect(await page.evaluate(() => scrollY)).toBe(1000);
});

test('a wrong value in a link is named, and the rest applies', async ({ page }) => {
  await page.goto(`${LESSON}#one-message?v=1&protocol=<b>x</b>&size=64;nonesuch?v=1`);
  const widget = await settled(page.locator('#one-message'));
  await expect(widget.getByRole('alert')).toContainText(/protocol.*"<b>x<\/b>".*eager, rput, rget, copy/);
  await expect(typed(widget, 'Message size')).toHaveValue(/^64\sB$/);
  await expect(page.locator('.link-problem')).toContainText(/"nonesuch".*crossover/);
});

test('a refused value stays in its box, with the reason, and the figure stays up', async ({ page }) => {
  await page.goto(LESSON);
  const widget = await settled(page.locator('#one-message'));
  const summary = await widget.locator('.summary').innerText();
  await typed(widget, 'Receiver is late by').fill('-3');
  await page.keyboard.press('Enter');
  await expect(widget.getByRole('alert')).toContainText(/-3.*from 0/);
  await expect(typed(widget, 'Receiver is late by')).toHaveValue('-3');
  await expect(widget.locator('.summary')).toHaveText(summary);
});

test('a phrase sets its figure, and a term is defined in place', async ({ page }) => {
  await page.goto(LESSON);
  await page.locator('a.sets[href^="#rendezvous"][href*="protocol=rget"]').first().click();
  await expect(page.locator('#rendezvous').getByRole('radio', { name: 'RGET' })).toBeChecked();
  await page.locator('a.term[href$="#rank"]').first().focus();
  await expect(page.getByRole('tooltip')).toContainText('process');
  await page.keyboard.press('Escape');
  await expect(page.getByRole('tooltip')).toBeHidden();
});

test('progress is kept, and shown on the home page', async ({ page }) => {
  await page.goto(LESSON);
  await page.locator('.onward').scrollIntoViewIfNeeded();
  await page.waitForFunction(() => localStorage.getItem('goodput:progress:eager-vs-rendezvous') === 'read');
  await page.goto('./');
  await expect(page.locator('[data-progress-of=eager-vs-rendezvous]')).toContainText('✓ Read');
  await expect(page.locator('[data-progress-of=multirail]')).not.toContainText('Read');
});
