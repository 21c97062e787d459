import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { seededRandom } from '../random.ts'
import { Journal } from './journal.ts'
import { MemoryStore } from './memory-store.ts'
import { DEFAULT_TUNING } from './segment.ts'

const tuning = { pageChars: 96, segmentPages: 3, journalChars: 300, journalRecords: 5 }

async function open(store, seed, tune = tuning) {
  const onError = (error) => {
    throw error
  }
  const journal = new Journal({ store, random: seededRandom(seed), tuning: tune, onError })
  await journal.catchUp()
  return journal
}

async function storedBytes(store) {
  return (await store.tail('')).reduce((sum, [, value]) => sum + value.length, 0)
}

async function tidy(journal, now) {
  journal.map.now = now
  for (let step = 0; journal.tidyAt <= now; step++) {
    expect(step).toBeLessThan(1000)
    await journal.commit({ grows: false })
  }
}

const table = fc.constantFrom('a', 'b')
const key = fc.nat(150).map((n) => `k${n}`)
const value = fc.string({ unit: fc.constantFrom('x', '\t', 'é', '😀'), maxLength: 20 })
const change = fc.oneof(
  { weight: 20, arbitrary: fc.tuple(fc.constant('set'), table, key, value, fc.nat(3)) },
  { weight: 8, arbitrary: fc.tuple(fc.constant('delete'), table, key) },
  { weight: 1, arbitrary: fc.tuple(fc.constant('shift'), table, fc.integer({ min: 1, max: 9 })) },
)
const step = fc.record({
  engine: fc.nat(1),
  changes: fc.array(change, { maxLength: 25, size: 'max' }),
  undone: fc.array(change, { maxLength: 3 }),
  truncate: fc.nat(60).map((n) => n === 7),
  reopen: fc.nat(8).map((n) => n === 3),
  probe: fc.tuple(table, key, key),
})

function liveRows(rows, now) {
  return [...rows]
    .filter(([, row]) => !(row.expiresAt <= now))
    .map(([name, row]) => [name, row.value])
    .sort(([a], [b]) => (a < b ? -1 : 1))
}

async function apply(map, model, [kind, name, subject, text, life]) {
  if (kind === 'set') {
    const expiresAt = life === 0 ? map.now + 5 : undefined
    map.table(name).set(subject, text, expiresAt)
    model[name].set(subject, { value: text, expiresAt })
  } else if (kind === 'delete') {
    map.table(name).delete(subject)
    model[name].delete(subject)
  } else {
    const head = await map.table(name).scan(subject)
    expect(head).toEqual(liveRows(model[name], map.now).slice(0, subject))
    if (head.length > 0) map.table(name).deleteThrough(head.at(-1)[0])
    for (const [gone] of head) model[name].delete(gone)
  }
}

test('two engines on one store agree with a plain sorted map', async () => {
  const property = fc.asyncProperty(
    fc.array(step, { maxLength: 80, size: 'max' }),
    async (steps) => {
      const store = new MemoryStore()
      const engines = [await open(store, 1), await open(store, 2)]
      const model = { a: new Map(), b: new Map() }
      for (const [index, { engine, changes, undone, truncate, reopen, probe }] of steps.entries()) {
        if (reopen) engines[engine] = await open(store, index + 3)
        const journal = engines[engine]
        if (!(await journal.isCurrent())) await journal.catchUp()
        const { map } = journal
        map.now = index + 1
        for (const each of changes) await apply(map, model, each)
        const savepoint = map.savepoint()
        const scratch = structuredClone(model)
        for (const each of undone) await apply(map, scratch, each)
        map.rollback(savepoint)
        if (truncate) map.table('a').truncate()
        if (truncate) model.a.clear()
        if (map.changes.length > 0) expect(await journal.commit({ grows: true })).toBe(true)

        const [name, from, to] = probe
        const rows = liveRows(model[name], map.now)
        expect(await map.table(name).get(from)).toBe(new Map(rows).get(from))
        expect(await map.table(name).scan(99, from, to)).toEqual(
          rows.filter(([each]) => each >= from && each < to).slice(0, 99),
        )
      }
      const { map } = await open(store, 0)
      map.now = steps.length
      for (const name of ['a', 'b']) {
        expect(await map.table(name).scan(999)).toEqual(liveRows(model[name], map.now))
      }
    },
  )
  await fc.assert(property, { seed: 1, numRuns: 150 })
})

