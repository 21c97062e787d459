import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { QueueError } from '../errors.ts'
import { decodeItem } from './decode.ts'
import { encodeItem } from './encode.ts'

test.each([
  '',
  '{}',
  'j',
  'j{"a":',
  'c',
  'c5\tj1',
  'd["undefined"]',
  'd["Function",0]',
  'd[["Blob"],0]',
  'd["Ref",0]',
  'd["Array",["Ref","__proto__"]]',
  'd["Array",["Bare",["Ref",0]]]',
  'd["Sparse",1,"__proto__",{}]',
  'd["Sparse",1,1,0]',
  'd["Uint8Array",4000000000]',
  'd["Uint8Array",-1]',
  'd["Uint8Array",1]\tAAAA',
  'd["Float64Array",3]\tAAAA',
  'd["Uint8Array",1]\t!',
  'b["Uint8Array",1]\tx',
  Uint8Array.of(0x6a, 0x22, 0xff, 0x22),
  new Uint8Array(),
])('%j is damaged', (payload) => {
  expect(() => decodeItem(payload)).toThrow(expect.objectContaining({ code: 'STORAGE' }))
})

test('an unknown encoding is from a newer dueq', () => {
  expect(() => decodeItem('z1')).toThrow(expect.objectContaining({ code: 'NEWER_FORMAT' }))
})

test('endless nesting is a QueueError', () => {
  const payload = `d${'["Array",'.repeat(100_000)}1${']'.repeat(100_000)}`
  expect(() => decodeItem(payload)).toThrow(QueueError)
})

test('the length that a sparse array claims reserves no memory', () => {
  // Filled, these would take 240 GB.
  const arrays = decodeItem(`d["Array"${',["Sparse",30000000,5,1]'.repeat(1000)}]`)
  expect(arrays[999].length).toBe(30_000_000)
})

function decodesOrRefuses(payload) {
  try {
    return decodeItem(payload) !== undefined
  } catch (error) {
    return error instanceof QueueError
  }
}

test('any tagged tree gives a value or a QueueError, and changes no prototype', async () => {
  const shared = [Object.prototype, Array.prototype, Object, Array]
  const describe = () => shared.map((it) => [Reflect.ownKeys(it), Object.getPrototypeOf(it)])
  const before = describe()
  const tags =
    'undefined Number BigInt Date Ref Bare Array Sparse Set Map Blob File Buffer DataView'
  const key = fc.constantFrom('__proto__', 'constructor', 'prototype', 'length', 'polluted')
  const { node } = fc.letrec((tie) => ({
    node: fc.oneof(
      { maxDepth: 3 },
      fc.oneof(key, fc.constantFrom(0, 1, 3, -1, 0.5, 2 ** 32 - 1, null)),
      fc.dictionary(key, tie('node'), { maxKeys: 2 }),
      fc
        .tuple(fc.constantFrom(...tags.split(' ')), fc.array(tie('node'), { maxLength: 3 }))
        .map(([tag, rest]) => [tag, ...rest]),
    ),
  }))
  const property = fc.property(node, fc.constantFrom('', '\tAAAA'), (tree, binary) =>
    decodesOrRefuses(`d${JSON.stringify(tree)}${binary}`),
  )
  await fc.assert(property, { seed: 3, numRuns: 5000 })
  expect(describe()).toEqual(before)
})

test('a changed or shortened payload gives a value or a QueueError', async () => {
  const item = { map: new Map([[1n, new Date(0)]]), bytes: new Uint16Array(5000), none: undefined }
  const whole = encodeItem(item, { maxBytes: 1e6 })
  const property = fc.property(fc.nat(120), fc.nat(255), (at, byte) => {
    return decodesOrRefuses(whole.with(at, byte)) && decodesOrRefuses(whole.subarray(0, at))
  })
  await fc.assert(property, { seed: 4, numRuns: 2000 })
  expect(() => decodeItem(whole.subarray(0, -1))).toThrow('damaged')
})
