import { expect } from 'chai'
import { type Cases, MIB } from '../backend.ts'
import { drain, HOUR_MS, itemsOf, patiently, range, refused, sorted, take } from '../helpers.ts'

/** Bytes that differ along their length, so that a chunk out of place shows. */
function marked(length: number, seed = 0): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(length)
  for (let at = 0; at < length; at += 1009) bytes[at] = at / 1009 + at / 65_536 + seed
  return bytes
}

async function digest(bytes: unknown): Promise<string> {
  return new Uint8Array(
    await crypto.subtle.digest('SHA-1', bytes as Uint8Array<ArrayBuffer>),
  ).join()
}

/** Far quicker than a deep comparison, and names only the first difference. */
function expectRange(found: unknown[], length: number): void {
  expect(found.length).equal(length)
  expect(found.findIndex((item, index) => item !== index)).equal(-1)
}

export const bulk: Cases = {
  async 'an item just within the size limit is stored, and one past it is not'({
    q,
    reopen,
    backend,
  }) {
    await refused(q.push(new Uint8Array(backend.itemBytes + 1)), 'TOO_LARGE')
    const largest = marked(backend.itemBytes - 1024)
    await q.push(largest)
    const again = await reopen()
    expect(await digest(await again.pop())).equal(await digest(largest))
    await again.destroy()
  },

  async 'one call past the size limit is refused'({ q, backend }) {
    const part = new Uint8Array(backend.callBytes / 2)
    await refused(q.pushMany([part, part, 'one more']), 'TOO_LARGE')
    expect(await q.count()).equal(0)
  },

  async 'large items pushed at once all arrive, and a take returns those that fit'({ q }) {
    const parts = range(3).map((seed) => marked(9 * MIB, seed))
    await Promise.all(parts.map((part) => q.push(part)))
    const popped = await drain(q)
    expect(await Promise.all(popped.map(digest))).deep.equal(await Promise.all(parts.map(digest)))
    await q.destroy()
  },

  async '10,000 jobs go in one call, survive reopening, and come out in one'({ q, reopen }) {
    expect(new Set(await q.pushMany(range(10_000))).size).equal(10_000)
    const again = await reopen()
    expect(await again.count()).equal(10_000)
    expectRange(await again.popMany(10_000), 10_000)
    expect(await (await reopen()).count()).equal(0)
  },

  async 'more calls at once than one batch holds keep their order'({ q }) {
    await Promise.all(range(10_050).map((item) => q.push(item)))
    expectRange(await drain(q), 10_050)
  },

  async 'when very many fall due together, no take says empty too soon'({ q }) {
    await q.pushMany(range(5000), { delay: 300 })
    expectRange([await q.pop(patiently), ...(await drain(q))], 5000)
  },

  async 'retryAll, list and clear cover thousands of jobs'({ q }) {
    await q.pushMany(range(2500))
    await Promise.all((await q.reserveMany(2500, { lease: '1h' })).map((lease) => lease.abort('x')))
    expect(await q.retryAll()).equal(2500)
    expectRange(itemsOf((await q.list({ limit: 10_000 })).jobs), 2500)
    await q.push('needle', { group: 'g' })
    expect(itemsOf((await q.list({ group: 'g' })).jobs)).deep.equal(['needle'])
    expect(await q.clear('ready')).equal(2501)
  },

  async '2,000 dependants, 200 deep, fail with their first parent'({ q }) {
    let last = await q.push(0)
    const lease = await take(q, { lease: '1h' })
    for (let link = 1; link < 200; link++) last = await q.push(link, { after: [last] })
    await q.pushMany(range(1800), { after: [last] })
    await lease.abort(new Error('no good'))
    expect(await q.count('failed')).equal(2000)
  },

  async 'duplicate: eight consumers pop 1,000 jobs, singly and in batches, each once'({ q, open }) {
    await q.pushMany(range(1000))
    const consume = async (index: number): Promise<unknown[]> => {
      const own = open({ lease: '1h' })
      const count = index % 2 ? 1 : 25
      const next = async () =>
        index < 4 ? own.popMany(count) : itemsOf(await own.reserveMany(count))
      const got: unknown[] = []
      for (let some = await next(); some.length > 0; some = await next()) got.push(...some)
      return got
    }
    expectRange(sorted((await Promise.all(range(8).map(consume))).flat()), 1000)
  },

  async 'poison: 101 and 1,000 jobs are pushed, popped and acked in one call'({ q }) {
    for (const length of [101, 1000]) {
      await q.pushMany(range(length))
      expectRange(await q.popMany(length), length)
      await q.pushMany(range(length))
      const leases = await q.reserveMany(length, { lease: '1h' })
      expect(await q.count('reserved')).equal(length)
      await Promise.all(leases.map((lease) => lease.ack()))
      expect(await q.count()).equal(0)
    }
    expect((await q.stats()).totals).deep.equal({ pushed: 2202, done: 2202, failed: 0 })
  },

  async 'poison: 20,000 delayed jobs are all stored, and hold up no other'({ q, reopen }) {
    for (const half of [0, 1]) {
      await q.pushMany(range(10_000), (item) => ({ delay: HOUR_MS + 2 * item + half }))
    }
    const again = await reopen()
    await again.push('soon', { delay: 50 })
    expect(await again.pop(patiently)).equal('soon')
    expect(await again.clear('delayed')).equal(20_000)
  },

  async 'phive-queue: 1,000 pushes and pops, immediate and delayed'({ q }) {
    for (const eta of [undefined, '+1 second']) {
      await Promise.all(range(1000).map((item) => q.push(item, eta)))
      const popped: unknown[] = []
      while (popped.length < 1000) popped.push(...(await q.popMany(1000, patiently)))
      expectRange(popped, 1000)
    }
  },

  async 'pgqueue: 10,000 integers by put-batch and take-batch'({ q }) {
    await Promise.all(range(10).map((part) => q.pushMany(range(1000).map((n) => 1000 * part + n))))
    expectRange((await Promise.all(range(100).map(() => q.popMany(100)))).flat(), 10_000)
  },

  async "clear('blocked') removes 5,000 jobs that wait for one another, and fails none"({ q }) {
    let layer = await q.pushMany(range(1000))
    for (const _ of range(5)) {
      const parents = layer
      layer = await q.pushMany(range(1000), (_, at) => ({ after: parents.slice(at, at + 1) }))
    }
    expect(await q.clear('blocked')).equal(5000)
    expect(await q.stats()).include({ ready: 1000, outstanding: 1000 })
  },
}
