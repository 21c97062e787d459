// What must hold for a class with tables and an alarm of its own, whichever way it got its queue.
import { expect } from '@playwright/test'
import { range, until } from './lab.ts'
import type { StrictLab, testOn } from './strict/fixture.ts'

export const logOf = (lab: StrictLab) => until(() => lab.call('/log', lab.name))
export const evict = (object, method = 'evict') =>
  expect(object[method]()).rejects.toThrow('evicted')
const run = (delay: number) => ({ name: 'run', delay })

export function shopTests(test: ReturnType<typeof testOn>) {
  test('a push inside an async transaction is refused, and damages nothing', async ({ lab }) => {
    const shop = lab.object('Shop')
    await shop.ask('push', 'before')
    const outcomes = []
    for (const id of 'AABC') outcomes.push(await shop.order('push in transaction', id))
    await evict(shop)
    expect(await shop.contents()).toEqual({ jobs: ['before'], rows: [] })
    expect(outcomes).toEqual(Array(4).fill(expect.stringMatching(/^INVALID_ARGUMENT.*pushSync/)))
  })

  for (const how of [
    'push in transactionSync',
    'pushSync in transactionSync',
    'pushSync in transaction',
    'pushSync before rollback()',
    'pushSync in an inner transaction',
  ]) {
    test(`${how}: the job commits or rolls back with the row`, async ({ lab }) => {
      const shop = lab.object('Shop')
      const whole = { jobs: ['A', 'B', 'C'], rows: ['A', 'B', 'C'] }
      for (const id of 'AABC') await shop.order(how, id)
      expect(await shop.contents()).toEqual(whole)
      await evict(shop)
      expect(await shop.contents()).toEqual(whole)
    })
  }

  test('evicted at any step of a pushSync, there is one job for each row', async ({ lab }) => {
    const shop = lab.object('Shop')
    let steps = 0
    let cutAfterCommit = 0
    for (let isCut = true; isCut; ) {
      await shop.evict(++steps)
      const order = shop.order('pushSync in transactionSync', `${steps}`)
      const answer = await order.catch(() => 'cut')
      isCut = await shop
        .ask('count')
        .then(shop.spare)
        .then(
          (left) => left === null,
          () => true,
        )
      const { jobs, rows } = await shop.contents()
      expect(jobs).toEqual(rows)
      if (answer === 'ok') expect(rows).toContain(`${steps}`)
      if (isCut && rows.includes(`${steps}`)) cutAfterCommit++
    }
    expect(cutAfterCommit).toBeGreaterThan(3)
  })

  test('a job that was committed just before an eviction runs with nobody calling @long', async ({
    lab,
  }) => {
    const cuts = range(16).map(async (steps) => {
      const name = `${lab.name}/${steps}`
      const shop = lab.object('Shop', name)
      await shop.ask('resume')
      await shop.evict(steps + 1)
      const answer = await shop.order('pushSync in transactionSync', 'A', run(0)).catch(() => {})
      return answer === 'ok' ? [name] : []
    })
    const committed = (await Promise.all(cuts)).flat()
    expect(committed.length).toBeGreaterThan(0)
    for (const name of committed) await until(() => lab.call('/log', name)).toContain('A')
  })

  test('a transaction that rolls back in the middle of a push takes nothing of it', async ({
    lab,
  }) => {
    const shop = lab.object('Shop')
    for (const turns of range(4)) await shop.rollBackDuringPush(turns, turns)
    await evict(shop)
    expect((await shop.contents()).jobs).toEqual(range(4))
  })

  test('the queue answers inside blockConcurrencyWhile, though it was busy', async ({ lab }) => {
    const shop = lab.object('Shop')
    await shop.ask('resume')
    expect(await shop.countWhileBlocking()).toBe(1)
  })

  test('deleteAll ends the queue, and a new one works', async ({ lab }) => {
    const shop = lab.object('Shop')
    await shop.ask('pushMany', ['old', 'older'], '+1 hour')
    await shop.remind(3_600_000)
    await shop.deleteAll()
    expect([await shop.ask('count'), await shop.reminder()]).toEqual([0, null])
    await until(shop.realAlarm).toBe(null)
    await shop.ask('push', 'new', run(100))
    await logOf(lab).toEqual(['new'])
  })

  test('pushSync keeps its order among calls, and takes a large item', async ({ lab }) => {
    const shop = lab.object('Shop')
    expect(await shop.addAroundPush()).toEqual([1, 2, 3])
    expect(await shop.tryAdd('large')).toBe('ok')
    expect(await shop.popLarge()).toEqual([5_000_000, true])
  })

  test('pushSync checks its options at the call, and they mean what they do for push', async ({
    lab,
  }) => {
    const shop = lab.object('Shop')
    const mistakes = [
      { dealy: 1 },
      'soonish',
      { priority: 0.5 },
      { replace: true },
      { inOrder: true },
    ]
    for (const options of mistakes) expect(await shop.tryAdd(1, options)).toMatch(/^INVALID_ARG/)
    expect(await shop.tryAdd('blob')).toMatch(/Blob/)
    expect(await shop.ask('count')).toBe(0)

    const before = Date.now()
    await shop.tryAdd('first', { key: 'k', delay: '1 hour', expires: '2 hours', priority: 3 })
    await shop.tryAdd('ignored', { key: 'k' })
    const job = await shop.ask('get', { key: 'k' })
    expect(job).toMatchObject({ item: 'first', state: 'delayed', priority: 3 })
    expect(job.eta - 3_600_000).toBeGreaterThanOrEqual(before)
    expect(job.eta - 3_600_000).toBeLessThanOrEqual(Date.now())
  })

  test('a pushSync that the queue refuses later is kept', async ({ lab }) => {
    const shop = lab.object('Shop')
    await shop.tryAdd('orphan', { after: ['nobody'], name: 'mail' })
    await until(async () => (await shop.ask('list', { state: 'failed' })).jobs).toMatchObject([
      { item: 'orphan', name: 'mail', error: { message: expect.stringContaining('"nobody"') } },
    ])

    await shop.ask('configure', { maxLength: 1 })
    expect([await shop.tryAdd('a'), await shop.tryAdd('waits')]).toEqual(['ok', 'ok'])
    expect(await shop.ask('count', 'ready')).toBe(1)
    expect(await shop.tryAdd('refused')).toMatch(/^QUEUE_FULL/)
    await evict(shop)
    expect(await shop.ask('pop')).toBe('a')
    expect(await shop.ask('pop', { wait: '20 seconds' })).toBe('waits')
    expect(await shop.ask('count', 'ready')).toBe(0)
    await shop.tryAdd('next', run(0))
    await logOf(lab).toContain('next')
  })

  test('the alarm of the class and the queue each ring at their own times', async ({ lab }) => {
    const shop = lab.object('Shop')
    await shop.ask('push', 'job 1', run(200))
    const at = await shop.remind(3_600_000)
    await logOf(lab).toEqual(['job 1'])
    await evict(shop)
    expect(await shop.reminder()).toBe(at)

    await shop.ask('pause', { until: '+1 hour' })
    await shop.ask('push', 'job 2', run(0))
    await shop.remind(100)
    await logOf(lab).toEqual(['job 1', 'alarm 0'])
    await until(shop.realAlarm).toBeGreaterThan(Date.now())
    await shop.ask('pause', { until: '+300 ms' })
    expect(await shop.remind(null)).toBe(null)
    await evict(shop)
    await logOf(lab).toEqual(['job 1', 'alarm 0', 'job 2'])
  })

  test('an alarm that is set in a transaction rolls back with it', async ({ lab }) => {
    const shop = lab.object('Shop')
    const at = await shop.remind(3_600_000)
    await shop.remindAndRollBack(50)
    expect(await shop.reminder()).toBe(at)
    await shop.ask('push', 'job', run(200))
    await logOf(lab).toEqual(['job'])
  })

  test('jobs run on time while the alarm handler of the class is busy', async ({ lab }) => {
    const shop = lab.object('Shop')
    await lab.call('/flag', lab.name, { hangs: true })
    await shop.remind(1)
    await logOf(lab).toEqual(['alarm 0'])
    await shop.ask('push', 'job', run(200))
    await logOf(lab).toEqual(['alarm 0', 'job'])
    await lab.call('/flag', lab.name, {})
    await logOf(lab).toEqual(['alarm 0', 'job', 'alarm ended'])
  })

  test('an alarm handler that throws is retried, and stops no job @long', async ({ lab }) => {
    const shop = lab.object('Shop')
    await lab.call('/flag', lab.name, { throwsOnce: true })
    await shop.remind(1)
    await logOf(lab).toEqual(['alarm 0'])
    await shop.ask('push', 'job', run(50))
    await until(async () => (await lab.call('/log', lab.name)).sort()).toEqual([
      'alarm 0',
      'alarm 1',
      'job',
    ])
  })
}
