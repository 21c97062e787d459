import { expect } from 'chai'
import type { Job } from 'dueq'
import type { Cases } from '../backend.ts'
import {
  HOUR_MS,
  patiently,
  range,
  refused,
  sleep,
  sorted,
  take,
  until,
  untilCount,
  wrong,
} from '../helpers.ts'

export const schedules: Cases = {
  async 'a cron line gives a job at each slot, with its options'({ q }) {
    const item = { at: new Date(0) }
    await q.schedule('tick', { cron: '* * * * * *', item, priority: 3, name: 'n', maxAttempts: 2 })
    const [first, second] = [await take(q, patiently), await take(q, patiently)]
    await q.unschedule('tick')
    expect(first.job).deep.include({ item, priority: 3, name: 'n', maxAttempts: 2 })
    expect([first.job.eta % 1000, second.job.eta % 1000]).deep.equal([0, 0])
    expect(second.job.eta).above(first.job.eta).most(Date.now())
  },

  async 'each slot gives one job, however many handles register and consume'({ q, open }) {
    const slots: number[] = []
    for (const handle of [q, open(), open()]) {
      await handle.schedule('tick', { every: 200, item: 1 })
      handle.work((_, job) => void slots.push(job.eta))
    }
    await until(() => slots.length >= 5)
    await q.unschedule('tick')
    expect(new Set(slots).size).equal(slots.length)
    expect(new Set(slots.map((slot) => slot % 200)).size).equal(1)
  },

  async 'a schedule goes on after reopening, with no one registering it'({ q, reopen }) {
    await q.schedule('tick', { every: 200, item: 1 })
    const again = await reopen()
    const reopenedAt = Date.now()
    await until(async () => (await take(again, patiently)).job.eta > reopenedAt)
    await again.unschedule('tick')
  },

  async 'registering the same schedule again changes nothing'({ q, reopen }) {
    const before = Date.now()
    await q.schedule('report', { every: '1h', item: 'a' })
    const [first] = await q.schedules()
    expect(first).include({ name: 'report', item: 'a', every: HOUR_MS })
    expect(first?.nextAt).within(before + HOUR_MS, Date.now() + HOUR_MS)
    const again = await reopen()
    await again.schedule('report', { every: '60 minutes', item: 'a' })
    expect(await again.schedules()).deep.equal([first])
    await again.schedule('report', { every: '1h', item: 'b' })
    expect(await again.schedules()).deep.equal([{ ...first, item: 'b' }])
    await again.schedule('report', { every: '2h', item: 'b' })
    expect((await again.schedules())[0]?.nextAt).least(before + 2 * HOUR_MS)
    expect(await again.count()).equal(0)
  },

  async 'cron is in UTC unless it is given a zone'({ q }) {
    await q.schedule('a', { cron: '0 9 29 2 *', item: 1 })
    await q.schedule('b', { cron: '0 9 29 2 *', timeZone: 'asia/tokyo', item: 1 })
    const slots = (await q.schedules()).map(({ timeZone, nextAt }) => [
      timeZone,
      new Date(nextAt).toISOString().slice(5, 16),
    ])
    expect(slots).deep.equal([
      ['UTC', '02-29T09:00'],
      ['Asia/Tokyo', '02-29T00:00'],
    ])
  },

  async 'schedules are listed and removed, and outlive clear'({ q }) {
    await Promise.all(range(120).map((item) => q.schedule(`s${item}`, { every: '1h', item })))
    await q.clear()
    expect([await q.unschedule('s119'), await q.unschedule('s119')]).deep.equal([true, false])
    expect(sorted((await q.schedules()).map(({ item }) => item))).deep.equal(range(119))
  },

  async 'duplicate: a schedule registered at each restart runs once a slot'({ reopen }) {
    const jobs: Job[] = []
    for (const restart of range(6)) {
      const q = await reopen()
      await q.schedule('tick', { every: 100, item: 1 })
      expect(await q.schedules()).length(1)
      const lease = await take(q, patiently)
      jobs.push(lease.job)
      // Every other restart comes during a run.
      if (restart % 2) await lease.ack()
      if (restart === 5) await q.unschedule('tick')
    }
    expect(new Set(jobs.map((job) => job.eta)).size).equal(new Set(jobs.map((job) => job.id)).size)
  },

  async 'a slot that has failed or is backing off does not hold up the next'({ q }) {
    await q.schedule('s', { every: 20, item: 1, group: 's', backoff: '1h' })
    const next = () => take(q, { ...patiently, lease: '1h' })
    await (await next()).abort('no')
    await (await next()).fail('not now')
    await next()
    await until(() => q.count('blocked'))
    expect(await q.stats()).include({ failed: 1, reserved: 1, ready: 0 })
  },

  async 'slots stop at maxLength, and go on once there is room'({ q }) {
    await q.configure({ maxLength: 3 })
    await q.schedule('s', { every: 5, item: 1 })
    await until(async () => (await q.count()) >= 3)
    await sleep(50)
    expect(await q.count()).equal(3)
    await q.pop()
    await untilCount(q, undefined, 3)
  },

  async "a schedule's expires is a duration, and null leaves an option out"({ q, open }) {
    const options = { every: 20, item: 1 }
    const expires = wrong(new Date(Date.now() + 60_000))
    await refused(q.schedule('s', { ...options, expires }), 'INVALID_ARGUMENT', 'from each slot')
    await open({ priority: 7 }).schedule('s', { ...options, priority: wrong(null) })
    expect((await take(q, patiently)).job.priority).equal(7)
  },
}
