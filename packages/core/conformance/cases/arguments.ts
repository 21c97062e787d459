import { expect } from 'chai'
import { defineJobs, openShards, type Queue, RetryLater } from 'dueq'
import * as v from 'valibot'
import type { Cases } from '../backend.ts'
import { drain, HOUR_MS, oneInEachState, refused, take, until, wrong } from '../helpers.ts'

/** The platform's own value where it has `Temporal`, and otherwise one that prints the same. */
function temporal(className: string, text: string): never {
  const real = Object(globalThis).Temporal?.[className].from(text)
  return wrong(real ?? { [Symbol.toStringTag]: `Temporal.${className}`, toString: () => text })
}

const anHour = temporal('Duration', 'PT1H')

function expectAnHourOff(time: number | undefined): void {
  expect(time).closeTo(Date.now() + HOUR_MS, HOUR_MS / 2)
}

/** Each method of a queue, with all the arguments that it takes. */
function wholeCalls(id: string): Partial<Record<keyof Queue, unknown[]>> {
  const handler = (): void => {}
  return {
    ...{ push: [1, {}], pushMany: [[1], {}], pop: [{}], popMany: [1, {}] },
    ...{ reserve: [{}], reserveMany: [1, {}], work: [handler, {}], workMany: [1, handler, {}] },
    ...{ count: ['ready'], stats: [], peek: [1], list: [{}], get: [id], result: [id, {}] },
    ...{ cancel: [id], reschedule: [id, 'now', {}], retry: [id, {}], retryAll: [] },
    ...{ clear: ['failed'], pause: [{}], resume: [], configure: [{ keep: false }] },
    ...{ schedule: ['s', { every: 1, item: 1 }], unschedule: ['s'], schedules: [] },
    ...{ subscribe: [handler], close: [], destroy: [{}] },
  }
}

export const argumentCases: Cases = {
  async 'no call ignores an argument, and one that is refused changes nothing'({ q }) {
    const { ids } = await oneInEachState(q)
    const before = await q.stats()
    const extra = { group: 'g' }
    for (const [method, given] of Object.entries(wholeCalls(ids.failed))) {
      await refused(() => Object(q)[method](...given, extra), 'INVALID_ARGUMENT', '{ group }')
    }
    await refused(Object(q).leases({}, extra).next(), 'INVALID_ARGUMENT', '{ group }')
    for (const olderThan of [60_000, new Date(), ['g'], 'g', true, () => false]) {
      await refused(Object(q).clear('failed', olderThan), 'INVALID_ARGUMENT', 'no use for')
    }
    expect({ ...(await q.stats()), transport: 0 }).deep.equal({ ...before, transport: 0 })
  },

  async 'nor do shards and typed jobs'({ q, openNamed }) {
    const shards = Object(openShards(q.name, 2, openNamed))
    const jobs = Object(defineJobs({ n: { schema: v.number(), handler() {} } }).on(q))
    for (const call of [
      (extra: object) => shards.push(1, {}, extra),
      (extra: object) => shards.pushMany([1], {}, extra),
      (extra: object) => shards.count('ready', extra),
      (extra: object) => shards.stats(extra),
      (extra: object) => shards.work(() => {}, {}, extra),
      (extra: object) => shards.close(extra),
      (extra: object) => jobs.push('n', 1, {}, extra),
      (extra: object) => jobs.call.n(1, {}, extra),
      (extra: object) => jobs.result('n', 'id', {}, extra),
      (extra: object) => jobs.work({}, extra),
    ]) {
      await refused(() => call({ group: 'g' }), 'INVALID_ARGUMENT', '{ group }')
    }
  },

  async 'a method can still be a callback'({ q }) {
    const ids = await q.pushMany([1, 2])
    expect(await Promise.all(ids.map(q.cancel.bind(q)))).deep.equal(['waiting', 'waiting'])
    expect(await Object(q).retryAll(new Event('click'))).equal(0)
    await Object(q).close('SIGTERM', 15)
    await refused(q.count(), 'CLOSED')
  },

  async 'an expires of four years in milliseconds is refused, and as text is read'({ q }) {
    const fourYearsMs = 1461 * 24 * HOUR_MS
    await refused(q.push(1, { expires: fourYearsMs }), 'INVALID_ARGUMENT', 'could be a duration')
    const job = await q.get(await q.push(2, { expires: '1461 days' }))
    expect([job?.expires, await q.count()]).deep.equal([Number(job?.createdAt) + fourYearsMs, 1])
  },

  async 'null leaves a push option out'({ q, open }) {
    await q.push(1, { eta: null })
    await q.push(2, wrong(null))
    await q.push(3, wrong({ eta: null, delay: null, key: null, after: null, expires: null }))
    await open({ delay: '1h' }).push('later', { eta: null })
    expect(await drain(q)).deep.equal([1, 2, 3])
  },

  async 'Temporal values are times'({ q }) {
    const timeZone = 'Asia/Tokyo'
    const expected = Date.parse('2099-03-04T00:00:00+09:00')
    for (const time of [
      temporal('Instant', '2099-03-03T15:00:00Z'),
      temporal('ZonedDateTime', '2099-03-03T16:00:00+01:00[Europe/Paris]'),
      temporal('PlainDateTime', '2099-03-04T00:00:00'),
      temporal('PlainDate', '2099-03-04'),
    ]) {
      const pushed = await q.push(1, { eta: time, timeZone })
      const moved = await q.push(2, { expires: time, timeZone })
      await q.reschedule(moved, time, { timeZone })
      expect(await q.get(pushed)).include({ eta: expected })
      expect(await q.get(moved)).include({ eta: expected, expires: expected })
    }
    const instant = temporal('Instant', '2099-03-03T15:00:00Z')
    expect(await q.get(await q.push(3, instant))).include({ eta: expected })
    await q.pause({ until: instant })
    expect((await q.stats()).paused).deep.equal({ until: expected })
  },

  async 'a Temporal.Duration is a time from now, and a duration everywhere'({ q, open }) {
    const etaOf = async (id: string) => (await q.get(id))?.eta
    expectAnHourOff(await etaOf(await q.push(1, anHour)))
    expectAnHourOff(await etaOf(await q.push(1, { delay: anHour })))
    const durations = { expires: anHour, remember: anHour, maxDelay: anHour, backoff: anHour }
    const id = await q.push(2, { key: 'k', ...durations })
    const lease = await take(open({ lease: anHour, wait: anHour }))
    expectAnHourOff(lease.job.leaseEnds)
    expectAnHourOff(lease.job.expires)
    await lease.extend(anHour)
    await lease.release({ delay: anHour })
    expectAnHourOff(await etaOf(id))

    const later = await q.push(3, { backoff: { initial: anHour, max: anHour } })
    const putOff = () => Promise.reject(new RetryLater(anHour))
    await q.work(putOff, { timeout: anHour, lease: anHour, limit: 1 }).done
    await until(async () => (await q.get(later))?.state === 'delayed')
    expectAnHourOff(await etaOf(later))

    await q.configure({ keep: { age: anHour }, rateLimit: { max: 9, per: anHour } })
    await q.schedule('s', { every: anHour, expires: anHour, item: 4 })
    await q.pause({ until: anHour })
    const { settings, paused } = await q.stats()
    expect(settings).deep.equal({ keep: { age: HOUR_MS }, rateLimit: { max: 9, per: HOUR_MS } })
    expect((await q.schedules())[0]).include({ every: HOUR_MS })
    expectAnHourOff(Object(paused).until)
  },
}
