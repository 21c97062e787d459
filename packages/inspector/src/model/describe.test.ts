import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { describeBriefly, describeFully, weigh } from './describe.ts'

test.each([
  [{ a: [1, null, undefined], b: {} }, '{"a": [1, null, undefined], "b": {}}'],
  ['two\nlines', '"two\\nlines"'],
  [12n, '12n'],
  [new Date(0), 'Date(1970-01-01T00:00:00.000Z)'],
  [new Date(Number.NaN), 'Date(invalid)'],
  [new Map([[1, new Set(['a'])]]), 'Map(1) {1 => Set(1) {"a"}}'],
  [new Uint8Array([1, 2]), 'Uint8Array(2) [1, 2]'],
  [new Float32Array(1e6), `Float32Array(1000000) [${'0, '.repeat(16)}…]`],
  [new ArrayBuffer(1500), 'ArrayBuffer(1.5 kB)'],
  [new Blob([]), 'Blob(0 bytes)'],
  [new File(['x'], 'a.txt', { type: 'text/plain' }), 'File("a.txt", text/plain, 1 byte)'],
])('item %# reads as it should', (item, text) => {
  expect(describeBriefly(item, 200)).toBe(text)
})

test('JSON reads as JSON, and a clipped text is the start of the whole one', () => {
  return fc.assert(
    fc.property(fc.jsonValue(), fc.nat(60), (value, maxChars) => {
      const whole = JSON.stringify(value, null, 2)
      expect(describeFully(value, 1e6)).toBe(whole)
      const clipped = whole.length > maxChars ? `${whole.slice(0, maxChars)}…` : whole
      expect(describeFully(value, maxChars)).toBe(clipped)
    }),
    { seed: 1 },
  )
})

test('a character is never cut in half', () => {
  expect(describeBriefly('😀😀', 4)).toBe('"😀…')
})

test('an item without end, as a codec can make, is clipped and weighed', () => {
  const loop: unknown[] = []
  loop.push(loop)
  expect(describeBriefly(loop, 3)).toBe('[[[…')
  expect(describeFully(loop, 20_000)).toHaveLength(20_001)
  expect(weigh(loop, 1e6)).toBeGreaterThan(1e6)
})

test('weight counts text and bytes at any depth', () => {
  const item = { a: [new Set([new Blob([new Uint8Array(5000)])])], b: 'x'.repeat(5000) }
  expect(weigh(item, 1e6)).toBeCloseTo(10_000, -3)
})
