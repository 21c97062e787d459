import { expect } from 'chai'
import type { Cases } from '../backend.ts'
import {
  drain,
  errorOf,
  expectCode,
  oneInEachState,
  patiently,
  range,
  refused,
  take,
  until,
} from '../helpers.ts'
import { listen } from './subscribing.ts'

export const closing: Cases = {
  async 'jobs in every state are the same after reopening'({ q, reopen }) {
    const { lease } = await oneInEachState(q)
    await lease.release()
    const [jobs, { transport, ...stats }] = [await q.list(), await q.stats()]
    const again = await reopen()
    expect(await again.list()).deep.equal(jobs)
    expect(await again.stats()).deep.include(stats)
  },

  async 'order holds across reopenings, and what was taken stays gone'({ reopen }) {
    const popped: unknown[] = []
    for (const round of range(4)) {
      const q = await reopen()
      await q.pushMany([2 * round, 2 * round + 1])
      popped.push(await q.pop())
    }
    expect([...popped, ...(await drain(await reopen()))]).deep.equal(range(8))
  },

  async 'close finishes the calls already made'({ q, reopen }) {
    const pushes = [q.push(new Blob(['a'])), q.push('b')]
    await Promise.all([q.close(), q.close()])
    await Promise.all(pushes)
    expect(await (await reopen()).count()).equal(2)
  },

  async 'close releases its own leases uncounted, and no others'({ q, open }) {
    await q.pushMany(['mine', 'theirs', 'in flight'], { maxAttempts: 1 })
    const mine = open({ lease: '1h' })
    const lease = await take(mine)
    const theirs = await take(q, { lease: '1h' })
    await mine.close()
    await refused(lease.ack(), 'CLOSED')
    expect((await take(q)).job).include({ item: 'mine', failures: 0 })
    const hasty = open({ lease: '1h' })
    await Promise.allSettled([hasty.reserve(), hasty.close()])
    expect((await take(q)).job).include({ item: 'in flight', failures: 0 })
    await theirs.ack()
  },

  async 'close ends every wait, and later calls are refused'({ q }) {
    const id = await q.push('a', '+1 hour')
    const waits = [q.pop(patiently), q.reserve({ wait: Infinity }), q.result(id)]
    const ended = Promise.all(waits.map((wait) => refused(wait, 'CLOSED')))
    await q.count()
    await q.close()
    await ended
    const calls = [
      () => q.push(1),
      () => q.push(new Blob(['a'])),
      () => q.pop(),
      () => q.stats(),
      () => q.clear(),
      () => q.subscribe(() => {}),
      () => q.destroy(),
    ]
    for (const call of calls) expect((await refused(call, 'CLOSED')).queue).equal(q.name)
  },

  async 'destroy leaves nothing, and the name can be used again'({ q, open, reopen }) {
    await oneInEachState(q)
    await q.schedule('s', { every: '1h', item: 1 })
    await q.pause()
    expect(await q.destroy()).equal(true)
    await refused(q.count(), 'CLOSED')
    const fresh = open()
    expect(await fresh.stats()).deep.include({ outstanding: 0, paused: false, settings: {} })
    expect(await fresh.schedules()).deep.equal([])
    await fresh.push('new')
    expect(await drain(await reopen())).deep.equal(['new'])
  },

  async 'destroy works on a queue that was never used'({ q }) {
    expect(await q.destroy({ ifEmpty: true })).equal(true)
  },

  async 'destroy with ifEmpty spares any job that is not done'({ q }) {
    const id = await q.push('a', '+1 hour')
    expect(await q.destroy({ ifEmpty: true })).equal(false)
    await q.retry(id)
    const lease = await take(q)
    expect(await q.destroy({ ifEmpty: true })).equal(false)
    await lease.abort('x')
    expect(await q.destroy({ ifEmpty: true })).equal(false)
    await q.cancel(id)
    expect(await q.destroy({ ifEmpty: true })).equal(true)
  },

  async 'after destroy other holders get CLOSED, even if the queue is made again'({ q, open }) {
    const [pusher, holder] = [open(), open()]
    await pusher.push('a')
    const lease = await take(holder)
    await q.destroy()
    await refused(lease.ack(), 'CLOSED')
    const fresh = open()
    await fresh.push('new')
    await refused(pusher.push('stale'), 'CLOSED')
    expect(await drain(fresh)).deep.equal(['new'])
  },

  async 'destroy ends the waits, consumers and subscriptions of others'({ q, open, errors }) {
    await q.push('a', '+1 hour')
    const [waiter, worker] = [open(), open()]
    const wait = refused(waiter.pop({ wait: Infinity }), 'CLOSED')
    const done = refused(worker.work(() => {}).done, 'CLOSED')
    await Promise.all([waiter.count(), worker.count(), listen(open())])
    await q.destroy()
    await Promise.all([wait, done, until(() => errors.length === 2)])
    for (const error of errors.splice(0)) expectCode(error, 'CLOSED')
  },

  async 'listQueues finds queues by prefix, until they are destroyed'({ q, openNamed, backend }) {
    const [a, b] = [openNamed(`${q.name}/user/a`), openNamed(`${q.name}/user/b`)]
    await Promise.all([a.push(1), b.push(1), openNamed(`${q.name}/other`).push(1)])
    expect(await backend.listQueues(`${q.name}/user/`)).deep.equal([a.name, b.name])
    await a.destroy()
    expect(await backend.listQueues(`${q.name}/user/`)).deep.equal([b.name])
  },

  async 'a destroy takes effect though close is called at once'({ q, reopen }) {
    await q.push(1)
    const destroying = q.destroy()
    await q.close()
    expect(await destroying).equal(true)
    expect(await (await reopen()).count()).equal(0)
  },

  async 'a push just after a destroy is never acknowledged and then deleted'({ q, reopen }) {
    await q.push(1)
    const [isGone, error] = await Promise.all([q.destroy(), errorOf(q.push(2))])
    expect(isGone).equal(true)
    expectCode(error, 'CLOSED')
    expect(await (await reopen()).count()).equal(0)
  },

  async 'a push just before a destroy with ifEmpty stops it, and one just after goes on'({ q }) {
    const [, isGone] = await Promise.all([q.push(1), q.destroy({ ifEmpty: true }), q.push(2)])
    expect([isGone, await q.count()]).deep.equal([false, 2])
  },
}
