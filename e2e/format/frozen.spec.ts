import { readFileSync } from 'node:fs'
import { FORMAT_VERSION } from '@dueq/core/storage/record.ts'
import { expect, test } from '@playwright/test'
import { openQueue } from 'dueq'
import { audit } from '../../packages/core/simulation/audit.ts'
import { Driver } from '../../packages/core/simulation/driver.ts'
import { SAMPLE_TIME, SEAL, storeOf } from '../../packages/core/simulation/sample.ts'
import { fileOf, inChromium, inWorkerd, readFrozen } from './platforms.ts'
import { comparable, readout } from './readout.ts'

for (let format = 1; format <= FORMAT_VERSION; format++) {
  const expected = () => readFileSync(fileOf(format, 'expected.jsonl'), 'utf8').trim().split('\n')
  const thaw = async () => {
    const { records, ...rest } = readFrozen(format, 'records')
    const store = await storeOf(records.map(([key, value]) => [key, new Uint8Array(value)]))
    return { store, ...rest }
  }

  test(`format ${format} opens whole in memory`, async () => {
    const { store } = await thaw()
    await audit(store, SAMPLE_TIME)
    expect(comparable(format, await readout(openQueue('sample', { store })))).toEqual(expected())
  })

  test(`format ${format} keeps its leases, receipts, failure reports and timers`, async () => {
    const { store, lease, unconfirmed } = await thaw()
    const queue = new Driver({ store })
    queue.now = SAMPLE_TIME
    const [{ value }] = (await queue.execute({ ...unconfirmed, resent: true })).outcomes
    expect(new TextDecoder().decode(value.items[0])).toMatch(/^j"(popped)+"$/)
    expect((await queue.call({ op: 'failures', count: 9 })).items).toEqual(['j"failed"'])
    await queue.call({ op: 'ack', ...lease })
    const readyItems = async () =>
      (await queue.jobs()).filter(({ state }) => state === 'ready').map(({ item }) => item)
    const before = await readyItems()
    expect(before).toEqual(expect.arrayContaining(['j"next draft"', 'j"waits for the draft"']))

    await queue.pass(7 * 3_600_000)
    const since = (await readyItems()).filter((item) => item[0] === 'j' && !before.includes(item))
    expect(since).toEqual(['j"backing off"', 'j"often"', 'j"daily"'])
    const expired = (await queue.jobs()).find(({ item }) => item === 'j"delayed"')
    expect(expired.error.name).toBe('Expired')
    await audit(store, queue.now)
  })

  test(`format ${format} remembers what it was forwarding, and what it has accepted`, async () => {
    const { store, sealed, accepted } = await thaw()
    const queue = new Driver({ store })
    queue.now = SAMPLE_TIME
    await queue.call({ op: 'resume' })
    expect(await queue.call(SEAL)).toEqual(sealed)
    await queue.call({ op: 'pop', count: 1000 })
    expect(await queue.call({ op: 'accept', ...accepted })).toMatchObject({ taken: '+' })
    expect(await queue.call({ op: 'pop', count: 1 })).toEqual({ items: [] })
  })

  test(`format ${format} opens whole in IndexedDB`, () =>
    inChromium(async (page) => {
      await page.evaluate(`tools.thaw(${JSON.stringify(readFrozen(format, 'indexeddb'))})`)
      const read = "import('/dueq/browser.js').then((dueq) => readout(dueq.openQueue('sample')))"
      expect(comparable(format, await page.evaluate(read))).toEqual(expected())
    }))

  test(`format ${format} opens whole in a Durable Object`, () =>
    inWorkerd(async (post, edge) => {
      await post('/thaw', readFrozen(format, 'sqlite'))
      await edge.restart()
      expect(comparable(format, await post('/readout'))).toEqual(expected())
    }))
}
