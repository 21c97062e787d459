// Writes the samples of the present format. Once a format is released, its samples never change.
//   node --import ./scripts/source-paths.mjs e2e/format/freeze.ts
import { mkdirSync, writeFileSync } from 'node:fs'
import { gzipSync } from 'node:zlib'
import { FORMAT_VERSION } from '@dueq/core/storage/record.ts'
import { openQueue } from 'dueq'
import { buildSample, storeOf } from '../../packages/core/simulation/sample.ts'
import { fileOf, inChromium, inWorkerd } from './platforms.ts'
import { comparable, readout } from './readout.ts'

function freeze(name: string, data: unknown): void {
  writeFileSync(fileOf(FORMAT_VERSION, `${name}.json.gz`), gzipSync(JSON.stringify(data)))
}

const sample = await buildSample()
const records = sample.records.map(([key, value]) => [key, [...value]])
const queue = openQueue('sample', { store: await storeOf(sample.records) })
const expected = comparable(FORMAT_VERSION, await readout(queue))

mkdirSync(fileOf(FORMAT_VERSION, ''), { recursive: true })
writeFileSync(fileOf(FORMAT_VERSION, 'expected.jsonl'), `${expected.join('\n')}\n`)
freeze('records', { ...sample, records })
freeze(
  'indexeddb',
  await inChromium((page) => page.evaluate(`tools.freeze(${JSON.stringify(records)})`)),
)
freeze('sqlite', await inWorkerd((post) => post('/freeze', records)))
console.log(`Froze ${records.length} records in format ${FORMAT_VERSION}.`)
