import { expect } from '@playwright/test'
import { attach, button, rows, test, tile } from './fixture.ts'

test('shows counts, throughput, jobs by state and schedules as they change', async ({ page }) => {
  await attach(page)
  await expect(page.getByText('The queue is empty.')).toBeVisible()
  await expect(tile(page, 'all 0')).toBeChecked()
  await page.evaluate(async () => {
    await queue.pushMany(['bad', 'good'])
    await (await queue.reserve()).abort(new RangeError('too far'))
    await queue.pop()
    await queue.schedule('digest', { every: '90 minutes', item: { to: 'all' } })
    const item = new Map([[new Date(0), new Blob(['abc'])]])
    await queue.push(item, new Date('2099-03-04T05:06:07Z'))
  })
  await expect(tile(page, 'failed 1')).toBeAttached()
  await expect(page.getByRole('figure')).toContainText(/pushed 3\s*done 1\s*failed 1/)
  await expect(page.locator('polyline')).toHaveCount(3)
  await expect(page.getByRole('region', { name: 'Schedules' })).toContainText(
    'digest{"to": "all"}every 90 minutes',
  )
  await tile(page, 'failed').check()
  await expect(rows(page).getByRole('cell')).toContainText(['failed', 'RangeError: too far', '1'])
  await tile(page, 'delayed').check()
  await expect(rows(page)).toContainText([
    /Map\(1\) \{Date\(1970-01-01T00:00:00.000Z\) => Blob\(3 bytes\)\}0Mar 4, 2099, 5:06:07/,
  ])
})

test("shows why a job is held, and an error's cause", async ({ page }) => {
  await page.evaluate(async () => {
    await queue.pushMany(['held', 'failed'])
    await (await queue.reserve()).release({ delay: '1h', reason: 'Rate limited' })
    const cause = Object.assign(new Error('connect refused'), { code: 'ECONNREFUSED' })
    await (await queue.reserve()).abort(new TypeError('fetch failed', { cause }))
  })
  await attach(page)
  await expect(rows(page)).toContainText([
    'Held: Rate limited',
    'TypeError: fetch failed. Caused by Error: connect refused',
  ])
  await button(page, '"failed"').click()
  await expect(page.getByRole('region', { name: 'Last error' })).toContainText(
    /Caused by Error: connect refused\s+code: "ECONNREFUSED"/,
  )
})

test('pushes, pauses, retries, cancels and clears by keyboard alone', async ({ page }) => {
  const { keyboard } = page
  const tabTo = async (target) => {
    await expect(target).toBeVisible()
    for (let step = 0; step < 30; step++) {
      if (await target.evaluate((element) => element.matches(':focus'))) return
      await keyboard.press('Tab')
    }
    throw new Error(`Tab never reached ${target}`)
  }
  const press = (name) => tabTo(button(page, name).first()).then(() => keyboard.press('Enter'))
  const stats = () => page.evaluate(() => queue.stats())
  await page.evaluate(async () => {
    await queue.pushMany(['a', 'b', 'c'])
    for (const lease of await queue.reserveMany(3)) await lease.abort('no')
  })
  await attach(page)

  await press('Pause')
  await expect(button(page, 'Resume')).toBeFocused()
  expect((await stats()).paused).toBeTruthy()
  await keyboard.press('Enter')
  await expect(button(page, 'Pause')).toBeFocused()

  await press('Push a job')
  await keyboard.type('{"n": 1}')
  await keyboard.press('Tab')
  await keyboard.type('sometime\n')
  await expect(page.getByRole('alert')).toContainText('sometime')
  await keyboard.press('ControlOrMeta+a')
  await keyboard.type(' +1 Hour \n')
  await expect(button(page, 'Push a job')).toBeFocused()
  expect(await page.evaluate(() => queue.list({ state: 'delayed' }))).toMatchObject({
    jobs: [{ item: { n: 1 } }],
  })

  await keyboard.press('Tab')
  for (let step = 0; step < 5; step++) await keyboard.press('ArrowRight')
  await expect(tile(page, 'failed 3')).toBeChecked()
  await expect(rows(page)).toHaveCount(3)
  await press('Retry')
  await expect(rows(page)).toHaveCount(2)
  await expect(page.getByRole('region', { name: 'Jobs' })).toBeFocused()

  for (const refusal of ['Enter', 'Escape']) {
    await press('Remove')
    await expect(button(page, 'Keep')).toBeFocused()
    await keyboard.press(refusal)
    await expect(button(page, 'Remove').first()).toBeFocused()
  }
  expect(await stats()).toMatchObject({ failed: 2 })
  await press('Remove')
  await press('Remove job')
  await expect(rows(page)).toHaveCount(1)

  await press('Clear failed')
  await expect(page.getByRole('dialog')).toContainText('1 failed job')
  await press('Remove jobs')
  await expect(page.getByRole('status')).toHaveText('Removed 1 job.')
  expect(await stats()).toMatchObject({ ready: 1, delayed: 1, failed: 0, paused: false })
})

