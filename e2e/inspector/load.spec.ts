import { expect } from '@playwright/test'
import { attach, button, rows, test, tile } from './fixture.ts'

test('pages through 1,000,000 jobs, and keeps page and focus while counts change @long', async ({
  page,
}) => {
  await page.evaluate(async () => {
    for (let from = 0; from < 1e6; from += 1e4) {
      await queue.pushMany(Array.from({ length: 1e4 }, (_, at) => from + at))
    }
  })
  await attach(page)
  await expect(tile(page, 'ready 1,000,000')).toBeAttached()
  await expect(rows(page)).toHaveCount(25)
  const firstItem = rows(page).first().getByRole('button').first()
  await button(page, 'Next').focus()
  for (const first of ['25', '50']) {
    await page.keyboard.press('Enter')
    await expect(firstItem).toHaveText(first)
  }

  const held = button(page, '60')
  await held.focus()
  await page.evaluate(() => queue.popMany(55))
  await expect(page.getByText('Page 3 · 999,945 jobs')).toBeVisible()
  await expect(firstItem).toHaveText('55')
  await expect(held).toBeFocused()
  expect((await page.evaluate(() => calls)).get).toBe(80)

  await button(page, 'Clear all').click()
  await button(page, 'Remove jobs').click()
  await expect(page.getByRole('status')).toHaveText('Removed 999,945 jobs.')
  await expect(page.getByText('The queue is empty.')).toBeVisible()
})

test.describe('on a clock that the test moves', () => {
  test.beforeEach(async ({ page }) => {
    await page.clock.install({ time: 1.8e12 })
    await page.clock.pauseAt(1.9e12)
    await page.reload()
    await page.evaluate(() => {
      Object.assign(calls, { timers: 0, paints: 0 })
      for (const name of ['setTimeout', 'requestAnimationFrame']) {
        const original = window[name]
        window[name] = (...args) => {
          if (new Error().stack.includes('/inspector.js')) calls.timers++
          return original(...args)
        }
      }
      const everything = { subtree: true, childList: true, characterData: true, attributes: true }
      new MutationObserver(() => calls.paints++).observe(inspector.shadowRoot, everything)
    })
    await attach(page)
  })

  const tally = (page) => page.evaluate(() => calls)

  test('20,000 events a second cost a few paints and reads a second', async ({ page }) => {
    await page.evaluate(() => queue.pushMany(Array(100).fill(0)))
    for (let step = 0; step < 60; step++) {
      await page.evaluate(async () => {
        await queue.pushMany(Array(500).fill(0))
        await queue.popMany(500)
      })
      await page.clock.runFor(50)
    }
    const { paints, list } = await tally(page)
    expect(paints).toBeLessThan(30)
    expect(list).toBeLessThanOrEqual(8)
    await page.clock.resume()
    await expect(tile(page, 'ready 100')).toBeAttached()
    await expect(rows(page)).toHaveCount(25)
  })

  test('it does nothing once idle, nor after it is detached', async ({ page }) => {
    await page.evaluate(() => queue.count().then(() => queue.push(1)))
    await page.clock.runFor(65_000)
    await expect(rows(page)).toHaveCount(1)
    const idle = await tally(page)
    expect(idle.timers).toBeGreaterThan(0)
    await page.clock.runFor(600_000)
    expect(await tally(page)).toEqual(idle)

    await page.evaluate(() => queue.push(2).then(() => inspector.remove()))
    const detached = await tally(page)
    await page.evaluate(() => queue.push(3))
    await page.clock.runFor(600_000)
    expect(await tally(page)).toEqual(detached)
    expect(await page.evaluate(() => queue.snapshot())).toBeUndefined()
  })

  test('with Live off the list holds still while the counts move', async ({ page }) => {
    await page.clock.runFor(5000)
    await page.getByLabel('Live').uncheck()
    await page.evaluate(() => queue.push(1))
    await page.clock.runFor(5000)
    await expect(tile(page, 'ready 1')).toBeAttached()
    await expect(rows(page)).toHaveCount(0)
    await page.getByLabel('Live').check()
    await expect(rows(page)).toHaveCount(1)
  })
})
