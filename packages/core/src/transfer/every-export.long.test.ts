import { expect, test } from 'vitest'
import { openQueue } from '../memory.ts'
import { exportQueue } from './export.ts'
import { importQueue } from './import.ts'

test('an export with 2,600 large schedules imports', { timeout: 300_000 }, async () => {
  await using from = openQueue('from')
  await using to = openQueue('to')
  const item = 'x'.repeat(65_000)
  for (let at = 0; at < 2600; at++) await from.schedule(`s${at}`, { every: '1 day', item })
  await importQueue(to, exportQueue(from))
  expect((await to.schedules()).filter((each) => each.item === item)).toHaveLength(2600)
})
