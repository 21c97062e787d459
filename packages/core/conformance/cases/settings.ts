import { expect } from 'chai'
import type { Cases } from '../backend.ts'
import {
  drain,
  HOUR_MS,
  range,
  refused,
  sleep,
  sorted,
  stateOf,
  take,
  untilCount,
} from '../helpers.ts'

export const settings: Cases = {
  async 'settings are stored, and change only when given'({ q, open, reopen }) {
    await q.configure({ concurrency: 2, rateLimit: { max: 5, per: '1h' } })
    await open({ settings: { maxLength: 9 } }).count()
    await q.configure({ concurrency: null, keep: { age: '1h' } })
    await q.clear()
    expect((await (await reopen()).stats()).settings).deep.equal({
      rateLimit: { max: 5, per: HOUR_MS },
      maxLength: 9,
      keep: { age: HOUR_MS },
    })
  },

  async 'settings given to openQueue do not undo a later configure'({ q, open }) {
    const first = open({ settings: { concurrency: 1 } })
    await first.count()
    await q.configure({ concurrency: 5 })
    expect((await first.stats()).settings).deep.equal({ concurrency: 5 })
  },

  async 'concurrency holds across handles, and a free slot wakes a waiter'({ q, open }) {
    await q.configure({ concurrency: 2 })
    await q.pushMany(range(5))
    const held = await q.reserveMany(5)
    expect(held).length(2)
    const other = open()
    const next = other.reserveMany(5, { wait: Infinity })
    expect(await other.reserve()).equal(undefined)
    await held[0]?.ack()
    expect(await next).length(1)
    const rest = other.reserveMany(5, { wait: Infinity })
    await q.configure({ concurrency: null })
    expect(await rest).length(2)
  },

  async 'a rate limit holds across handles and reopening'({ q, open, reopen }) {
    await q.configure({ rateLimit: { max: 3, per: '1h' } })
    await q.pushMany(range(6))
    await take(open())
    expect(await q.popMany(9)).deep.equal([1, 2])
    const again = await reopen()
    expect(await again.pop()).equal(undefined)
    await again.configure({ rateLimit: null })
    expect(await drain(again)).deep.equal([0, 3, 4, 5])
  },

  async 'a rate limit is kept in every stretch of time, and drains unaided'({ q, open }) {
    const starts: number[] = []
    await q.configure({ rateLimit: { max: 2, per: 150 } })
    await q.pushMany(range(8))
    for (const _ of range(2)) {
      open().work((_, job) => void starts.push(job.leaseEnds as number), { concurrency: 3 })
    }
    await untilCount(q, undefined, 0)
    const times = sorted(starts)
    for (const at of range(6)) expect(times[at + 2]).least((times[at] as number) + 150)
  },

  async 'a job that is not started in time fails, unasked and with that reason'({ q }) {
    await q.pause()
    const ids = await q.pushMany(range(3), (_, at) => ({
      expires: [50, new Date(Date.now() + 50), '1h'][at],
    }))
    await refused(q.result(ids[0] as string), 'JOB_FAILED', 'expired')
    await refused(q.result(ids[1] as string), 'JOB_FAILED', 'expired')
    await q.resume()
    expect(await drain(q)).deep.equal([2])
    await q.retry(ids[0] as string)
    expect(await drain(q)).deep.equal([0])
  },

  async 'a running job does not expire, but is not tried again'({ q }) {
    const [id, lease] = await Promise.all([q.push('a', { expires: 300, backoff: 0 }), take(q)])
    await sleep(310)
    expect(await stateOf(q, id)).equal('reserved')
    await lease.fail('x')
    expect(await q.pop()).equal(undefined)
    expect((await q.get(id))?.error).include({ name: 'Expired' })
  },

  async 'maxLength refuses pushes whole, and evicts nothing'({ q, open }) {
    await q.configure({ maxLength: 3 })
    await q.push(0, { key: 'k' })
    await q.push('later', '+1 hour')
    await refused(open().pushMany([1, 2]), 'QUEUE_FULL', 'maxLength')
    await q.push(1)
    await refused(q.push(2), 'QUEUE_FULL')
    await q.push('replaced', { key: 'k', replace: true })
    await q.configure({ maxLength: 2 })
    expect(await drain(q)).deep.equal(['replaced', 1])
    await q.push(3)
    expect(await q.count()).equal(2)
  },

  async 'handles that race for the last places do not pass maxLength'({ q, open }) {
    await q.configure({ maxLength: 2 })
    const pushes = await Promise.allSettled(range(5).map((item) => open().push(item)))
    expect(pushes.filter(({ status }) => status === 'fulfilled')).length(2)
    expect(await q.count()).equal(2)
  },

  async 'a configure stands over reopening, until the value in the code changes'({ reopen }) {
    const settings = { concurrency: 10, maxLength: 50 }
    await (await reopen({ settings })).configure({ concurrency: 2, maxLength: null })
    expect((await (await reopen({ settings })).stats()).settings).deep.equal({ concurrency: 2 })
    const deployed = await reopen({ settings: { ...settings, concurrency: 20 } })
    expect((await deployed.stats()).settings).deep.equal({ concurrency: 20 })
  },
}
