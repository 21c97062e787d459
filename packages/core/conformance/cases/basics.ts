import { expect } from 'chai'
import { JOB_STATES } from 'dueq'
import type { Cases } from '../backend.ts'
import {
  drain,
  HOUR_MS,
  itemsOf,
  oneInEachState,
  patiently,
  range,
  sleep,
  take,
} from '../helpers.ts'

export const basics: Cases = {
  async 'the five-item example'({ q }) {
    // The calls go together, so that a slow machine cannot let five seconds pass between them.
    const startedAt = Date.now()
    const [, , , , , count, ...popped] = await Promise.all([
      q.push('no eta'),
      q.push('a Date', new Date()),
      q.push('a timestamp', Date.now()),
      q.push('in five seconds', '+5 seconds'),
      q.push('next Monday', 'next Monday'),
      q.count(),
      ...range(4).map(() => q.pop()),
    ])
    expect(count).equal(5)
    expect(popped.slice(0, 3)).members(['no eta', 'a Date', 'a timestamp'])
    expect(popped[3]).equal(undefined)
    expect(await q.pop(patiently)).equal('in five seconds')
    expect(Date.now() - startedAt).least(5000)
    await q.clear()
    expect(await q.count()).equal(0)
  },

  async 'a new queue is empty'({ q }) {
    expect(await q.count()).equal(0)
    expect(await q.pop()).equal(undefined)
    expect(await q.popMany(5)).deep.equal([])
    expect(await q.reserve()).equal(undefined)
    expect(await q.reserveMany(5)).deep.equal([])
    expect(await q.peek()).deep.equal([])
    expect(await q.list()).deep.equal({ jobs: [] })
    expect(await q.get('nothing')).equal(undefined)
    expect(await q.clear()).equal(0)
    expect(await q.pushMany([])).deep.equal([])
  },

  async 'ids differ across calls, handles, queues and reopening'({ q, open, openNamed, reopen }) {
    const ids = await q.pushMany(range(3))
    ids.push(await open().push(1), await openNamed(`${q.name}-other`).push(1))
    await q.clear()
    ids.push(await (await reopen()).push(1))
    expect(new Set(ids).size).equal(6)
    for (const id of ids) expect(id).a('string')
  },

  async 'calls take effect in the order they were made, awaited or not'({ q }) {
    const calls = [q.push('a'), q.pop(), q.push('b'), q.count(), q.clear(), q.push('c'), q.pop()]
    const [, first, , count, cleared, , last] = await Promise.all(calls)
    expect([first, count, cleared, last]).deep.equal(['a', 1, 1, 'c'])
  },

  async 'order is by priority, then eta, then push order'({ q }) {
    const past = Date.now() - HOUR_MS
    await q.push('last', { priority: 101, eta: past - 1 })
    await q.push('now')
    await q.push('tie 1', past)
    await q.push('tie 2', new Date(past))
    await q.push('earlier', past - 1)
    await q.push('zero', { priority: 0 })
    await q.push('negative', { priority: -5 })
    await q.push('not due', { priority: -9, delay: '1h' })
    const order = ['negative', 'zero', 'earlier', 'tie 1', 'tie 2', 'now', 'last']
    expect(itemsOf(await q.peek(10))).deep.equal(order)
    expect(await drain(q)).deep.equal(order)
  },

  async 'a job that falls due takes its place by priority'({ q }) {
    await q.push('ordinary')
    await q.push('urgent', { priority: 1, delay: 30 })
    await sleep(40)
    expect(await drain(q)).deep.equal(['urgent', 'ordinary'])
  },

  async 'pushMany takes any iterable, and options for all or for each'({ q }) {
    await q.pushMany(new Set(['a', 'b']), { priority: 5 })
    await q.pushMany(['c', 'd', 'e'].values(), (item, index) =>
      item === 'e' ? '+1 hour' : { priority: -index },
    )
    expect(await q.popMany(3)).deep.equal(['d', 'c', 'a'])
    expect(await q.popMany(3)).deep.equal(['b'])
    expect(await q.count('delayed')).equal(1)
  },

  async 'eta and delay take each spelling'({ q }) {
    const offsets = ['+1 hour', 'in 60 minutes', ' +1 HOUR ', { delay: '1h' }, { delay: HOUR_MS }]
    for (const options of offsets) {
      const job = await q.get(await q.push(1, options))
      expect(job).include({ state: 'delayed', eta: (job?.createdAt ?? 0) + HOUR_MS })
    }
    const eta = Date.UTC(2100, 5, 1, 7)
    const paris = { eta: '2100-06-01 09:00', timeZone: 'Europe/Paris' }
    for (const options of [eta, new Date(eta), '2100-06-01T07:00:00Z', { eta }, paris]) {
      expect(await q.get(await q.push(1, options))).include({ state: 'delayed', eta })
    }
    for (const options of ['now', { delay: 0 }, new Date(0), 'yesterday']) {
      expect(await q.get(await q.push(1, options))).include({ state: 'ready' })
    }
  },

  async "a calendar phrase is read in the caller's zone"({ q }) {
    const job = await q.get(await q.push(1, '2100-06-01 09:00'))
    expect(job?.eta).equal(new Date(2100, 5, 1, 9).getTime())
  },

  async 'push options given to openQueue are defaults, copied into each job'({ q, open }) {
    const own = open({ priority: 7, maxAttempts: 2, delay: '1h' })
    const plain = await own.push(1)
    const special = await own.push(2, { priority: 1, eta: 'now' })
    expect(await q.get(plain)).include({ priority: 7, maxAttempts: 2, state: 'delayed' })
    expect(await q.get(special)).include({ priority: 1, maxAttempts: 2, state: 'ready' })
    expect(await q.get(await q.push(3))).include({ priority: 100, maxAttempts: 120 })
  },

  async 'get describes a job'({ q }) {
    const before = Date.now()
    const id = await q.push({ to: 'a' }, { name: 'mail', maxAttempts: Infinity })
    const job = await q.get(id)
    expect(job).deep.include({ id, queue: q.name, item: { to: 'a' }, name: 'mail', state: 'ready' })
    expect(job).include({ attempt: 0, failures: 0, revision: 0, maxAttempts: Infinity })
    expect(job?.createdAt).within(before, Date.now())
    await q.pop()
    expect(await q.get(id)).equal(undefined)
  },

  async 'count, stats and list agree on every state'({ q, backend }) {
    const { ids } = await oneInEachState(q)
    const stats = await q.stats()
    for (const state of JOB_STATES) {
      expect([await q.count(state), stats[state]], state).deep.equal([1, 1])
      const { jobs } = await q.list({ state })
      expect(jobs).length(1)
      expect(jobs[0]).include({ id: ids[state], state, item: state })
    }
    expect(await q.count()).equal(4)
    expect(stats).deep.include({ outstanding: 5, totals: { pushed: 6, done: 1, failed: 1 } })
    expect(stats.transport).oneOf(backend.transports)
    expect(itemsOf((await q.list()).jobs)).members([...JOB_STATES])
  },

  async 'clear removes one state, or all'({ q }) {
    for (const state of JOB_STATES) {
      const { ids } = await oneInEachState(q)
      expect(await q.clear(state), state).equal(1)
      expect(await q.get(ids[state])).equal(undefined)
      expect(await q.clear()).equal(5)
      expect(await q.list()).deep.equal({ jobs: [] })
    }
  },

  async 'peek shows one due job by default, and changes nothing'({ q }) {
    await q.pushMany(['a', 'b'])
    expect(itemsOf(await q.peek())).deep.equal(['a'])
    expect((await take(q)).job).include({ item: 'a', attempt: 1 })
  },

  async 'list pages through every job once, while others are taken'({ q }) {
    await q.pushMany(range(250), (item) => (item < 120 ? undefined : { delay: HOUR_MS + item }))
    const first = await q.list()
    expect(itemsOf(first.jobs)).deep.equal(range(100))
    await q.popMany(50)
    const seen = itemsOf(first.jobs)
    for (let { cursor } = first; cursor !== undefined; ) {
      const page = await q.list({ cursor, limit: 30 })
      seen.push(...itemsOf(page.jobs))
      cursor = page.cursor
    }
    expect(seen).deep.equal(range(250))
  },

  async 'list can pick a group, and leave the items out'({ q }) {
    const ids = await q.pushMany(range(6), (item) => ({ group: item % 2 ? 'odd' : 'even' }))
    const { jobs } = await q.list({ group: 'odd', items: false })
    expect(jobs.map((job) => job.id)).deep.equal([ids[1], ids[3], ids[5]])
    for (const job of jobs) expect(job).not.property('item')
  },

  async 'a take with names leaves the other jobs'({ q }) {
    await q.pushMany(['a', 'none', 'b', 'c'], (name) => (name === 'none' ? undefined : { name }))
    expect(await q.popMany(9, { names: ['c', 'b'] })).deep.equal(['b', 'c'])
    expect(await q.pop({ names: ['b'] })).equal(undefined)
    expect(await q.pop({ names: [] })).equal(undefined)
    expect((await take(q, { names: [''] })).item).equal('none')
    expect(await drain(q)).deep.equal(['a'])
  },

  async 'queues with odd names are kept apart'({ q, openNamed }) {
    const endings = ['a', 'A', 'a/b', 'a%2Fb', 'a b', '/..', '?#', '__proto__', '\0', '😀', 'é']
    const queues = endings.map((ending) => openNamed(q.name + ending))
    await Promise.all(queues.map((queue) => queue.push(queue.name)))
    for (const queue of queues) expect(await drain(queue)).deep.equal([queue.name])
  },
}
