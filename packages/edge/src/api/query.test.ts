import * as field from '@dueq/core/protocol/fields.ts'
import * as fc from 'fast-check'
import * as v from 'valibot'
import { expect, test } from 'vitest'
import { parseQuery } from './query.ts'

const schemas = { item: v.unknown(), names: field.names, ...field.pushOptions.entries }
const text = fc.string({ unit: fc.constantFrom(...'a1 +%&=,"{-.é🙂\n'), minLength: 1 })

test('the fields that URLSearchParams writes are read back as they were', () => {
  const fields = fc.record({
    key: fc.oneof(text, fc.bigInt().map(String), fc.constantFrom('true', 'null', '[1]')),
    names: fc.array(text, { minLength: 1 }),
    item: fc.oneof(fc.maxSafeInteger(), fc.boolean()),
    priority: fc.integer(),
    replace: fc.boolean(),
  })
  const property = fc.property(fields, (given) => {
    const pairs = Object.entries(given).flatMap(([name, value]) =>
      [value].flat().map((each) => [name, String(each)]),
    )
    expect(parseQuery(`?${new URLSearchParams(pairs)}`, schemas)).toEqual({ ...given })
  })
  fc.assert(property, { seed: 1, numRuns: 500 })
})

test('any escapes are read as URLSearchParams reads them, or refused where it would guess', () => {
  const pieces = fc.constantFrom(
    '%',
    '%C3',
    '%A9',
    '%e9',
    '%25',
    '%2',
    'a',
    '+',
    '=',
    '%F0%9F%99%82',
  )
  const property = fc.property(fc.string({ unit: pieces }), (escaped) => {
    const key = new URLSearchParams(`key=${escaped}`).get('key')
    const read = () => parseQuery(`?&key=${escaped}&`, schemas)
    if (key.includes('\ufffd')) expect(read).toThrow('not UTF-8')
    else expect(read()).toEqual({ key })
  })
  fc.assert(property, { seed: 1, numRuns: 500 })
})