test('finds a job by key, follows it, and cancels it', async ({ page }) => {
  await page.evaluate(() => queue.push({ order: 7 }, { key: 'order-7' }))
  await attach(page)
  await page.getByRole('searchbox').fill(' order-7 ')
  await page.keyboard.press('Enter')
  const dialog = page.getByRole('dialog')
  await expect(dialog).toContainText('"order": 7')
  await page.evaluate(async () => (await queue.reserve({ lease: '1h' })).progress('half'))
  await expect(dialog).toContainText('Progress"half"')
  await button(dialog, 'Cancel').click()
  await button(dialog, 'Cancel job').click()
  await expect(page.getByText('The queue is empty.')).toBeVisible()
  await page.getByRole('searchbox').press('Enter')
  await expect(dialog).toContainText('no such job')
})

test('markup stays text, and huge text is clipped, even at phone width', async ({ page }) => {
  const markup = '<img src=x onerror=alert(1)></td><b>\u202e'
  await page.setViewportSize({ width: 320, height: 640 })
  await page.evaluate(async (markup) => {
    const wide = markup + 'W'.repeat(200)
    await queue.push({ [markup]: 'x'.repeat(5e6) }, { name: wide, key: wide, group: wide })
    const lease = await queue.reserve()
    await lease.progress(markup)
    await lease.abort(Object.assign(new Error(wide.repeat(100)), { name: markup }))
    await queue.schedule(wide, { every: '1h', item: markup })
    await queue.pause({ reason: wide })
  }, markup)
  await attach(page)
  await expect(rows(page)).toContainText([markup])
  await expect(page.getByRole('region', { name: 'Schedules' })).toContainText(markup)
  expect((await rows(page).textContent()).length).toBeLessThan(1000)
  await rows(page).getByRole('button').first().click()
  await expect(page.getByRole('region', { name: 'Item' })).toContainText(/^Item.{19000,20001}…$/s)
  await expect(page.locator('img, b')).toHaveCount(0)
  for (const box of [page.locator('html'), page.getByRole('dialog')]) {
    expect(await box.evaluate((element) => element.scrollWidth - element.clientWidth)).toBe(0)
  }
})

test('follows the colour scheme', async ({ page }) => {
  await attach(page)
  const element = page.locator('dueq-inspector')
  await expect(element).toHaveCSS('background-color', 'rgb(245, 246, 248)')
  await page.emulateMedia({ colorScheme: 'dark' })
  await expect(element).toHaveCSS('background-color', 'rgb(14, 16, 21)')
})

test('says when it is loading, when a call fails, and when an item is unreadable', async ({
  page,
}) => {
  await page.evaluate(async () => {
    const decode = () => JSON.parse('not json')
    const own = openQueue('odd', { codec: { name: 'odd', encode: String, decode } })
    await own.push(1, '+1 hour')
    own.list = () => new Promise((_, reject) => Object.assign(window, { reject }))
    own.retry = () => Promise.reject(new Error('No room.'))
    inspector.queue = own
  })
  await attach(page)
  await expect(page.getByRole('region', { name: 'Jobs' })).toContainText('Loading…')
  await page.getByLabel('Live').uncheck()
  await page.evaluate(() => {
    inspector.queue.list = () => Promise.reject(new Error('The disk is gone.'))
    reject(new Error('The disk is gone.'))
  })
  await expect(page.getByRole('alert')).toContainText('The disk is gone.')
  await expect(page.getByText('The queue is empty.')).toHaveCount(0)
  const tryAgain = await button(page, 'Try again').elementHandle()
  await tryAgain.evaluate((element) => delete inspector.queue.list && element.click())
  await expect(rows(page)).toContainText(['Unreadable item.'])
  await button(page, 'Run now').click()
  await expect(page.getByRole('status')).toContainText('No room.')

  await page.evaluate(() => inspector.queue.close().then(() => inspector.remove()))
  await attach(page)
  await expect(page.getByRole('alert').first()).toContainText(/closed/i)
})

test('takes a queue that was set before it was defined, and drops a confirmation with its queue', async ({
  page,
}) => {
  await page.evaluate(async () => {
    await queue.push(1)
    // An element of a document with no window stays plain until it is moved to one.
    window.inspector = new Document().createElementNS(
      'http://www.w3.org/1999/xhtml',
      'dueq-inspector',
    )
    inspector.queue = queue
  })
  await attach(page)
  await button(page, 'Clear all').click()
  await expect(page.getByRole('dialog')).toBeVisible()
  await page.evaluate(() => Object.assign(inspector, { queue: openQueue('other') }) && null)
  await expect(page.getByRole('heading', { name: 'other' })).toBeVisible()
  await expect(page.getByRole('dialog')).toHaveCount(0)
})
