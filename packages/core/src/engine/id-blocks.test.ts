import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { MARKS, pack, unpack } from './id-blocks.ts'

test('any block comes back as it was packed', async () => {
  const run = fc.tuple(fc.constantFrom(...Object.values(MARKS)), fc.nat(255), fc.nat(256))
  const property = fc.property(fc.array(run), (runs) => {
    const marks = unpack()
    for (const [mark, start, end] of runs) marks.fill(mark, start, end)
    expect(unpack(pack(marks))).toEqual(marks)
  })
  await fc.assert(property, { seed: 1 })
})

test('a block whose jobs were all done takes four characters', () => {
  expect(pack(unpack().fill(MARKS.done))).toBe('d256')
})