test('an engine that has fallen behind cannot commit', async () => {
  const store = new MemoryStore()
  const [first, second] = [await open(store, 1), await open(store, 2)]
  first.map.table('t').set('k', 'first')
  second.map.table('t').set('k', 'second')
  expect(await first.commit({ grows: true })).toBe(true)
  expect(await second.commit({ grows: true })).toBe(false)
  second.map.rollback()
  await second.catchUp()
  expect(await second.map.table('t').get('k')).toBe('first')
})

test('random keys keep few runs, and deleted or expired rows give their room back', async () => {
  const store = new MemoryStore()
  const journal = await open(store, 1, { ...tuning, pageChars: 400, journalChars: 4000 })
  const random = seededRandom(9)
  const keys = Array.from({ length: 20_000 }, () => String(random()))
  let mostRuns = 0
  for (const [index, name] of keys.entries()) {
    journal.map.table('t').set(name, 'value', index % 2 ? 100 : undefined)
    if (index % 50 === 49) await journal.commit({ grows: true })
    mostRuns = Math.max(mostRuns, journal.map.table('t').runs.length)
  }
  expect(mostRuns).toBeLessThan(26)
  for (const [index, name] of keys.entries()) {
    if (index % 2 === 0) journal.map.table('t').delete(name)
    if (index % 50 === 49) await journal.commit({ grows: false })
  }
  await tidy(journal, 100)
  expect(await storedBytes(store)).toBeLessThan(12_000)
})

test('commits that go straight into pages keep few runs too', async () => {
  const journal = await open(new MemoryStore(), 1, DEFAULT_TUNING)
  const random = seededRandom(9)
  const row = 'x'.repeat(1024)
  let mostRuns = 0
  for (let commit = 0; commit < 150; commit++) {
    const table = journal.map.table('t')
    while (journal.map.changedChars < DEFAULT_TUNING.journalChars / 4) table.set(`${random()}`, row)
    await journal.commit({ grows: true })
    mostRuns = Math.max(mostRuns, table.runs.length)
  }
  expect(mostRuns).toBeLessThan(32)
  await journal.close()
})

test('rows that come in order fill whole segments, however few each checkpoint adds', async () => {
  const journal = await open(new MemoryStore(), 1, { ...tuning, segmentPages: 30 })
  const keys = Array.from({ length: 90 }, (_, at) => `k${100 + at}`)
  for (const name of keys) {
    journal.map.table('t').set(name, 'x'.repeat(80))
    await journal.commit({ grows: true, checkpoint: true })
  }
  const { runs } = journal.map.table('t')
  expect(runs.map(({ segments }) => segments.map(({ pages }) => pages))).toEqual([[30, 30, 30]])
  for (const name of keys) expect(await journal.map.table('t').get(name)).toHaveLength(80)
})

test('pages that an engine failed to add to a segment never pass for those that are there', async () => {
  const store = new MemoryStore()
  const append = (journal, name) => {
    journal.map.table('t').set(name, name.repeat(80))
    return journal.commit({ grows: true, checkpoint: true })
  }
  const loser = await open(store, 1)
  await append(loser, 'a')
  await append(await open(store, 2), 'b')
  expect(await append(loser, 'c')).toBe(false)
  loser.map.rollback()
  await loser.catchUp()
  expect((await loser.map.table('t').scan(9)).map(([name]) => name)).toEqual(['a', 'b'])
})
